//! `backlot check`.

use std::path::PathBuf;

use backlot_authoring::{Document, Problem, Supervisor};
use serde::Serialize;

use crate::failure::Failure;
use crate::{messages, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml)
    file: PathBuf,
    /// Print the problems as JSON, on standard output
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if there are warnings, too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Serialize)]
struct Verdict {
    errors: usize,
    warnings: usize,
    problems: Vec<Problem>,
}

pub fn run(Arguments { file, json, deny_warnings }: Arguments) -> Result<(), Failure> {
    project::require_source(&file)?;
    let document = Document::open(&file);
    let problems = match &document {
        Ok(document) => problems_of(document),
        Err(problem) => vec![problem.clone()],
    };
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let verdict = Verdict { errors, warnings: problems.len() - errors, problems };
    if json {
        messages::json(&verdict)?;
    } else if verdict.problems.is_empty() {
        messages::note(format!("{} has no problems", file.display()));
    } else {
        verdict.problems.iter().for_each(|problem| messages::problem(problem, document.as_ref().ok()));
    }
    let is_denied = deny_warnings && verdict.warnings > 0;
    if is_denied && errors == 0 && !json {
        let cause = format!("--deny-warnings allows no warnings, and it has {}", verdict.warnings);
        return Err(Failure::in_file(&file, cause));
    }
    if is_denied || errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// The compiler's, and then the supervisor's if there is a cutscene to watch.
fn problems_of(document: &Document) -> Vec<Problem> {
    let mut compiler = project::compiler();
    let mut compilation = compiler.compile(document);
    if let Some(cutscene) = &compilation.cutscene {
        compilation.problems.extend(crate::shaders::problems(document, cutscene));
        compilation.problems.extend(Supervisor::default().watch(&compiler.screening(document, cutscene)));
    }
    compilation.problems
}
