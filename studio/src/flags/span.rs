//! The `--at` and `--range` flags, which can be read only once the frame rate is known.

use std::ops::Range;

use backlot_timeline::{Cutscene, FrameRate, Time};

use crate::failure::Failure;
use crate::messages;

#[derive(clap::Args)]
#[group(id = "span", multiple = false)]
pub struct SpanFlags {
    /// Only the moment at this time
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at: Option<String>,
    /// Only from A up to B, cut off at the cutscene's end. Either may be left out
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    range: Option<String>,
}

pub enum Span {
    At(Time),
    Range(Range<Time>),
}

impl SpanFlags {
    /// With neither flag, the whole cutscene.
    pub fn within(&self, cutscene: &Cutscene) -> Result<Span, Failure> {
        let Some(at) = &self.at else {
            let range = cutscene.frame_rate().parse_range(self.range.as_deref().unwrap_or("0.."));
            return Ok(Span::Range(cutscene.trim(range.map_err(|error| Failure::Usage(format!("--range: {error}")))?)));
        };
        let time = time_flag("--at", at, cutscene.frame_rate())?;
        if time < Time::ZERO {
            return Err(Failure::Usage(format!("--at: {at} is before the cutscene's start")));
        }
        if time > cutscene.duration() {
            messages::warning(format!("--at: {at} is after the cutscene's end, at {}s", cutscene.duration().seconds()));
        }
        Ok(Span::At(time))
    }
}

pub fn time_flag(flag: &str, text: &str, rate: FrameRate) -> Result<Time, Failure> {
    rate.parse_time(text).map_err(|error| Failure::Usage(format!("{flag}: {error}")))
}
