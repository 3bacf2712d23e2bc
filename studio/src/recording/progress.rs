//! Telling how far a recording has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;
use crate::messages;

/// Where standard error is not a terminal, it gets a line this often in place of the bar.
const BETWEEN_LINES: Duration = Duration::from_secs(10);

/// Who reads standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    Studio,
    Farm,
}

pub struct Progress {
    bar: ProgressBar,
    audience: Audience,
    last_line: Instant,
}

impl Progress {
    pub fn new(done: i64, all: i64, audience: Audience) -> Result<Self, Failure> {
        let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left")?;
        let bar = ProgressBar::new(all as u64).with_style(style).with_position(done as u64);
        bar.reset_eta();
        Ok(Self { bar, audience, last_line: Instant::now() })
    }

    pub fn advance(&mut self) {
        self.bar.inc(1);
        let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(1));
        // A reader that has gone is no reason to stop: the studio closes the input too.
        _ = messages::results(|out| match self.audience {
            Audience::Nobody => Ok(()),
            Audience::Studio => writeln!(out, "{done}/{all}"),
            Audience::Farm => writeln!(out, "openjd_progress: {:.1}", 100.0 * done as f64 / all as f64),
        });
        let is_unseen = self.bar.is_hidden() && self.audience == Audience::Nobody;
        if is_unseen && done < all && self.last_line.elapsed() > BETWEEN_LINES {
            messages::note(format!("frame {done} of {all}, {:#} left", indicatif::HumanDuration(self.bar.eta())));
            self.last_line = Instant::now();
        }
    }
}
