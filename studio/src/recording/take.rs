//! A cutscene with everything that decides what is recorded of it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use backlot_capture::{Audio, Caption, Format, Settings};
use backlot_player::Reel;
use backlot_timeline::{Cutscene, Time};
use glam::UVec2;
use xxhash_rust::xxh3::xxh3_64;

use super::{Flags, Subtitles};
use crate::failure::Failure;
use crate::flags::{Quality, Size};
use crate::messages;
use crate::project::Project;

const SAMPLES: u32 = 16;
const SAMPLE_RATE: u32 = 48_000;

pub struct Take {
    project: Project,
    /// With the edit that was written, whatever camera is asked for.
    pub cutscene: Cutscene,
    camera: Option<usize>,
    pub flags: Flags,
    pub size: UVec2,
    pub samples: u32,
    /// How far `--at` is past its frame's start.
    pub offset: Time,
}

impl Take {
    /// `width` is the picture's where the flags give none.
    pub fn open(file: &Path, flags: Flags, format: Format, width: u32) -> Result<Self, Failure> {
        if !flags.passes.is_empty() && format != Format::Exr {
            return Err(Failure::Usage("--passes: only an .exr holds depth and normals".into()));
        }
        if format == Format::Exr && (flags.burn_in || flags.subtitles == Some(Subtitles::Burn)) {
            return Err(Failure::Usage("an .exr holds the scene's light, so no text can be burnt into it".into()));
        }
        if flags.subtitles == Some(Subtitles::Track) && !format.has_tracks() {
            return Err(Failure::Usage("--subtitles: only an .mp4, a .mov or a .webm holds a track".into()));
        }
        let picture = &flags.picture;
        let is_final = picture.quality == Quality::Final;
        for (flag, is_given) in [("--samples", picture.samples.is_some()), ("--shutter", picture.shutter.is_some())] {
            if is_given && !is_final {
                messages::warning(format!("{flag} has no effect without --quality final"));
            }
        }
        let mut project = Project::new(file).in_language(picture.language.tag.clone());
        project.bounces = picture.quality != Quality::Draft && format.pixels().is_some();
        let cutscene = project.cutscene()?;
        Ok(Self {
            camera: picture.camera.as_deref().map(|name| camera_named(&cutscene, name)).transpose()?,
            size: picture.size.unwrap_or_else(|| Size::at_aspect_of(&cutscene, width)).0,
            samples: if is_final { picture.samples.unwrap_or(SAMPLES) } else { 1 },
            offset: Time::ZERO,
            project,
            cutscene,
            flags,
        })
    }

    /// Loads the models and sounds.
    pub fn reel(&mut self) -> Result<Reel, Failure> {
        self.project.reel(self.camera.map_or(self.cutscene.clone(), |camera| self.cutscene.through(camera)))
    }

    /// What it is made from. An export's textures are known only once there is a [`reel`](Self::reel).
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.project.files()
    }

    pub fn time_of(&self, frame: i64) -> Time {
        self.cutscene.frame_rate().time_of(frame) + self.offset
    }

    /// Without the sound, which needs the reel.
    pub fn settings(&self, frames: Range<i64>) -> Settings {
        let rate = self.cutscene.frame_rate();
        let mut settings = Settings::new(self.size.x, self.size.y, (rate.numerator(), rate.denominator()), frames);
        (settings.codec, settings.rate_factor) = (self.flags.codec.map(Into::into), self.flags.crf);
        settings.language = Some(self.cutscene.language().to_owned()).filter(|language| !language.is_empty());
        if self.flags.subtitles == Some(Subtitles::Track) {
            settings.captions = self.captions(self.time_of(settings.frames.start));
        }
        settings
    }

    fn captions(&self, start: Time) -> Vec<Caption> {
        let since = |time: Time| Duration::from_secs_f64((time - start).seconds().max(0.0));
        let lines = self.cutscene.lines().iter().filter(|line| line.end > start);
        lines.map(|line| Caption { shown: since(line.at)..since(line.end), text: line.subtitle() }).collect()
    }

    /// The sound from a frame on, if there is any.
    pub fn audio(&self, reel: &Reel, frame: i64, format: Format) -> Option<Audio> {
        let (soundtrack, rate) = (reel.soundtrack().clone(), self.flags.sample_rate.unwrap_or(SAMPLE_RATE));
        let first = (self.time_of(frame).seconds() * f64::from(rate)).round();
        let time_of = move |sample: u64| Time::from_seconds((first + sample as f64) / f64::from(rate));
        (format == Format::Wav || !soundtrack.is_empty()).then(|| {
            Audio::new(rate, move |samples| soundtrack.mixdown(time_of(samples.start)..time_of(samples.end), rate))
        })
    }

    /// What must be the same for frames of two runs to go together. Files count by their contents, so that machines may
    /// keep them in different places.
    pub fn facts(&self) -> impl Iterator<Item = (String, String)> {
        let files: BTreeSet<_> = self.files().collect();
        let contents = files.into_iter().filter_map(|file| backlot_assets::read_file(file).ok());
        let hashes: BTreeSet<_> = contents.map(|bytes| xxh3_64(&bytes).to_le_bytes()).collect();
        let Flags { picture, passes, subtitles, burn_in, .. } = &self.flags;
        let facts = [
            ("backlot", env!("CARGO_PKG_VERSION").to_owned()),
            ("cutscene and assets", format!("{:016x}", xxh3_64(Vec::from_iter(hashes).as_flattened()))),
            ("quality", format!("{:?}", picture.quality).to_lowercase()),
            ("samples", self.samples.to_string()),
            ("shutter", picture.shutter.map_or("the cutscene's".into(), |angle| angle.to_string())),
            ("camera", picture.camera.clone().unwrap_or("the edit".into())),
            ("passes", format!("{passes:?}").to_lowercase()),
            ("subtitles", subtitles.map_or("the cutscene's".into(), |how| format!("{how:?}").to_lowercase())),
            ("burn-in", burn_in.to_string()),
            ("offset", self.offset.to_string()),
        ];
        facts.into_iter().map(|(name, fact)| (name.to_owned(), fact))
    }
}

fn camera_named(cutscene: &Cutscene, name: &str) -> Result<usize, Failure> {
    let names: Vec<_> = (0..cutscene.camera_count()).map(|index| cutscene.camera_name(index)).collect();
    let unknown = || Failure::Usage(format!("--camera: there is no camera `{name}`, only {}", names.join(", ")));
    names.iter().position(|known| *known == name).ok_or_else(unknown)
}
