//! What the compiler needs to know of a sound file. Each version of a file is decoded once, whoever asks.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use backlot_assets::Audio;
use backlot_timeline::Time;

use crate::tracks::dialogue::lips;

pub(crate) struct Recording {
    pub length: Time,
    /// As [`Line::openings`](backlot_timeline::Line::openings) has them.
    pub openings: Arc<[u8]>,
}

/// A file's size and date, and what came of reading it.
type Entry = (Option<(u64, Option<SystemTime>)>, Result<Arc<Recording>, String>);

/// A document needs its voices' lengths to tell its own times, with no compiler at hand. An entry is 50 bytes a second.
static KNOWN: LazyLock<Mutex<HashMap<PathBuf, Entry>>> = LazyLock::new(Mutex::default);

/// The error names the file.
pub(crate) fn measure(path: &Path) -> Result<Arc<Recording>, String> {
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let version = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    if let Some((_, recording)) = known().get(path).filter(|(known, _)| *known == version) {
        return recording.clone();
    }
    let bytes = backlot_assets::read_file(path).map_err(|error| error.to_string())?;
    let recording = match Audio::decode(bytes) {
        Ok(audio) => {
            let length = Time::from_seconds(audio.seconds()).min(Time::LIMIT);
            Ok(Arc::new(Recording { length, openings: lips::heard(&audio) }))
        }
        Err(error) => Err(format!("cannot play `{}`: {}", path.display(), error.message())),
    };
    known().insert(path.into(), (version, recording.clone()));
    recording
}
