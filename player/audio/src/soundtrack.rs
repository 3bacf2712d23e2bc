use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use backlot_assets::{Error, find_file};
use backlot_timeline::{Cutscene, Time};
use kira::Frame;

use crate::playback::Playback;
use crate::recording::Recording;
use crate::track::{Stretch, Track};
use crate::{LineOut, perspective};

/// A cutscene's sounds, decoded and ready to play. Clones share the samples.
#[derive(Clone, Default)]
pub struct Soundtrack(Arc<Contents>);

#[derive(Default)]
struct Contents {
    cutscene: Option<Cutscene>,
    tracks: Vec<Track>,
    recordings: HashMap<FileVersion, Arc<Recording>>,
}

#[derive(PartialEq, Eq, Hash)]
struct FileVersion {
    path: PathBuf,
    size_and_date: Option<(u64, Option<SystemTime>)>,
}

impl Contents {
    /// Decodes the file, unless this or `before` has it as it is now.
    fn recording(&mut self, path: PathBuf, before: &Self) -> Result<Arc<Recording>, Error> {
        let size_and_date = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        let version = FileVersion { path, size_and_date };
        let recording = match self.recordings.get(&version).or(before.recordings.get(&version)) {
            Some(known) => known.clone(),
            None => Arc::new(Recording::read(&version.path)?),
        };
        self.recordings.insert(version, recording.clone());
        Ok(recording)
    }
}

impl Soundtrack {
    /// Decodes every sound of the cutscene's present language, each file once. `base_dir` is the folder of the file
    /// that the cutscene came from. There is an error for each sound that cannot be read.
    pub fn load(cutscene: &Cutscene, base_dir: impl AsRef<Path>) -> Result<Self, Vec<Error>> {
        Self::default().reload(cutscene, base_dir).inspect(Self::prepare)
    }

    /// As [`load`](Self::load), but decodes only the files that are new or have changed since this one was loaded.
    /// So that an editor can call it after every change, it leaves [`prepare`](Self::prepare) for later.
    pub fn reload(&self, cutscene: &Cutscene, base_dir: impl AsRef<Path>) -> Result<Self, Vec<Error>> {
        Recording::prepare_kernel();
        let (mut contents, mut errors) =
            (Contents { cutscene: Some(cutscene.clone()), ..Contents::default() }, Vec::new());
        for sound in cutscene.sounds() {
            match find_file(base_dir.as_ref(), &sound.file).and_then(|path| contents.recording(path, &self.0)) {
                Ok(recording) => {
                    contents.tracks.push(Track { sound: sound.clone(), recording, perspective: OnceLock::new() })
                }
                Err(error) => errors.push(error),
            }
        }
        if errors.is_empty() { Ok(Self(Arc::new(contents))) } else { Err(errors) }
    }

    /// Works out how the camera hears the placed sounds, which playing or mixing down would otherwise do first.
    pub fn prepare(&self) {
        if let Some(cutscene) = &self.0.cutscene {
            perspective::listen(cutscene, &self.0.tracks);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.tracks.is_empty()
    }

    /// The stereo mix of `range`, limited to -1..1. Times are rounded to the nearest sample, counted from the
    /// cutscene's start, so adjoining ranges join into exactly the mix of the whole.
    pub fn mixdown(&self, range: Range<Time>, sample_rate: u32) -> Vec<[f32; 2]> {
        let rate = f64::from(sample_rate);
        let (first, end) = (nearest_sample(range.start, rate), nearest_sample(range.end, rate));
        let mut mix = vec![[0.0; 2]; (end - first) as usize];
        if !mix.is_empty() {
            self.prepare();
            LineOut::playing(Playback::rolling(self.clone(), first, rate), sample_rate).fill(&mut mix);
        }
        mix
    }

    /// Adds the idle sounds to `out` if the stretch has waits, and otherwise the rest. `gain` gives the level of each
    /// sample for a bus.
    pub(crate) fn mix_into(&self, out: &mut [Frame], stretch: Stretch, gain: impl Fn(&str, usize) -> f32) {
        let Some(cutscene) = &self.0.cutscene else { return };
        for track in self.0.tracks.iter().filter(|track| track.sound.idle == stretch.waits.is_some()) {
            track.mix_into(out, cutscene, stretch, |index| gain(&track.sound.bus, index));
        }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

pub(crate) fn nearest_sample(time: Time, rate: f64) -> f64 {
    (time.seconds() * rate).round()
}

impl fmt::Debug for Soundtrack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Soundtrack").field("sounds", &self.0.tracks.len()).finish_non_exhaustive()
    }
}
