//! Outside tools and files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Runs node in the folder where the oracles are installed, and returns what it prints.
pub fn node(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/oracles");
    let output = Command::new("node").current_dir(folder).args(arguments).output().expect("node should be installed");
    assert!(
        output.status.success(),
        "was `npm install` run in tests/oracles?\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

pub fn shared(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED should be set")).join(path)
}

/// Every shared file with one of these extensions.
pub fn shared_models(extensions: &[&str]) -> Vec<PathBuf> {
    let (mut folders, mut found) = (vec![shared("corpus"), shared("reference")], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)) {
                found.push(path);
            }
        }
    }
    found.sort();
    assert!(!found.is_empty());
    found
}
