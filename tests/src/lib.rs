//! What the end-to-end tests and benchmarks share: models made from nothing, pictures, and a display.

mod picture;
mod resources;
mod screen;
pub mod shapes;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use picture::{Picture, srgb};
pub use resources::resource_manager;
pub use screen::{Running, Screen};

/// A file of the corpus. Tests that call this are ignored unless asked for.
pub fn shared(file: &str) -> PathBuf {
    let folder = std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED names the corpus's folder");
    PathBuf::from(folder).join(file)
}

/// One of the demo's files.
pub fn demo(file: &str) -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/demo")).join(file)
}

/// Asks until there is an answer. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(Instant::now() < limit, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
