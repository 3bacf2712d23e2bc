//! Times as the designer has chosen to read them, and the ruler's divisions.

use backlot_timeline::{FrameRate, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeUnit {
    #[default]
    Seconds,
    Frames,
    Timecode,
}

/// A line on the ruler.
pub(crate) struct Division {
    pub at: Time,
    /// Only the major ones have one.
    pub label: Option<String>,
}

impl TimeUnit {
    /// In a notation that the source format reads.
    pub fn format(self, time: Time, rate: FrameRate) -> String {
        match self {
            Self::Seconds => format!("{:.2}s", time.seconds()),
            Self::Frames => format!("{}f", rate.frame_at(time)),
            Self::Timecode => rate.timecode(time),
        }
    }

    /// Reads any notation. A bare number counts frames, unless seconds are shown.
    pub fn parse(self, text: &str, rate: FrameRate) -> Result<Time, String> {
        let text = text.trim();
        let is_frames = self != Self::Seconds && text.parse::<f64>().is_ok();
        rate.parse_time(&format!("{text}{}", if is_frames { "f" } else { "" })).map_err(|error| error.to_string())
    }

    /// The divisions from `start` to `end`, with labels far enough apart to read.
    pub(crate) fn divisions(self, start: Time, end: Time, pixels_a_second: f64, rate: FrameRate) -> Vec<Division> {
        let least = if self == Self::Timecode { 96.0 } else { 64.0 } / pixels_a_second;
        let in_seconds = self == Self::Seconds && least > 2.0 / rate.fps();
        // Steps count hundredths of a second, or frames.
        let (second, per_second) = if in_seconds { (100, 100.0) } else { (rate.fps().round() as i64, rate.fps()) };
        let fractions = (1..second).filter(|step| second % step == 0 && (!in_seconds || ![4, 25].contains(step)));
        let wholes = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600].map(|seconds| seconds * second);
        let steps: Vec<_> = fractions.chain(wholes).collect();
        let major = steps.iter().copied().find(|&step| step as f64 >= least * per_second).unwrap_or(86_400 * second);
        let is_legible = |step: &i64| major % step == 0 && *step as f64 / per_second * pixels_a_second >= 8.0;
        let minor = steps.iter().copied().find(is_legible).unwrap_or(major);

        let index = |time: Time| (time.seconds() * per_second / minor as f64).floor() as i64;
        let division = |count: i64| {
            let at = if in_seconds { Time::from_seconds(count as f64 / per_second) } else { rate.time_of(count) };
            let label = || match self {
                Self::Seconds => at.to_string(),
                Self::Frames => count.to_string(),
                Self::Timecode => rate.timecode(at),
            };
            Division { at, label: (count % major == 0).then(label) }
        };
        (index(start) - major / minor..=index(end)).map(|index| division(index * minor)).collect()
    }
}
