//! `backlot first-cut`.

use std::path::PathBuf;

use backlot_authoring::{Document, FirstCut, Marks, Screenplay};
use glam::Vec3;

use crate::failure::Failure;
use crate::{flags, messages, output, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// A screenplay in Fountain, or text with `NAME: line` on each line
    script: PathBuf,
    /// The .cut.toml to write. One that exists is brought up to date, and keeps your edits [default: beside the script]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A level or a piece of scenery; may be repeated
    #[arg(long = "set", value_name = "MODEL")]
    sets: Vec<PathBuf>,
    /// Who plays a speaker of the script; may be repeated
    #[arg(long = "actor", value_name = "NAME=MODEL", value_parser = flags::actor)]
    actors: Vec<(String, PathBuf)>,
    /// A folder of voice files, named as in knight_1.wav or 001.wav
    #[arg(long, value_name = "FOLDER")]
    voices: Option<PathBuf>,
    /// Stage the scene as near to this point as there is room
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    near: Option<Vec3>,
    /// Find the actors a new place, even if they have one
    #[arg(long)]
    new_marks: bool,
    /// The script's language [default: the cutscene's first, or en]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    point.filter(|point| point.is_finite()).ok_or("expected three numbers, such as 4,0,-2.5")
}

pub fn run(
    Arguments { script, output, sets, actors, voices, near, new_marks, language }: Arguments,
) -> Result<(), Failure> {
    let file = output.unwrap_or_else(|| script.with_extension("cut.toml"));
    if project::has_extension(&script, "toml") {
        return Err(Failure::Usage(format!("give the script first, and then -o {}", script.display())));
    }
    output::require_source_name(&file)?;
    let screenplay = Screenplay::open(&script)?;
    let mut document = if file.exists() { Document::open(&file)? } else { FirstCut::blank(&file)? };
    let mut order = FirstCut::default();
    (order.sets, order.cast, order.voices, order.language) = (sets, actors, voices, language);
    order.marks = near.map_or(if new_marks { Marks::Anywhere } else { Marks::Kept }, Marks::Near);
    let report = order.make(&screenplay, &mut document, &mut project::compiler())?;
    document.save().map_err(|error| Failure::in_file(&file, error))?;
    report.notes.iter().for_each(messages::warning);
    messages::note(format!("Wrote {0}: {report}. Open it with: backlot studio {0}", file.display()));
    Ok(())
}
