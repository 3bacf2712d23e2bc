//! Who says what and when, the mouths that move with it, and how it is written on the screen.

mod mouth;
mod subtitles;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Cast, Clocks, Cutscene, Time};
pub use mouth::Mouth;
pub use subtitles::SubtitleStyle;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dialogue {
    /// In order of time, those of nested cutscenes included.
    pub lines: Vec<Line>,
    pub mouths: Vec<Mouth>,
    pub style: SubtitleStyle,
}

/// Something said, in one language. It is on the playhead's clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Empty if it has none.
    pub name: String,
    pub at: Time,
    pub end: Time,
    /// As the source has it, and the same in every language. It may be empty.
    pub speaker: String,
    /// The speaker as an index into [`Cutscene::roles`], if it is an actor.
    pub role: Option<usize>,
    /// What subtitles call the speaker. Empty unless the source asks for names.
    pub label: String,
    /// Plain text, never markup. It may be empty, and may hold line ends.
    pub text: String,
    /// The file, which [`Cutscene::sounds`] also has.
    pub voice: Option<String>,
    /// The speaker is not meant to be seen.
    pub off_screen: bool,
    /// Its place among the source's `lines`. An export has none, and nor has a nested cutscene's line.
    #[doc(hidden)]
    #[serde(skip)]
    pub source: Option<usize>,
    /// How open the mouth is, out of 255, [`Line::OPENINGS_A_SECOND`] times a second from `at`.
    #[doc(hidden)]
    pub openings: Arc<[u8]>,
}

impl Line {
    #[doc(hidden)]
    pub const OPENINGS_A_SECOND: f64 = 50.0;

    /// How open the speaker's mouth is when the playhead is at `time`, from 0 to 1.
    pub fn opening(&self, time: Time) -> f32 {
        if !(self.at..self.end).contains(&time) {
            return 0.0;
        }
        let place = (time - self.at).seconds() * Self::OPENINGS_A_SECOND;
        let level = |index: usize| self.openings.get(index).map_or(0.0, |&level| f32::from(level) / 255.0);
        let (before, after) = (level(place as usize), level((place as usize).saturating_add(1)));
        before + (after - before) * place.fract() as f32
    }

    /// Its text as a subtitle shows it, after the speaker's label if there is one.
    pub fn subtitle(&self) -> String {
        if self.label.is_empty() || self.text.is_empty() {
            return self.text.clone();
        }
        format!("{}: {}", self.label, self.text)
    }
}

impl Dialogue {
    pub(crate) fn lines_at(&self, time: Time) -> impl Iterator<Item = &Line> + Clone {
        self.lines[..self.lines.partition_point(|line| line.at <= time)].iter().filter(move |line| time < line.end)
    }

    pub(crate) fn rebase(&mut self, change: &dyn Fn(&str) -> String) {
        let voices = self.lines.iter_mut().filter_map(|line| line.voice.as_mut());
        voices.chain(&mut self.style.fonts).for_each(|file| *file = change(file));
    }

    /// `roles` counts those of nested cutscenes too.
    pub(crate) fn validate(&self, cast: &Cast, roles: usize) -> Result<(), String> {
        let is_valid = |line: &Line| {
            line.at.is_within_limit() && line.end.is_within_limit() && line.role.is_none_or(|role| role < roles)
        };
        if !self.lines.iter().all(is_valid) || !self.lines.is_sorted_by_key(|line| line.at) {
            return Err("the lines are out of range or out of order".into());
        }
        if !self.mouths.iter().all(|mouth| mouth.is_valid(cast)) || !self.style.is_valid() {
            return Err("a mouth or the style of the subtitles is out of range".into());
        }
        Ok(())
    }
}

impl Cutscene {
    /// In order of time.
    pub fn lines(&self) -> &[Line] {
        &self.parts().dialogue.lines
    }

    /// The lines that are being said at `time`, the earliest first.
    pub fn lines_at(&self, time: Time) -> impl Iterator<Item = &Line> + Clone {
        self.parts().dialogue.lines_at(time)
    }

    /// Whether the playhead stands on a hold, where voices stop.
    #[doc(hidden)]
    pub fn is_waiting(&self, clocks: Clocks) -> bool {
        clocks.held > Time::ZERO && self.holds().binary_search_by_key(&clocks.playhead, |hold| hold.at).is_ok()
    }

    /// The source's `[subtitles]`.
    pub fn subtitle_style(&self) -> &SubtitleStyle {
        &self.parts().dialogue.style
    }
}
