use std::path::{Path, PathBuf};

use crate::naming::{self, Name};
use crate::sink::{self, Picture};
use crate::staging::Staging;
use crate::worker::Worker;
use crate::{Cause, Error, Format, Settings};

/// One recording in progress. Dropping it unfinished leaves nothing behind and any existing output untouched.
pub struct Recorder {
    // Declared before `staging`, so that the encoder has stopped before its files are removed.
    worker: Worker,
    staging: Staging,
    path: PathBuf,
    format: Format,
    settings: Settings,
    next_frame: i64,
}

impl Recorder {
    /// Checks the settings, creates missing folders and opens the encoders, so that whatever can be known to fail
    /// does so before a frame is drawn. The extension picks the format; `%04d` in the file name makes a sequence.
    pub fn create(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(path, Format::of(path)?, settings).map_err(|cause| cause.at(path))
    }

    fn open(path: &Path, format: Format, settings: &Settings) -> Result<Self, Cause> {
        settings.validate(format)?;
        let name = Name::parse(path.file_name().unwrap_or_default().to_str().ok_or(Cause::NotUnicode)?);
        match (format.is_still(), name.is_numbered(), settings.frame_count()) {
            (true, false, frames @ 2..) => return Err(Cause::SeveralFrames { frames }),
            (false, true, _) => return Err(Cause::NotASequence),
            _ => {}
        }
        let staging = Staging::beside(path)?;
        staging.check_free(&name.of_frame(settings.frames.start))?;
        let worker = Worker::start({
            let (folder, settings) = (staging.path().to_owned(), settings.clone());
            move || sink::open(format, folder, name, settings)
        })?;
        let next_frame = settings.frames.start;
        Ok(Self { worker, staging, path: path.to_owned(), format, settings: settings.clone(), next_frame })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Queues the next frame as 8-bit sRGB RGBA, top row first. Waits only when the encoder has fallen behind.
    pub fn write_frame(&mut self, frame: i64, pixels: &[u8]) -> Result<(), Error> {
        self.write(frame, Picture::Srgb(pixels.to_vec()))
    }

    /// Queues the next frame as scene-linear RGBA, top row first, for formats that store [`Linear`](crate::Pixels).
    pub fn write_linear_frame(&mut self, frame: i64, pixels: &[f32]) -> Result<(), Error> {
        self.write(frame, Picture::Linear(pixels.to_vec()))
    }

    fn write(&mut self, frame: i64, picture: Picture) -> Result<(), Error> {
        self.check_turn(frame, &picture).map_err(|message| Cause::Misuse(message).at(&self.path))?;
        self.worker.write(frame, picture).map_err(|cause| cause.at(&self.path))?;
        self.next_frame += 1;
        Ok(())
    }

    fn check_turn(&self, frame: i64, picture: &Picture) -> Result<(), String> {
        let (pixels, values) = picture.shape();
        let Settings { width, height, ref frames, .. } = self.settings;
        if self.format.pixels() != Some(pixels) {
            Err(format!("{:?} does not store {pixels:?} pixels", self.format))
        } else if values != width as usize * height as usize * 4 {
            Err(format!("frame {frame} has {values} values, not those of {width}x{height} RGBA"))
        } else if !frames.contains(&frame) {
            Err(format!("frame {frame} is outside {frames:?}"))
        } else if frame != self.next_frame {
            Err(format!("frame {frame} came in place of frame {}", self.next_frame))
        } else {
            Ok(())
        }
    }

    /// Completes the output and moves it into place. Every frame must have been written; a sound file needs none.
    pub fn finish(self) -> Result<(), Error> {
        let Self { worker, staging, path, .. } = self;
        if self.format.pixels().is_some() && self.next_frame != self.settings.frames.end {
            drop(worker);
            return Err(Cause::Misuse(format!("frame {} was never written", self.next_frame)).at(&path));
        }
        worker.finish().and_then(|()| staging.publish(str::to_owned)).map_err(|cause| cause.at(&path))
    }

    /// Ends an interrupted recording as a playable `NAME.partial.EXT` and returns that path, or `None` when no frame
    /// had been written. An existing output stays untouched.
    pub fn finish_partial(self) -> Result<Option<PathBuf>, Error> {
        if self.next_frame == self.settings.frames.start {
            return Ok(None);
        }
        let Self { worker, staging, path, .. } = self;
        let partial = path.with_file_name(naming::partial(&path.file_name().unwrap_or_default().to_string_lossy()));
        worker.finish().and_then(|()| staging.publish(naming::partial)).map_err(|cause| cause.at(&partial))?;
        Ok(Some(partial))
    }
}
