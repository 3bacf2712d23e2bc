//! Making one video of the parts that shards have recorded.

use std::path::{Path, PathBuf};

use crate::movie::{self, Segment};
use crate::staging::Staging;
use crate::{Cause, Error, Format, Settings, Shard};

/// How many missing parts an error names.
const MOST_NAMED: usize = 12;

struct Part {
    settings: Settings,
    shard: Shard,
    segment: Segment,
}

/// The parts that shards of this video have left beside it.
pub fn parts_of(video: &Path) -> Vec<PathBuf> {
    let name = video.file_name().unwrap_or_default().to_string_lossy();
    let entries = std::fs::read_dir(video.with_file_name(".")).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name());
    let names = names.filter(|part| Shard::named_by(&part.to_string_lossy(), &name).is_some());
    let mut parts: Vec<_> = names.map(|part| video.with_file_name(part)).collect();
    parts.sort();
    parts
}

/// Copies the parts' frames into one video, given in any order, and returns how many there are. The parts hold their
/// sound as plain samples, so that it is compressed in one piece and has no seams.
pub fn join(parts: &[PathBuf], video: &Path) -> Result<i64, Error> {
    let format = Format::of(video)?;
    let joined = || {
        let (settings, segments) = whole(parts).map_err(Cause::Parts)?;
        let settings = settings.checked(format)?;
        let name = video.file_name().unwrap_or_default().to_str().ok_or(Cause::NotUnicode)?;
        let staging = Staging::fresh(video, &settings)?;
        staging.check_free(name)?;
        let mut sound = segments.iter().flat_map(Segment::sound);
        movie::assemble(&staging.folders.ready.join(name), format, &settings, &segments, &mut sound)?;
        staging.publish().map(|()| settings.frame_count())
    };
    joined().map_err(|cause: Cause| cause.at(video))
}

/// The recording that the parts make, and their segments in order.
fn whole(files: &[PathBuf]) -> Result<(Settings, Vec<Segment>), String> {
    let read = |file: &PathBuf| Part::read(file).map_err(|cause| format!("{}: {cause}", file.display()));
    let mut parts = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    parts.sort_by_key(|part| part.shard.number);
    let first = parts.first().ok_or("there are no parts to join")?;
    for (before, part) in parts.iter().zip(&parts[1..]) {
        let [this, that] = [part, before].map(|part| part.segment.path.display());
        let difference = part.settings.difference(&before.settings).or_else(|| {
            let (ours, theirs) = (part.shard.count, before.shard.count);
            (ours != theirs).then(|| format!("it is one of {ours} parts, not of {theirs}"))
        });
        if let Some(difference) = difference {
            return Err(format!("{this} does not match {that}: {difference}"));
        }
        if part.shard == before.shard {
            return Err(format!("{this} and {that} are both part {}", part.shard));
        }
    }
    let count = first.shard.count;
    let missing = (1..=count).filter(|number| parts.binary_search_by_key(number, |part| part.shard.number).is_err());
    let missing: Vec<_> = missing.take(MOST_NAMED).map(|number| Shard { number, count }.to_string()).collect();
    if !missing.is_empty() {
        let more = if count as usize > parts.len() + MOST_NAMED { " and more" } else { "" };
        return Err(format!("parts are missing: {}{more}", missing.join(", ")));
    }
    let settings = Settings { shard: None, ..first.settings.clone() };
    Ok((settings, parts.into_iter().map(|part| part.segment).collect()))
}

impl Part {
    fn read(file: &Path) -> Result<Self, String> {
        file.metadata().map_err(|error| error.to_string())?;
        let not_a_part = "this is not a part that `backlot render --shard` wrote";
        let settings = movie::settings_of_part(file).ok_or(not_a_part)?;
        let shard = settings.shard.ok_or(not_a_part)?;
        if !settings.has_usable_rate() || settings.frames.is_empty() {
            return Err("its settings are damaged".into());
        }
        let segment = Segment::survey(file, settings.frame_rate).map_err(|cause| cause.to_string())?;
        let frames = settings.own_frames();
        let expected = frames.end.saturating_sub(frames.start);
        if segment.frames != expected {
            return Err(format!("it has {} of its {expected} frames", segment.frames));
        }
        let samples = settings.audio.as_ref().map_or(0..0, |audio| settings.samples_under(frames, audio.sample_rate));
        if segment.samples != samples.end - samples.start {
            return Err(format!("it has {} of its {} samples of sound", segment.samples, samples.end - samples.start));
        }
        Ok(Self { settings, shard, segment })
    }
}
