//! The keys that say how to read the rest: `format`, `fps` and `duration`.

use backlot_timeline::{FrameRate, Time};

use super::{FORMAT, Kind, Property};
use crate::read::leaf;
use crate::{Address, Problem, Value};

const DURATION: Property =
    Property::new("duration", Kind::Duration, "The cutscene's length, such as `\"8s\"`; at most 24 hours.")
        .above(0.0)
        .required();

pub(super) const PROPERTIES: &[Property] = &[
    Property::new("format", Kind::Integer, "The version of the source format, which is 1.").at_least(1.0).required(),
    Property::new("fps", Kind::FrameRate, "Frames a second, from 1 to 1000: `24`, `29.97` or `\"30000/1001\"`.")
        .required(),
    DURATION,
];

/// Where the file's own values are wrong these hold stand-ins, so that the rest can still be checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    pub frame_rate: FrameRate,
    pub duration: Time,
    pub has_rate: bool,
    pub has_duration: bool,
}

impl Timing {
    pub fn read(top: &Value) -> Self {
        let rate = top.get("fps").and_then(|fps| leaf::frame_rate(fps).ok());
        let frame_rate = rate.unwrap_or_default();
        let duration =
            top.get("duration").and_then(|value| leaf::time(value, &DURATION.kind, DURATION.limits, frame_rate).ok());
        Self {
            frame_rate,
            duration: duration.unwrap_or(Time::from_seconds(10.0)),
            has_rate: rate.is_some(),
            has_duration: duration.is_some(),
        }
    }
}

/// The one problem worth reporting about a file from a later release, whose other keys may mean anything.
pub(crate) fn newer_format(top: &Value) -> Option<Problem> {
    let format = top.get("format")?;
    format.as_number().filter(|number| number.is_finite() && *number > FORMAT.into())?;
    let message =
        format!("this file has format {}, which is newer than this Backlot reads ({FORMAT})", format.describe());
    Some(Problem { address: Address::default().key("format"), ..Problem::error(message).with_help("update Backlot") })
}
