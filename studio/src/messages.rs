//! What commands print: results on standard output, everything else on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use backlot_authoring::{Document, Problem};
use serde::Serialize;

use crate::failure::Failure;

pub fn error(message: impl Display) {
    say(Group::with_title(Level::ERROR.primary_title(message.to_string())));
}

pub fn warning(message: impl Display) {
    say(Group::with_title(Level::WARNING.primary_title(message.to_string())));
}

pub fn model_warnings(model: &Path, warnings: &[String]) {
    warnings.iter().for_each(|text| warning(format!("{}: {text}", model.display())));
}

pub fn note(message: impl Display) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn wrote(file: &Path) {
    note(format!("Wrote {}", file.display()));
}

/// One line with all of it, for scripts and editors, then the place in the text.
pub fn problem(problem: &Problem, document: Option<&Document>) {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(problem.to_string()));
    let text = document.filter(|document| document.path() == problem.file).map(Document::text);
    if let Some((text, marked)) = text.and_then(|text| Some((text, text.get(problem.span.clone())?.lines().next()?))) {
        let first_line = problem.span.start..problem.span.start + marked.len();
        group = group.element(Snippet::source(text).annotation(AnnotationKind::Primary.span(first_line)));
    }
    say(group);
}

fn say(group: Group) {
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

/// Writes results. A reader that has seen enough, such as `head`, is no failure.
pub fn results(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::input(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn json(result: &impl Serialize) -> Result<(), Failure> {
    results(|out| serde_json::to_writer_pretty(&mut *out, result).map_err(io::Error::from).and_then(|()| writeln!(out)))
}

pub fn result(result: &(impl Serialize + Display), as_json: bool) -> Result<(), Failure> {
    if as_json { json(result) } else { results(|out| writeln!(out, "{}", result.to_string().trim_end())) }
}
