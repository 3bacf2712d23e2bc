//! The script supervisor: plays a compiled cutscene with no renderer, and notes what an audience would catch.

mod collision;
mod concern;
pub(crate) mod cuts;
mod feet;
mod motion;
mod notebook;
mod pops;
mod settings;
pub(crate) mod shape;
mod shoot;
mod sight;
pub(crate) mod stage;
pub(crate) mod subtitles;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use backlot_assets::Model;
use backlot_timeline::{Cutscene, Line};

pub use self::concern::{Concern, Finding};
use self::notebook::{Note, Notebook};
use self::settings::Settings;
pub(crate) use self::settings::{PROPERTIES, validate};
use self::shape::{Figure, Shapes};
use self::shoot::Shoot;
use crate::read::MOST_PROBLEMS;
use crate::{Compilation, Compiler, Document, Problem};

/// Nearly two hours at 30 frames a second.
const MOST_FRAMES: i64 = 200_000;

/// Keep one for as long as a document is being edited: it holds the models' triangles, arranged for rays.
#[derive(Default)]
#[doc(hidden)]
pub struct Supervisor {
    shapes: Shapes,
}

/// A cutscene with its source and its models, which can be watched on any thread.
#[doc(hidden)]
pub struct Screening {
    document: Document,
    cutscene: Cutscene,
    /// One for each role.
    models: Vec<Arc<Model>>,
    is_stopped: AtomicBool,
}

impl Compiler {
    /// As [`compile`](Self::compile), and then plays the cutscene to find what an audience would catch, such as a hidden
    /// speaker or a camera in a wall. Those warnings come last, in order of time, and have a [`Problem::finding`].
    pub fn check(&mut self, document: &Document) -> Compilation {
        let mut compilation = self.compile(document);
        if let Some(cutscene) = &compilation.cutscene {
            compilation.problems.extend(Supervisor::default().watch(&self.screening(document, cutscene)));
        }
        compilation
    }

    /// `cutscene` is what `document` compiled to.
    #[doc(hidden)]
    pub fn screening(&mut self, document: &Document, cutscene: &Cutscene) -> Screening {
        let models = cutscene.roles().iter().map(|role| self.model(document.folder().join(role.model())));
        let models = models.map(Result::unwrap_or_default).collect();
        Screening { document: document.clone(), cutscene: cutscene.clone(), models, is_stopped: false.into() }
    }
}

impl Screening {
    /// Makes [`Supervisor::watch`] return soon, with warnings that are incomplete.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn figures(&self, shapes: &mut Shapes) -> Vec<Figure> {
        shapes.figures(&self.document, self.cutscene.roles(), &self.models)
    }
}

impl Supervisor {
    /// The warnings that the file does not silence, language by language and in order of time. Each has a
    /// [`Problem::finding`]. A fault that several languages share is given once, for the first.
    pub fn watch(&mut self, screening: &Screening) -> Vec<Problem> {
        let (document, figures) = (&screening.document, screening.figures(&mut self.shapes));
        let first = &screening.cutscene;
        let (mut problems, mut known, mut timings) = (Vec::new(), HashSet::new(), Vec::new());
        // An editor compiles one language, and that one's version then answers for what the others lack.
        let uncompiled: Vec<_> =
            document.languages().into_iter().filter(|own| first.languages().all(|other| other != *own)).collect();
        for cutscene in first.versions() {
            let mut document = document.clone();
            document.set_language(cutscene.language());
            let document = &document.resolved();
            let settings = Settings::read(document, cutscene);
            let shoot = Shoot::new(document, cutscene, &figures, &settings);
            let mut notebook = Notebook::default();
            subtitles::check(&shoot, &mut notebook);
            subtitles::check_languages(&shoot, &[&[cutscene.language()], &uncompiled[..]].concat(), &mut notebook);
            // Only the timing of its lines sets one language's picture apart from another's.
            let timing: Vec<_> = cutscene.lines().iter().map(|&Line { at, end, .. }| (at, end)).collect();
            if !timings.contains(&timing) {
                watch_picture(&shoot, &mut notebook, &screening.is_stopped);
                timings.push(timing);
            }
            let mut notes = settings.unsilenced(notebook.into_notes(), cutscene);
            notes.retain(|note| !known.contains(&note.topic));
            notes.sort_by_key(|note| note.frames.start);
            known.extend(notes.iter().map(|note| note.topic).filter(|topic| !topic.concern.is_about_wording()));
            let language =
                Some(cutscene.language()).filter(|own| document.languages().first().is_some_and(|first| first != own));
            problems.extend(notes.into_iter().map(|note: Note| note.into_problem(&shoot, language)));
        }
        if problems.len() > MOST_PROBLEMS {
            problems.truncate(MOST_PROBLEMS);
            problems.push(Problem::warning(format!("only the supervisor's first {MOST_PROBLEMS} warnings are listed")));
        }
        if first.frame_rate().frame_at(first.duration()) > MOST_FRAMES {
            problems.push(Problem::warning(format!("the supervisor watched only the first {MOST_FRAMES} frames")));
        }
        problems.iter_mut().for_each(|problem| document.locate(problem));
        problems
    }
}

fn watch_picture(shoot: &Shoot, notebook: &mut Notebook, is_stopped: &AtomicBool) {
    let (mut collisions, mut sights) = (collision::Watch::default(), sight::Watch::new(shoot));
    let (mut moves, mut feet) = (motion::Watch::default(), feet::Watch::new(shoot));
    let mut before = None;
    for frame in 0..shoot.frames {
        if is_stopped.load(Ordering::Relaxed) {
            return;
        }
        let stage = shoot.stage(shoot.time_of(frame));
        let last = before.as_ref().filter(|_| !shoot.cuts_to(frame) && !shoot.passes_portal(frame));
        collisions.frame(shoot, frame, last, &stage, notebook);
        sights.frame(shoot, frame, &stage, notebook);
        moves.frame(shoot, &stage, last.is_none());
        feet.frame(shoot, frame, last, &stage, notebook);
        before = Some(stage);
    }
    sights.finish(shoot, notebook);
    moves.finish(shoot, notebook);
    feet.finish(shoot, notebook);
    cuts::check(shoot, notebook);
    pops::check(shoot, notebook);
}
