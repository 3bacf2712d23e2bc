//! `backlot eval`.

use std::path::PathBuf;

use backlot_authoring::EvalLine;
use backlot_timeline::{Frame, Time, evaluate};

use crate::failure::Failure;
use crate::flags::{LanguageFlag, Span, SpanFlags, time_flag};
use crate::messages;
use crate::project::Project;

#[derive(clap::Args)]
#[command(mut_group("span", |group| group.required(true)))]
pub struct Arguments {
    /// A source (.cut.toml), an export (.cut) or a pack (.zip)
    file: PathBuf,
    #[command(flatten)]
    span: SpanFlags,
    /// The time from one line to the next [default: one frame]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    step: Option<String>,
    /// Include every named node of each actor's model
    #[arg(long)]
    joints: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let cutscene = Project::new(&arguments.file).in_language(arguments.language.tag).cutscene()?;
    let step = arguments.step.map(|step| time_flag("--step", &step, cutscene.frame_rate())).transpose()?;
    if step.is_some_and(|step| step <= Time::ZERO) {
        return Err(Failure::Usage("--step: it must be more than zero".into()));
    }
    let range = match arguments.span.within(&cutscene)? {
        Span::At(time) => time..time + Time::from_ticks(1),
        Span::Range(range) => range,
    };
    if range.is_empty() {
        messages::warning(format!(
            "--range: it holds none of the cutscene, which runs from 0s to {}",
            cutscene.duration()
        ));
    }
    let mut frame = Frame::default();
    messages::results(|out| {
        for step in cutscene.frame_rate().steps(range, step) {
            evaluate(&cutscene, step.start, &mut frame);
            serde_json::to_writer(&mut *out, &EvalLine::new(&cutscene, &frame, step, arguments.joints))?;
            writeln!(out)?;
        }
        Ok(())
    })
}
