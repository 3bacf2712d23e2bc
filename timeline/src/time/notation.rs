//! Times as people write them: seconds, frames and timecodes.

use std::ops::Range;

use crate::{FrameRate, Time};

/// Why some text is not a time, a range or a frame rate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TimeError(String);

impl TimeError {
    pub(crate) fn new(message: String) -> Self {
        Self(message)
    }
}

impl FrameRate {
    /// Reads `2.5s`, `500ms`, `48f`, a timecode such as `00:00:02:12`, or a bare number of seconds.
    /// Letter case and spaces do not matter. A timecode is drop-frame only when it is written with `;`.
    pub fn parse_time(self, text: &str) -> Result<Time, TimeError> {
        let text = text.trim();
        let time = self.parse_any(text)?;
        if !time.is_within_limit() {
            return Err(TimeError(format!("`{text}` is beyond the limit of 24 hours")));
        }
        Ok(time)
    }

    /// Reads `A..B`, which includes A and excludes B. Without A it starts at zero; without B, or with one beyond
    /// it, it ends at [`Time::LIMIT`].
    #[doc(hidden)]
    pub fn parse_range(self, text: &str) -> Result<Range<Time>, TimeError> {
        let Some((start, end)) = text.split_once("..").filter(|_| !text.contains("...")) else {
            return Err(TimeError(format!("`{text}` is not a range such as 1s..2.5s or 0f..48f")));
        };
        let edge = |part: &str, open| if part.trim().is_empty() { Ok(open) } else { self.parse_any(part.trim()) };
        let range = edge(start, Time::ZERO)?..edge(end, Time::LIMIT)?;
        if range.end < range.start {
            return Err(TimeError(format!("the range `{text}` ends before it starts")));
        }
        let limited = |time: Time| time.clamp(-Time::LIMIT, Time::LIMIT);
        Ok(limited(range.start)..limited(range.end))
    }

    /// The frame at `time` as `HH:MM:SS:FF`, counting every frame.
    pub fn timecode(self, time: Time) -> String {
        let frame = self.frame_at(time);
        self.label(frame < 0, frame.abs(), ':')
    }

    /// The frame at `time` as `HH:MM:SS;FF`, which keeps to the clock. Only 29.97 and 59.94 fps have one.
    pub fn drop_frame_timecode(self, time: Time) -> Option<String> {
        let (dropped, frame) = (self.dropped_labels()?, self.frame_at(time));
        let short_minute = self.labels_per_second() * 60 - dropped;
        let ten_minutes = short_minute * 10 + dropped;
        let (tens, rest) = (frame.abs() / ten_minutes, frame.abs() % ten_minutes);
        let short_minutes = tens * 9 + (rest - dropped).max(0) / short_minute;
        Some(self.label(frame < 0, frame.abs() + short_minutes * dropped, ';'))
    }

    fn parse_any(self, text: &str) -> Result<Time, TimeError> {
        if text.contains([':', ';']) { self.parse_timecode(text) } else { self.parse_amount(text) }
    }

    fn parse_amount(self, text: &str) -> Result<Time, TimeError> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = text[number.len()..].to_ascii_lowercase();
        let amount = number.trim_end().parse::<f64>().ok().filter(|amount| amount.is_finite());
        match (amount, unit.as_str()) {
            (Some(seconds), "" | "s") => Ok(Time::from_seconds(seconds)),
            (Some(milliseconds), "ms") => Ok(Time::from_seconds(milliseconds / 1000.0)),
            (Some(frames), "f") if frames.fract() == 0.0 => Ok(self.time_of(frames as i64)),
            (Some(frames), "f") => Ok(Time::from_seconds(frames / self.fps())),
            (None, _) if number.trim_end().replacen(',', ".", 1).parse::<f64>().is_ok_and(f64::is_finite) => {
                Err(TimeError(format!("`{text}` is not a time: write the fraction with a point, not a comma")))
            }
            _ => Err(TimeError(format!("`{text}` is not a time such as \"2.5s\", \"48f\" or \"00:00:02:12\""))),
        }
    }

    fn parse_timecode(self, text: &str) -> Result<Time, TimeError> {
        let refuse = |why: String| Err(TimeError(format!("the timecode `{text}` {why}")));
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let fields: Option<Vec<i64>> =
            digits.split([':', ';']).map(|field| field.trim().parse::<u32>().ok().map(i64::from)).collect();
        let Some(&[hours, minutes, seconds, frames]) = fields.as_deref() else {
            return refuse("must have four whole numbers, HH:MM:SS:FF".into());
        };
        let per_second = self.labels_per_second();
        if minutes >= 60 || seconds >= 60 {
            return refuse("has minutes or seconds above 59".into());
        }
        if frames >= per_second {
            return refuse(format!("names frame {frames}, but at {self} fps they run from 0 to {}", per_second - 1));
        }
        let minutes = hours * 60 + minutes;
        let mut frame = (minutes * 60 + seconds) * per_second + frames;
        if text.contains(';') {
            let Some(dropped) = self.dropped_labels() else {
                return refuse(format!("is drop-frame (`;`), which needs 29.97 or 59.94 fps, not {self}"));
            };
            if minutes % 10 != 0 && seconds == 0 && frames < dropped {
                return refuse(format!("does not exist: in drop-frame this minute starts at frame {dropped}"));
            }
            frame -= dropped * (minutes - minutes / 10);
        }
        Ok(self.time_of(sign * frame))
    }

    fn labels_per_second(self) -> i64 {
        self.numerator().div_ceil(self.denominator()).into()
    }

    /// How many labels drop-frame leaves out at the start of nine minutes in ten.
    fn dropped_labels(self) -> Option<i64> {
        match (self.numerator(), self.denominator()) {
            (30_000, 1001) => Some(2),
            (60_000, 1001) => Some(4),
            _ => None,
        }
    }

    fn label(self, negative: bool, count: i64, separator: char) -> String {
        let (seconds, frames) = (count / self.labels_per_second(), count % self.labels_per_second());
        let sign = if negative { "-" } else { "" };
        format!("{sign}{:02}:{:02}:{:02}{separator}{frames:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}
