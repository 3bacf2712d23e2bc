//! The most that a file may hold. Each is checked before the memory for it is asked for.

use std::cell::Cell;

use crate::error::Result;
use crate::{Error, ErrorKind};

/// Bytes in any one file, which is also all that a GLB can address.
pub const FILE_BYTES: u64 = 4 << 30;
pub const NODES: usize = 1_000_000;
/// Nodes from a root to a leaf.
pub const DEPTH: usize = 1_024;
pub const JOINTS_IN_A_SKIN: usize = 65_536;
pub const CORNERS_IN_A_FACE: usize = 65_536;
pub const MORPHS_IN_A_MESH: usize = 4_096;
/// Each morph of a mesh counts once for each of its primitives, and once for each node that shows it.
pub const MORPHS_IN_A_MODEL: usize = 1 << 24;
/// MTL files named by one OBJ.
pub const MATERIAL_LIBRARIES: usize = 1_024;
/// Pixels along either side of an image.
pub const IMAGE_SIDE: u32 = 16_384;
/// Bytes of geometry and keys that a model may unpack to, however small its files.
pub const UNPACKED_BYTES_FLOOR: u64 = 256 << 20;
/// Further unpacked bytes allowed for each byte of the model's files.
pub const UNPACKED_BYTES_RATIO: u64 = 256;
/// Bytes of geometry and keys that a model may unpack to, however large its files.
pub const UNPACKED_BYTES: u64 = 16 << 30;

/// Stereo samples that a sound may unpack to, however small its file: 1 GiB, or 46 minutes at 48 kHz.
pub const SOUND_SAMPLES_FLOOR: usize = 1 << 27;
/// Further samples allowed for each byte of the file. Only silence packs better.
pub const SOUND_SAMPLES_RATIO: usize = 32;

pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(ErrorKind::TooLarge, format!("{count} {what} are more than the limit of {limit}")));
    }
    Ok(())
}

/// Keeps a few bytes that claim to be a huge mesh from exhausting memory.
pub(crate) struct Budget {
    total: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub(crate) fn for_input(bytes: usize) -> Self {
        let total = (UNPACKED_BYTES_FLOOR + bytes as u64 * UNPACKED_BYTES_RATIO).min(UNPACKED_BYTES);
        Self { total, spent: Cell::new(0) }
    }

    pub(crate) fn left(&self) -> u64 {
        self.total - self.spent.get()
    }

    pub(crate) fn spend(&self, count: usize, bytes_each: usize) -> Result<()> {
        let spent = self.spent.get().saturating_add((count as u64).saturating_mul(bytes_each as u64));
        if spent > self.total {
            let limit = self.total >> 20;
            let message = format!("{count} more values would pass the limit of {limit} MiB for a file of this size");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.spent.set(spent);
        Ok(())
    }
}
