//! `backlot check`.

use std::path::PathBuf;

use backlot_authoring::{Compilation, Document, Problem};
use serde::Serialize;

use crate::failure::Failure;
use crate::{messages, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cut.toml
    file: PathBuf,
    /// Print the problems as JSON, on standard output
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    errors: usize,
    warnings: usize,
    problems: Vec<Problem>,
}

pub fn run(Arguments { file, json }: Arguments) -> Result<(), Failure> {
    project::require_source(&file)?;
    let document = Document::open(&file);
    let problems = match &document {
        Ok(document) => {
            let Compilation { cutscene, mut problems, .. } = project::compiler().compile(document);
            problems.extend(cutscene.iter().flat_map(|cutscene| crate::shaders::problems(document, cutscene)));
            problems
        }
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
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}
