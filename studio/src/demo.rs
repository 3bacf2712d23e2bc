//! The built-in demo, which travels inside the binary.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::output;
use crate::project::folder_of;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/demo_files.rs"));
const SOURCE: &str = "demo.cut.toml";

/// Writes the demo's source to `file`, and its assets beside it. No file of the user's is replaced.
pub fn write(file: &Path) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for &(name, bytes) in FILES {
        let path = if name == SOURCE { file.into() } else { folder_of(file).join(name) };
        if name != SOURCE && path == file {
            return Err(Failure::misnamed(file, "the demo has another file of this name; choose another"));
        }
        match std::fs::read(&path) {
            Ok(there) if there == bytes => {}
            Ok(_) => {
                return Err(Failure::in_file(
                    &path,
                    "the demo has a different file of this name; choose another folder",
                ));
            }
            Err(_) => missing.push((path, bytes)),
        }
    }
    missing.iter().try_for_each(|(path, bytes)| output::write(path, bytes))
}

/// Puts the demo in a folder of the cache, over whatever an earlier release left there, and returns its source.
pub fn unpack(cache: &Path) -> Result<PathBuf, Failure> {
    let folder = cache.join("demo");
    for &(name, bytes) in FILES {
        let path = folder.join(name);
        if !std::fs::read(&path).is_ok_and(|there| there == bytes) {
            output::write(&path, bytes)?;
        }
    }
    Ok(folder.join(SOURCE))
}
