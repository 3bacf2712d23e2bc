//! A video. Each run encodes its frames into a segment that is readable however the run ends. At the end the segments
//! are copied into the container, and the sound is encoded in one piece.

use std::path::{Path, PathBuf};

use super::{Picture, Sink};
use crate::movie::{self, Segment, SegmentWriter};
use crate::{Cause, Codec, Format, Settings};

pub(super) struct Video {
    format: Format,
    file: PathBuf,
    settings: Settings,
    kept: Vec<Segment>,
    writer: SegmentWriter,
}

impl Video {
    pub(super) fn open(
        format: Format,
        codec: Codec,
        work: &Path,
        file: PathBuf,
        settings: Settings,
    ) -> Result<Self, Cause> {
        let (mut kept, frames) = (Vec::new(), settings.own_frames());
        let starting_at = |frame: i64| work.join(format!("{frame}.mkv"));
        let mut next = frames.start;
        while let Some(segment) = Segment::survey(&starting_at(next), settings.frame_rate)
            .ok()
            .filter(|segment| (1..=frames.end - next).contains(&segment.frames))
        {
            next += segment.frames;
            kept.push(segment);
        }
        let writer = SegmentWriter::create(starting_at(next), codec, &settings)?;
        Ok(Self { format, file, settings, kept, writer })
    }
}

impl Sink for Video {
    fn frames_kept(&self) -> i64 {
        self.kept.iter().map(|segment| segment.frames).sum()
    }

    fn write(&mut self, _: i64, picture: &Picture) -> Result<(), Cause> {
        let Picture::Srgb(rgba) = picture else { return Err(Cause::Misuse("video takes sRGB pixels".into())) };
        self.writer.write(rgba)
    }

    fn finish(self: Box<Self>) -> Result<(), Cause> {
        let Self { format, file, settings, kept: mut segments, writer } = *self;
        segments.extend(writer.finish()?);
        let mut sound = (settings.audio.iter())
            .flat_map(|audio| audio.samples(settings.samples_under(settings.own_frames(), audio.sample_rate)));
        movie::assemble(&file, format, &settings, &segments, &mut sound)
    }
}
