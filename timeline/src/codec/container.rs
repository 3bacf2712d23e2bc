//! The `.cut` file's frame: a header, then named sections. docs/cut-format.md has the layout.

use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::DecodeError;

/// The first byte is not text and the last two are a line ending, so that a transfer as text is caught at once.
const MAGIC: [u8; 8] = *b"\x89BLCUT\r\n";
/// The newest version that this release reads, and the one that it writes.
pub(super) const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 20;
/// The most that one file may unpack to, nested cutscenes included.
pub(super) const MOST_UNPACKED: usize = 256 << 20;
const MOST_SECTIONS: usize = 256;
const BEST_COMPRESSION: u8 = 10;

/// One named part of a file, unpacked.
#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    pub data: Vec<u8>,
    /// The bytes that it took in the file that it was read from, its name and lengths included.
    pub stored: usize,
}

#[derive(Serialize, Deserialize)]
struct Record<'a> {
    name: &'a str,
    /// The unpacked length when `data` is a raw DEFLATE stream.
    deflated: Option<u32>,
    data: &'a [u8],
}

impl Section {
    pub fn new(name: &str, data: Vec<u8>) -> Self {
        Self { name: name.into(), data, stored: 0 }
    }
}

/// Whether `bytes` start as an export does.
pub fn is_export(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..6])
}

/// A whole file. Each section is deflated if that makes it smaller.
pub fn pack(sections: &[Section]) -> Vec<u8> {
    let mut body = Vec::new();
    for Section { name, data, .. } in sections {
        let packed = deflate::compress_to_vec(data, BEST_COMPRESSION);
        let record = match u32::try_from(data.len()) {
            Ok(length) if packed.len() + size_of::<u32>() < data.len() => {
                Record { name, deflated: Some(length), data: &packed }
            }
            _ => Record { name, deflated: None, data },
        };
        body.extend(super::serialize(&record));
    }
    let length = u32::try_from(HEADER_BYTES + body.len()).unwrap_or(u32::MAX);
    let header = [VERSION, length, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [&MAGIC, header.as_flattened(), &body].concat()
}

/// The sections of a whole file, in order.
pub fn unpack(bytes: &[u8]) -> Result<Vec<Section>, DecodeError> {
    unpack_within(bytes, &mut { MOST_UNPACKED })
}

/// Takes the unpacked bytes out of `allowance`, and fails before allocating more than that.
pub(super) fn unpack_within(bytes: &[u8], allowance: &mut usize) -> Result<Vec<Section>, DecodeError> {
    let mut rest = body(bytes)?;
    let mut sections: Vec<Section> = Vec::new();
    while !rest.is_empty() {
        let (record, after) =
            postcard::take_from_bytes::<Record>(rest).map_err(|_| damaged("its list of sections is unreadable"))?;
        if sections.len() == MOST_SECTIONS || sections.iter().any(|section| section.name == record.name) {
            return Err(damaged("it has too many sections, or one twice"));
        }
        let length = record.deflated.map_or(record.data.len(), |length| length as usize);
        *allowance = allowance.checked_sub(length).ok_or(DecodeError::TooLarge)?;
        let data = match record.deflated {
            None => record.data.to_vec(),
            Some(_) => inflate::decompress_to_vec_with_limit(record.data, length)
                .ok()
                .filter(|data| data.len() == length)
                .ok_or_else(|| damaged(&format!("the section `{}` does not unpack", record.name.escape_debug())))?,
        };
        sections.push(Section { name: record.name.into(), data, stored: rest.len() - after.len() });
        rest = after;
    }
    Ok(sections)
}

/// What follows a header that vouches for it.
fn body(bytes: &[u8]) -> Result<&[u8], DecodeError> {
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(DecodeError::LfsPointer);
    }
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        let as_text = is_export(bytes);
        return Err(if as_text {
            damaged("its line endings were changed, as if it were text")
        } else {
            DecodeError::NotACut
        });
    }
    let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
        return Err(DecodeError::Truncated { found: bytes.len(), expected: HEADER_BYTES });
    };
    let word = |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
    let (version, length, checksum) = (word(8), word(12) as usize, word(16));
    match version {
        0 => Err(damaged("its version is 0")),
        _ if version > VERSION => Err(DecodeError::Newer { version }),
        _ if bytes.len() < length => Err(DecodeError::Truncated { found: bytes.len(), expected: length }),
        _ if bytes.len() > length => {
            Err(damaged(&format!("it has {} bytes where it should have {length}", bytes.len())))
        }
        _ if crc32fast::hash(body) != checksum => Err(damaged("its checksum does not match")),
        _ => Ok(body),
    }
}

fn damaged(why: &str) -> DecodeError {
    DecodeError::Damaged(why.into())
}
