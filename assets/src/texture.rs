//! Images, kept encoded until something draws them.

use std::sync::Arc;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Image {
    /// The file's path, or a name within the model, for messages.
    pub name: String,
    pub encoded: Arc<[u8]>,
}

/// Eight-bit RGBA, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}
