//! The fields of a stream's parameters that ffmpeg-next has no safe calls for.

#![allow(unsafe_code)]

use ffmpeg_next::codec::{Id, Parameters};
use ffmpeg_next::{ffi, media};

/// What the codec needs before the first packet.
pub(super) fn headers(parameters: &Parameters) -> &[u8] {
    // SAFETY: the parameters are live for the borrow, and own `extradata_size` bytes where the pointer is not null.
    unsafe {
        let raw = &*parameters.as_ptr();
        if raw.extradata.is_null() {
            &[]
        } else {
            std::slice::from_raw_parts(raw.extradata, raw.extradata_size as usize)
        }
    }
}

/// The four letters by which a container names the codec.
pub(super) fn set_tag(parameters: &mut Parameters, tag: [u8; 4]) {
    // SAFETY: the parameters are live and not shared, and the field is a plain number.
    unsafe { (*parameters.as_mut_ptr()).codec_tag = u32::from_le_bytes(tag) }
}

pub(super) fn for_subtitles(codec: Id, headers: &[u8]) -> Parameters {
    let mut parameters = Parameters::new();
    parameters.set_medium(media::Type::Subtitle);
    parameters.set_id(codec);
    // SAFETY: new parameters have no headers to leak, and free these, which come padded from FFmpeg's own allocator.
    unsafe {
        let copy = ffi::av_mallocz(headers.len() + ffi::AV_INPUT_BUFFER_PADDING_SIZE as usize).cast::<u8>();
        if !copy.is_null() {
            copy.copy_from_nonoverlapping(headers.as_ptr(), headers.len());
            let raw = &mut *parameters.as_mut_ptr();
            (raw.extradata, raw.extradata_size) = (copy, headers.len() as i32);
        }
    }
    parameters
}
