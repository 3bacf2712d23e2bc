//! The bytes behind a glTF's URIs and buffer views.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::{Buffer, Root};
use percent_encoding::percent_decode_str;

use super::{each, meshopt};
use crate::Model;
use crate::error::{Result, damaged, item, require, unsupported};
use crate::formats::texture_shelf::read_companion;
use crate::limits::Budget;

pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    pub budget: Budget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// One a view, filled when a compressed view is first read. Words, because meshopt's filters need the alignment.
    unpacked: Vec<OnceCell<(Vec<u32>, usize)>>,
}

impl<'a> Buffers<'a> {
    pub fn read(
        root: &'a Root,
        mut chunk: Option<&'a [u8]>,
        file_bytes: usize,
        path: &Path,
        model: &mut Model,
    ) -> Result<Self> {
        let mut input_bytes = file_bytes;
        let read = |buffer: &Buffer| {
            let compressed = buffer.extensions.as_ref().and_then(|e| meshopt::extension(&e.others));
            let bytes = match &buffer.uri {
                _ if compressed.is_some_and(|e| e["fallback"] == true) => return Ok(Cow::Borrowed(&[][..])),
                Some(uri) => Cow::Owned(read_uri(uri, path, model)?.1),
                None => match chunk.take() {
                    Some(chunk) => Cow::Borrowed(chunk),
                    None => return Ok(Cow::Borrowed(&[][..])),
                },
            };
            let (found, stated) = (bytes.len(), buffer.byte_length.0);
            let source = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("its data");
            require!(found as u64 >= stated, "{source} is truncated: it has {found} of its {stated} bytes");
            input_bytes += if matches!(bytes, Cow::Owned(_)) { found } else { 0 };
            crate::limits::at_most(input_bytes, crate::limits::UNPACKED_BYTES as usize, "bytes of buffers")?;
            Ok(bytes)
        };
        let buffers = each(&root.buffers, "buffer", |buffer| &buffer.name, read)?;
        let unpacked = vec![OnceCell::new(); root.buffer_views.len()];
        Ok(Self { root, budget: Budget::for_input(input_bytes), buffers, unpacked })
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let bytes = match view.extensions.as_ref().and_then(|e| meshopt::extension(&e.others)) {
            Some(compression) => self.unpack(index, compression),
            None => self.slice(view.buffer.value(), view.byte_offset.unwrap_or_default().0, view.byte_length.0),
        };
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((bytes.map_err(|error| error.at(format!("buffer view {index}")))?, stride))
    }

    fn unpack(&self, view: usize, compression: &serde_json::Value) -> Result<&[u8]> {
        let (words, length) = match self.unpacked[view].get() {
            Some(done) => done,
            None => {
                let done = meshopt::decode(compression, self)?;
                self.unpacked[view].get_or_init(|| done)
            }
        };
        Ok(&bytemuck::cast_slice(words)[..*length])
    }

    pub fn slice(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        let bytes = item(&self.buffers, buffer, "buffer")?;
        let (end, size) = (offset.saturating_add(length), bytes.len());
        require!(end <= size as u64, "bytes {offset}..{end} are out of range: buffer {buffer} has {size}");
        Ok(&bytes[offset as usize..end as usize])
    }
}

/// The bytes of a data URI or a file, with the file's path if there is one.
pub(super) fn read_uri(uri: &str, path: &Path, model: &mut Model) -> Result<(Option<String>, Vec<u8>)> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (header, payload) = data.split_once(',').ok_or_else(|| damaged!("its data URI has no comma"))?;
        let payload: Cow<[u8]> = percent_decode_str(payload).into();
        if !header.ends_with(";base64") {
            return Ok((None, payload.into_owned()));
        }
        let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let engine = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient.with_decode_allow_trailing_bits(true));
        let unwrapped = || payload.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
        let bytes = engine.decode(&payload).or_else(|_| engine.decode(unwrapped()));
        return Ok((None, bytes.map_err(|error| damaged!("its data URI is not valid base64: {error}"))?));
    }
    let written = uri.strip_prefix("file://").unwrap_or(uri);
    // Some exporters do not escape, so a name may really hold a percent sign.
    match read_companion(model, path, &[&percent_decode_str(written).decode_utf8_lossy(), written]) {
        Ok((file, bytes)) => Ok((Some(file.display().to_string()), bytes)),
        Err(_) if written.contains("://") => {
            Err(unsupported!("{uri} is a web address, and nothing is downloaded; put the file beside the model"))
        }
        Err(error) => Err(error),
    }
}
