//! One module a command.

pub mod bake;
pub mod check;
mod completions;
pub mod contact_sheet;
pub mod eval;
pub mod export;
pub mod first_cut;
pub mod import_camera;
pub mod inspect;
pub mod job;
pub mod join;
pub mod language;
pub mod new;
pub mod otio;
pub mod picture;
pub mod play;
pub mod render;
mod schema;
mod span;
pub mod studio;
pub mod subtitles;
pub mod view;

use crate::cli::Command;
use crate::failure::Failure;

pub fn run(command: Option<Command>) -> Result<(), Failure> {
    match command {
        None => studio::run(Default::default()),
        Some(Command::Studio(arguments)) => studio::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::FirstCut(arguments)) => first_cut::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Eval(arguments)) => eval::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Bake(arguments)) => bake::run(arguments),
        Some(Command::ImportCamera(arguments)) => import_camera::run(arguments),
        Some(Command::Subtitles(arguments)) => subtitles::run(arguments),
        Some(Command::Inspect(arguments)) => inspect::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::View(arguments)) => view::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Schema) => schema::run(),
        Some(Command::Completions { shell }) => completions::run(shell),
        Some(Command::Join(arguments)) => join::run(arguments),
        Some(Command::Job(arguments)) => job::run(arguments),
        Some(Command::ContactSheet(arguments)) => contact_sheet::run(arguments),
        Some(Command::Otio(arguments)) => otio::run(arguments),
    }
}
