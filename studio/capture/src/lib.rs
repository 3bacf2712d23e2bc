//! Writes frames and samples as video and image files.
