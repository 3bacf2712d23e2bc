use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use backlot_timeline::{Cutscene, Sound, Time};
use kira::Frame;

use crate::playback::Playback;
use crate::recording::Recording;
use crate::{Error, LineOut, decode};

/// A cutscene's sounds, decoded and ready to play. Clones share the samples.
#[derive(Clone, Default)]
pub struct Soundtrack(Arc<Contents>);

#[derive(Default)]
struct Contents {
    cues: Vec<Cue>,
    /// Sounds are cut off where the cutscene ends.
    duration: Time,
    recordings: HashMap<FileVersion, Arc<Recording>>,
}

struct Cue {
    sound: Sound,
    recording: Arc<Recording>,
}

#[derive(PartialEq, Eq, Hash)]
struct FileVersion {
    path: PathBuf,
    size_and_date: Option<(u64, Option<SystemTime>)>,
}

impl Soundtrack {
    /// Decodes every sound, each file once. `base_dir` is the folder of the file that the cutscene came from.
    pub fn load(cutscene: &Cutscene, base_dir: impl AsRef<Path>) -> Result<Self, Error> {
        Self::default().reload(cutscene, base_dir)
    }

    /// As [`load`](Self::load), but decodes only the files that are new or have changed since this one was loaded.
    pub fn reload(&self, cutscene: &Cutscene, base_dir: impl AsRef<Path>) -> Result<Self, Error> {
        Recording::prepare_kernel();
        let mut contents = Contents { duration: cutscene.duration(), ..Contents::default() };
        for sound in cutscene.sounds() {
            let path = base_dir.as_ref().join(&sound.file);
            let size_and_date = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            let version = FileVersion { path, size_and_date };
            let recording = match contents.recordings.get(&version).or(self.0.recordings.get(&version)) {
                Some(known) => known.clone(),
                None => Arc::new(decode::read(&version.path)?),
            };
            contents.recordings.insert(version, recording.clone());
            contents.cues.push(Cue { sound: sound.clone(), recording });
        }
        Ok(Self(Arc::new(contents)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.cues.is_empty()
    }

    /// The stereo mix of `range`, limited to -1..1. Times are rounded to the nearest sample, counted from the
    /// cutscene's start, so adjoining ranges join into exactly the mix of the whole.
    pub fn mixdown(&self, range: Range<Time>, sample_rate: u32) -> Vec<[f32; 2]> {
        let rate = f64::from(sample_rate);
        let (first, end) = (nearest_sample(range.start, rate), nearest_sample(range.end, rate));
        let mut mix = vec![[0.0; 2]; (end - first) as usize];
        if !mix.is_empty() {
            LineOut::playing(Playback::rolling(self.clone(), first, rate), sample_rate).fill(&mut mix);
        }
        mix
    }

    /// Adds the mix to `out`, from sample `position` at `rate`, moving `speed` samples at a time. `gain` gives the
    /// level of each sample of `out`.
    pub(crate) fn mix_into(
        &self,
        out: &mut [Frame],
        position: f64,
        speed: f64,
        rate: f64,
        gain: impl Fn(usize) -> f32,
    ) {
        let reached = position + speed * out.len() as f64;
        let scene = 0.0..nearest_sample(self.0.duration, rate);
        for Cue { sound, recording } in &self.0.cues {
            let (start, own_rate) = (nearest_sample(sound.at, rate), f64::from(recording.sample_rate));
            let end = start + recording.frames.len() as f64 * rate / own_rate;
            if position.max(reached) < start || position.min(reached) > end {
                continue;
            }
            let stride = speed.abs() * own_rate / rate;
            for (index, frame) in out.iter_mut().enumerate() {
                let now = position + speed * index as f64;
                if scene.contains(&now) {
                    let level = gain(index) * sound.gain(Time::from_seconds(now / rate));
                    *frame += recording.at((now - start) * own_rate / rate, stride) * level;
                }
            }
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
        formatter.debug_struct("Soundtrack").field("sounds", &self.0.cues.len()).finish_non_exhaustive()
    }
}
