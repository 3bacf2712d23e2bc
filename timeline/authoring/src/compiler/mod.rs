//! From a document to a cutscene.

pub(crate) mod library;
pub(crate) mod recordings;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::Model;
use backlot_timeline::Cutscene;
use backlot_timeline::compiled::Parts;

use self::library::Library;
use crate::read::{Context, Log, MOST_PROBLEMS, Memos, drop_follow_ons, validate};
use crate::schema::{Timing, newer_format};
use crate::{Document, Problem, paths, tracks};

/// Turns documents into cutscenes.
///
/// Keep one for as long as a document is being edited: it holds the models, and recompiles only the tracks that changed.
#[derive(Default)]
pub struct Compiler {
    library: Library,
    memos: Memos,
}

/// What came of compiling a document.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// `None` when any problem is an error.
    pub cutscene: Option<Cutscene>,
    /// Errors and warnings, in the order of the file.
    pub problems: Vec<Problem>,
    /// The absolute path of every file that was read or looked for, the document's own first.
    pub files: Vec<PathBuf>,
}

impl Compiler {
    /// Reads the files that the document names, and compiles it in each of its languages. Every problem is reported in
    /// one go.
    pub fn compile(&mut self, document: &Document) -> Compilation {
        compile(document, &mut self.library, &mut self.memos)
    }

    /// As [`compile`](Self::compile), but only in [the document's language](Document::language), for an editor.
    #[doc(hidden)]
    pub fn compile_one_language(&mut self, document: &Document) -> Compilation {
        compile_in(document, &[document.language()], &mut self.library, &mut self.memos)
    }

    /// The model at `path`, which is read once. The error is a message that names the file.
    #[doc(hidden)]
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<Arc<Model>, String> {
        self.library.model(path.as_ref())
    }

    /// The model at `path`, if it has been read.
    #[doc(hidden)]
    pub fn loaded_model(&self, path: impl AsRef<Path>) -> Option<Arc<Model>> {
        self.library.loaded_model(path.as_ref())
    }

    /// Reads models with `load` instead of [`backlot_assets::load`], as for formats that need an engine.
    pub fn set_loader<E: Display>(&mut self, load: impl Fn(&Path) -> Result<Model, E> + Send + Sync + 'static) {
        self.library.model_loader = Some(Box::new(move |path| load(path).map_err(|error| error.to_string())));
        self.library.clear();
        self.memos = Memos::default();
    }

    /// Says that a file, or anything under a folder, has changed on disk, appeared or gone, so that it is read again.
    pub fn forget(&mut self, path: impl AsRef<Path>) {
        let path = paths::real(path.as_ref());
        self.library.forget(&path);
        self.memos.forget(&path);
    }
}

impl Compilation {
    pub(crate) fn failed(problem: Problem, file: &Path) -> Self {
        Self { cutscene: None, problems: vec![problem], files: vec![paths::real(file)] }
    }
}

pub(crate) fn compile(document: &Document, library: &mut Library, memos: &mut Memos) -> Compilation {
    let mut languages = document.languages();
    languages.truncate(Cutscene::MOST_LANGUAGES);
    compile_in(document, if languages.is_empty() { &[""] } else { &languages }, library, memos)
}

/// The languages share the memos, so a track that is the same in all is compiled, and held, once.
fn compile_in(document: &Document, languages: &[&str], library: &mut Library, memos: &mut Memos) -> Compilation {
    if let Some(mut problem) = newer_format(document.root()) {
        document.locate(&mut problem);
        return Compilation::failed(problem, document.path());
    }
    let (mut versions, mut problems, mut files) =
        (Vec::new(), Vec::<Problem>::new(), vec![paths::real(document.path())]);
    for language in languages {
        let (parts, log) = compile_version(document, language, library, memos);
        // What was said of a place in one language is not said again for the next.
        let told: HashSet<_> = problems.iter().map(|problem| (problem.address.clone(), problem.severity)).collect();
        for mut problem in log.problems {
            if !told.contains(&(problem.address.clone(), problem.severity)) {
                if !versions.is_empty() && !problem.message.contains(&format!("`{language}`")) {
                    problem.message = format!("in `{language}`, {}", problem.message);
                }
                problems.push(problem);
            }
        }
        files.extend(log.files);
        versions.push(parts);
    }
    let mut versions = versions.into_iter().map(Cutscene::from_parts);
    let first = (!problems.iter().any(Problem::is_error)).then(|| versions.next()).flatten();
    let cutscene = first.map(|first| first.with_translations(versions.collect()));
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.as_os_str().to_owned()));
    Compilation { cutscene, problems: in_reading_order(problems, document), files }
}

fn compile_version(document: &Document, language: &str, library: &mut Library, memos: &mut Memos) -> (Parts, Log) {
    let mut document = document.clone();
    document.set_language(language);
    let (document, adrift) = document.resolved_with_problems();
    let timing = Timing::read(document.root());
    let (parts, mut log) = Context::run(&document, timing, library, memos, |top| {
        validate(top);
        tracks::compile(top)
    });
    drop_follow_ons(&mut log.problems, &document);
    if !timing.has_rate || !timing.has_duration || !adrift.is_empty() {
        // Most warnings are about when things happen, which is now a guess.
        log.problems.retain(Problem::is_error);
    }
    log.problems.extend(adrift);
    (parts, log)
}

/// Drops repeats, keeps errors before warnings if there are too many, and finds each one's place in the text.
fn in_reading_order(mut problems: Vec<Problem>, document: &Document) -> Vec<Problem> {
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert((problem.address.clone(), problem.message.clone())));
    let too_many = problems.len() > MOST_PROBLEMS;
    problems.sort_by_key(|problem| !problem.is_error());
    problems.truncate(MOST_PROBLEMS);
    problems.iter_mut().for_each(|problem| document.locate(problem));
    problems.sort_by_key(|problem| problem.span.start);
    if too_many {
        let mut notice = Problem::warning(format!("only the first {MOST_PROBLEMS} problems are listed"));
        document.locate(&mut notice);
        problems.push(notice);
    }
    problems
}
