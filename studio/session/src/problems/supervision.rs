//! Has the script supervisor watch the cutscene on another thread, whenever the editing pauses.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use backlot_authoring::{Compilation, Document, Finding, Problem, Screening, Supervisor};
use backlot_timeline::Cutscene;

use crate::{Outcome, Session};

/// How long the document must be left alone, and how often the thread is then looked in on.
const PAUSE: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Supervision {
    /// The latest. They stay until the next are ready, so that the list does not flicker.
    pub warnings: Vec<Problem>,
    /// What is to be watched next, and from when.
    waiting: Option<(Document, Cutscene)>,
    due: Option<Instant>,
    /// It is with the thread while that runs.
    supervisor: Option<Supervisor>,
    watching: Option<Watching>,
}

struct Watching {
    screening: Arc<Screening>,
    thread: JoinHandle<(Supervisor, Vec<Problem>)>,
}

impl Supervision {
    /// Asks for a new look, and adds the last one's warnings to the compiler's problems meanwhile.
    pub fn follow(&mut self, document: &Document, compilation: &mut Compilation) {
        self.watching.iter().for_each(|watching| watching.screening.stop());
        (self.waiting, self.due) = (compilation.cutscene.clone().map(|cutscene| (document.clone(), cutscene)), None);
        let stands = |warning: &Problem| warning.file == document.path() && document.get(&warning.address).is_some();
        self.warnings.retain(|warning| self.waiting.is_some() && stands(warning));
        compilation.problems.extend_from_slice(&self.warnings);
    }
}

impl Drop for Supervision {
    fn drop(&mut self) {
        self.watching.iter().for_each(|watching| watching.screening.stop());
    }
}

impl Session {
    /// Whether the supervisor has yet to report on the cutscene as it is now.
    pub fn is_supervising(&self) -> bool {
        self.supervision.waiting.is_some() || self.supervision.watching.is_some()
    }

    pub(crate) fn attend_to_supervisor(&mut self, now: Instant) -> Option<Instant> {
        if let Some(Watching { screening, thread }) = self.supervision.watching.take_if(|job| job.thread.is_finished())
        {
            let (supervisor, mut warnings) = thread.join().unwrap_or_default();
            self.readdress(&mut warnings);
            self.supervision.supervisor = Some(supervisor);
            if !screening.is_stopped() {
                self.problems.retain(|problem| !self.supervision.warnings.contains(problem));
                self.problems.extend_from_slice(&warnings);
                self.supervision.warnings = warnings;
                self.touch();
            }
        }
        let supervision = &mut self.supervision;
        if supervision.watching.is_some() {
            return Some(now + POLL);
        }
        supervision.waiting.as_ref()?;
        if now < *supervision.due.get_or_insert(now + PAUSE) || !self.desk.is_at_rest() {
            return Some(now + PAUSE);
        }
        let (document, cutscene) = supervision.waiting.take()?;
        let screening = Arc::new(self.compiler.screening(&document, &cutscene));
        let (mut supervisor, shown) = (supervision.supervisor.take().unwrap_or_default(), screening.clone());
        let thread = thread::spawn(move || {
            let warnings = supervisor.watch(&shown);
            (supervisor, warnings)
        });
        supervision.watching = Some(Watching { screening, thread });
        Some(now + POLL)
    }

    pub(crate) fn silence(&mut self, finding: &Finding) -> Outcome {
        self.edit("Silence a warning", |document| Ok(document.silence(finding)?))?;
        let is_other = |problem: &Problem| problem.finding.as_deref() != Some(finding);
        self.problems.retain(is_other);
        self.supervision.warnings.retain(is_other);
        Ok(())
    }
}
