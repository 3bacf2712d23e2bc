//! Reading encoded frames back from a Matroska file, which may end anywhere.

use std::path::{Path, PathBuf};

use ffmpeg_next::codec::Parameters;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error, Packet, Rational, Rescale, format};

use super::{dictionary, url};
use crate::Cause;

const PICTURE: usize = 0;
const SOUND: usize = 1;
/// Two `f32`.
const SAMPLE_BYTES: usize = 8;

/// Frames that start with a key frame and refer to none outside themselves.
pub(crate) struct Segment {
    pub path: PathBuf,
    pub frames: i64,
    /// Only a shard's part has sound.
    pub samples: u64,
}

pub(super) fn open(file: &Path) -> Result<Input, Cause> {
    // Anything else could be a playlist, which FFmpeg would follow.
    Ok(format::input_with_dictionary(&url(file)?, dictionary(&[("format_whitelist", "matroska")]))?)
}

fn packets(mut input: Input) -> impl Iterator<Item = Packet> {
    std::iter::from_fn(move || {
        let mut packet = Packet::empty();
        packet.read(&mut input).ok().filter(|()| !packet.is_corrupt()).map(|()| packet)
    })
}

/// From the file's time stamps, which are whole milliseconds, to frames.
fn frame_numbers(input: &Input, rate: (u32, u32)) -> Result<impl Fn(&Packet) -> i64 + use<>, Cause> {
    let time_base = input.stream(PICTURE).ok_or(Error::StreamNotFound)?.time_base();
    let frame = Rational(rate.1 as i32, rate.0 as i32);
    Ok(move |packet: &Packet| packet.pts().map_or(i64::MAX, |time| time.rescale(time_base, frame)))
}

impl Segment {
    /// Frames are stored out of order, so this takes the longest run from the start that leaves none out.
    pub(crate) fn survey(file: &Path, rate: (u32, u32)) -> Result<Self, Cause> {
        let input = open(file)?;
        let number_of = frame_numbers(&input, rate)?;
        let mut segment = Self { path: file.to_owned(), frames: 0, samples: 0 };
        let (mut count, mut latest) = (0, 0);
        for packet in packets(input) {
            if packet.stream() == SOUND {
                segment.samples += (packet.size() / SAMPLE_BYTES) as u64;
            } else if packet.stream() == PICTURE {
                (count, latest) = (count + 1, number_of(&packet).max(latest));
                segment.frames = if latest == count - 1 { count } else { segment.frames };
            }
        }
        Ok(segment)
    }

    /// What a decoder needs, and each frame with its number in the segment, in the order of decoding.
    pub(super) fn pictures(
        &self,
        rate: (u32, u32),
    ) -> Result<(Parameters, impl Iterator<Item = (i64, Packet)>), Cause> {
        let input = open(&self.path)?;
        let number_of = frame_numbers(&input, rate)?;
        let parameters = input.stream(PICTURE).ok_or(Error::StreamNotFound)?.parameters().clone();
        let pictures = packets(input).filter(|packet| packet.stream() == PICTURE).take(self.frames as usize);
        Ok((parameters, pictures.map(move |packet| (number_of(&packet), packet))))
    }

    pub(crate) fn sound(&self) -> impl Iterator<Item = [f32; 2]> + use<> {
        let blocks = open(&self.path).into_iter().flat_map(packets).filter(|packet| packet.stream() == SOUND);
        blocks.flat_map(|packet| {
            let values = packet.data().unwrap_or_default().as_chunks().0;
            values.as_chunks().0.iter().map(|pair: &[[u8; 4]; 2]| pair.map(f32::from_le_bytes)).collect::<Vec<_>>()
        })
    }

    pub(super) fn cut_short(&self) -> Cause {
        Cause::Parts(format!("{} could not be read to its end", self.path.display()))
    }
}
