//! A recording from its first check to its last file.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::naming::{self, Name};
use crate::sink::{self, Layer, Picture};
use crate::staging::Staging;
use crate::worker::Worker;
use crate::{Cause, Error, Format, Settings, movie};

/// After a failure, frames that took less time than this are not worth a folder left behind.
const WORTH_KEEPING: Duration = Duration::from_secs(60);

/// One recording in progress. Dropping it unfinished leaves any existing output untouched.
pub struct Recorder {
    // Declared before `staging`, so that the encoder has stopped before its files are removed.
    worker: Worker,
    staging: Staging,
    path: PathBuf,
    name: Name,
    format: Format,
    settings: Settings,
    left: Range<i64>,
    is_resumed: bool,
    began: Instant,
}

impl Recorder {
    /// Checks the settings, creates missing folders and opens the encoders, so that whatever can be known to fail
    /// does so before a frame is drawn. The extension picks the format; `%04d` in the file name makes a sequence.
    pub fn create(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path, Format::of(path)?, settings, Staging::fresh).map_err(|cause| cause.at(path))
    }

    /// As [`create`](Self::create), but keeps the frames of an unfinished run with the same settings.
    pub fn resume(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path, Format::of(path)?, settings, Staging::resumed).map_err(|cause| cause.at(path))
    }

    /// What [`create`](Self::create) would refuse in the name and the settings. It writes nothing.
    pub fn check(path: impl AsRef<Path>, settings: &Settings) -> Result<(), Error> {
        let path = path.as_ref();
        Self::plan(path, Format::of(path)?, settings).map(drop).map_err(|cause| cause.at(path))
    }

    fn plan(path: &Path, format: Format, settings: &Settings) -> Result<(Settings, PathBuf, Name), Cause> {
        let settings = settings.checked(format)?;
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_str().map(Name::parse);
        match (format.is_still(), name_of(path).ok_or(Cause::NotUnicode)?.is_numbered(), settings.frame_count()) {
            (true, false, frames @ 2..) => return Err(Cause::SeveralFrames { frames }),
            (false, true, _) => return Err(Cause::NotASequence),
            _ => {}
        }
        if format.is_video() {
            movie::check_sound(format, &settings)?;
        }
        let path = settings.shard.filter(|_| format.is_video()).map_or(path.to_owned(), |shard| shard.part_of(path));
        let name = name_of(&path).ok_or(Cause::NotUnicode)?;
        Ok((settings, path, name))
    }

    fn open(
        path: &Path,
        format: Format,
        settings: &Settings,
        stage: fn(&Path, &Settings) -> Result<Staging, Cause>,
    ) -> Result<Self, Cause> {
        let (settings, path, name) = Self::plan(path, format, settings)?;
        let (staging, frames) = (stage(&path, &settings)?, settings.own_frames());
        staging.check_free(&name.of_frame(frames.start))?;
        let (worker, kept) = Worker::start({
            let (folders, name, settings) = (staging.folders.clone(), name.clone(), settings.clone());
            move || sink::open(format, folders, name, settings)
        })?;
        let (left, is_resumed) = (frames.start + kept..frames.end, staging.is_kept);
        Ok(Self { worker, staging, path, name, format, settings, left, is_resumed, began: Instant::now() })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// The output, which for a shard of a video is its part.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The frames that this recording holds when it is finished.
    pub fn frames(&self) -> Range<i64> {
        self.settings.own_frames()
    }

    /// Those that are still to be written.
    pub fn frames_left(&self) -> Range<i64> {
        self.left.clone()
    }

    /// Queues the next frame as 8-bit sRGB RGBA, top row first. Waits only when the encoder has fallen behind.
    pub fn write_frame(&mut self, frame: i64, pixels: Vec<u8>) -> Result<(), Error> {
        self.write(frame, Picture::Srgb(pixels))
    }

    /// Queues the next frame as scene-linear RGBA, top row first, for formats that store [`Linear`](crate::Pixels).
    pub fn write_linear_frame(&mut self, frame: i64, pixels: Vec<f32>, layers: Vec<Layer>) -> Result<(), Error> {
        self.write(frame, Picture::Linear(pixels, layers))
    }

    fn write(&mut self, frame: i64, picture: Picture) -> Result<(), Error> {
        self.check_turn(frame, &picture).map_err(|message| Cause::Misuse(message).at(&self.path))?;
        self.staging.is_kept |= self.began.elapsed() > WORTH_KEEPING;
        self.worker.write(frame, picture).map_err(|cause| cause.at(&self.path))?;
        self.left.start += 1;
        Ok(())
    }

    fn check_turn(&self, frame: i64, picture: &Picture) -> Result<(), String> {
        let (pixels, values) = picture.shape();
        let (Settings { width, height, .. }, frames) = (&self.settings, self.frames());
        if self.format.pixels() != Some(pixels) {
            Err(format!("{:?} does not store {pixels:?} pixels", self.format))
        } else if values != *width as usize * *height as usize * 4 {
            Err(format!("frame {frame} has {values} values, not those of {width}x{height} RGBA"))
        } else if !frames.contains(&frame) {
            Err(format!("frame {frame} is outside {frames:?}"))
        } else if frame != self.left.start {
            Err(format!("frame {frame} came in place of frame {}", self.left.start))
        } else {
            Ok(())
        }
    }

    /// Completes the output and moves it into place. Every frame must have been written; a sound file needs none.
    pub fn finish(self) -> Result<(), Error> {
        let Self { worker, staging, path, name, .. } = self;
        if self.format.pixels().is_some() && !self.left.is_empty() {
            drop(worker);
            return Err(Cause::Misuse(format!("frame {} was never written", self.left.start)).at(&path));
        }
        worker.finish().and_then(|()| staging.publish()).map_err(|cause| cause.at(&path))?;
        if self.is_resumed {
            let files = self.settings.own_frames().take(if name.is_numbered() { usize::MAX } else { 1 });
            files.for_each(|frame| drop(fs::remove_file(path.with_file_name(naming::partial(&name.of_frame(frame))))));
        }
        Ok(())
    }

    /// Ends an interrupted recording as a playable `NAME.partial.EXT` and returns that path, or `None` when no frame
    /// had been written. An existing output stays untouched, and the recording can be [resumed](Self::resume).
    pub fn finish_partial(self) -> Result<Option<PathBuf>, Error> {
        if self.left == self.frames() {
            return Ok(None);
        }
        let Self { worker, mut staging, path, .. } = self;
        staging.is_kept = true;
        let partial = path.with_file_name(naming::partial(&path.file_name().unwrap_or_default().to_string_lossy()));
        let show = |(ready, shown): (PathBuf, PathBuf)| match self.format.is_still() {
            true => fs::hard_link(&ready, &shown).or_else(|_| {
                // It may be a link from an earlier interruption, and copying a file onto itself empties it.
                let _ = fs::remove_file(&shown);
                fs::copy(ready, shown).map(drop)
            }),
            false => fs::rename(ready, shown),
        };
        let shown =
            worker.finish().and_then(|()| Ok(staging.moves(naming::partial)?.into_iter().try_for_each(show)?));
        shown.map_err(|cause| cause.at(&partial))?;
        Ok(Some(partial))
    }
}
