//! `backlot job`: a template of the Open Job Description, revision 2023-09.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use backlot_assets::real_path;
use backlot_capture::Recorder;
use clap::parser::ValueSource;
use clap::{Args, Command, CommandFactory};
use serde_json::{Value, json};

use super::Cli;
use super::render::Order;
use crate::failure::Failure;
use crate::project::folder_of;
use crate::{messages, output};

/// Seconds that a cancelled task has to close its recording.
const GRACE: u32 = 30;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    order: Order,
    /// The template to write, as JSON
    #[arg(long, value_name = "JOB.json")]
    template: PathBuf,
    /// How many tasks share the frames
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1024))]
    shards: u32,
}

pub fn run(Arguments { order, template, shards }: Arguments) -> Result<(), Failure> {
    let (take, frames, format) = order.open()?;
    let (shards, mut settings) = (i64::from(shards).min(frames.end - frames.start), take.settings(frames));
    settings.shard = format!("1/{shards}").parse().ok();
    Recorder::check(&order.output, &settings).map_err(output::refusal)?;
    if real_path(&order.output) == real_path(&template) {
        return Err(Failure::Usage("--template: that is the name of the recording".into()));
    }
    output::require_apart(&template, take.files())?;

    let mut render =
        ["render", "{{Param.Cutscene}}", "--output={{Param.Output}}", "--openjd"].map(String::from).to_vec();
    render.push(format!("--shard={{{{Task.Param.Shard}}}}/{shards}"));
    render.extend(flags_given()?);
    let mut steps = vec![json!({
        "name": "Render",
        "parameterSpace": {
            "taskParameterDefinitions": [{ "name": "Shard", "type": "INT", "range": format!("1-{shards}") }],
        },
        "script": script(json!(render)),
    })];
    if format.is_video() {
        // Named one by one, so that the parts of an earlier job in the same folder do no harm.
        let part = |number| {
            format!("{{{{Param.Output}}}}.part-{number:0digits$}-of-{shards}.mkv", digits = shards.to_string().len())
        };
        let join = ["join", "--output={{Param.Output}}", "--remove-parts"].map(String::from).into_iter();
        let join: Vec<_> = join.chain((1..=shards).map(part)).collect();
        steps.push(
            json!({ "name": "Join", "dependencies": [{ "dependsOn": "Render" }], "script": script(json!(join)) }),
        );
    }
    let folder = real_path(&std::path::absolute(&template)?).with_file_name("");
    let name = order.output.file_name().unwrap_or_default().to_string_lossy();
    let name: String =
        name.chars().filter(|letter| !letter.is_control() && !"{}".contains(*letter)).take(100).collect();
    let job = json!({
        "specificationVersion": "jobtemplate-2023-09",
        "name": format!("Backlot: {name}"),
        "parameterDefinitions": [
            { "name": "Backlot", "type": "STRING", "default": text_of(&std::env::current_exe()?)? },
            path_parameter("Cutscene", &order.file, &folder, "IN")?,
            path_parameter("Output", &order.output, &folder, "OUT")?,
        ],
        "steps": steps,
    });
    output::write(&template, format!("{job:#}\n"))?;
    messages::wrote(&template);
    Ok(())
}

/// A farm passes each argument as it is, through no shell.
fn script(arguments: Value) -> Value {
    let cancelation = json!({ "mode": "NOTIFY_THEN_TERMINATE", "notifyPeriodInSeconds": GRACE });
    json!({ "actions": { "onRun": { "command": "{{Param.Backlot}}", "args": arguments, "cancelation": cancelation } } })
}

/// A `PATH`, which a farm maps between machines, may default only to something within the template's folder.
fn path_parameter(name: &str, file: &Path, template_folder: &Path, flow: &str) -> Result<Value, Failure> {
    let file = std::path::absolute(file)?;
    let file = real_path(folder_of(&file)).join(file.file_name().unwrap_or_default());
    Ok(match file.strip_prefix(template_folder) {
        Ok(within) => {
            json!({ "name": name, "type": "PATH", "objectType": "FILE", "dataFlow": flow, "default": text_of(within)? })
        }
        Err(_) => json!({ "name": name, "type": "STRING", "default": text_of(&file)? }),
    })
}

fn text_of(path: &Path) -> Result<&str, Failure> {
    path.to_str().ok_or_else(|| Failure::in_file(path, "the path is not valid Unicode"))
}

/// Those of `render`'s flags that this command was given, so that none can be forgotten here.
fn flags_given() -> Result<Vec<String>, Failure> {
    let (matches, mut flags) = (Cli::command().get_matches(), Vec::new());
    let Some((_, given)) = matches.subcommand() else { return Ok(flags) };
    for flag in Order::augment_args(Command::new("render")).get_arguments() {
        let (id, name) = (flag.get_id().as_str(), flag.get_long().filter(|&name| name != "output"));
        if let (Some(name), Some(ValueSource::CommandLine)) = (name, given.value_source(id)) {
            let spelt = |value: &OsStr| match flag.get_action().takes_values() {
                true => format!("--{name}={}", value.display()),
                false => format!("--{name}"),
            };
            flags.extend(given.get_raw(id).into_iter().flatten().map(spelt));
        }
    }
    match flags.iter().find(|flag| flag.contains("{{")) {
        Some(flag) => Err(Failure::Usage(format!("{flag}: a farm would take `{{{{` for the start of a parameter"))),
        None => Ok(flags),
    }
}
