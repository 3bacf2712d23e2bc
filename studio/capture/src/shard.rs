//! One machine's share of a recording.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Written `2/8`: the second of eight runs of frames, whose lengths differ by at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) fn of(self, frames: &Range<i64>) -> Range<i64> {
        let length = i128::from(frames.end) - i128::from(frames.start);
        let edge =
            |number: u32| (i128::from(frames.start) + length * i128::from(number) / i128::from(self.count)) as i64;
        edge(self.number - 1)..edge(self.number)
    }

    /// `film.mp4` becomes `film.mp4.part-02-of-12.mkv`.
    pub(crate) fn part_of(self, video: &Path) -> PathBuf {
        let Self { number, count } = self;
        let digits = count.to_string().len();
        video.with_added_extension(format!("part-{number:0digits$}-of-{count}.mkv"))
    }

    /// The inverse of [`part_of`](Self::part_of), for a file in the video's folder.
    pub(crate) fn named_by(part: &str, video: &str) -> Option<Self> {
        part.strip_prefix(video)?.strip_prefix(".part-")?.strip_suffix(".mkv")?.replace("-of-", "/").parse().ok()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
