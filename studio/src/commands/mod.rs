//! The command line, with one module a command.

mod bake;
mod check;
mod completions;
mod contact_sheet;
mod eval;
mod export;
mod first_cut;
mod import_camera;
mod inspect;
mod job;
mod join;
mod new;
mod otio;
mod play;
mod render;
mod schema;
mod studio;
mod subtitles;
mod view;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

const TIMES: &str = "A time is 2.5s, 48f, a timecode such as 00:00:02:12, or a number of seconds.\n\
                     A range A..B includes A and excludes B.";
const STATUS: &str = "Results go to standard output, and messages to standard error.\n\
                      The exit status is 0 for success, 1 for a problem in the input and 2 for wrong usage.";

/// A cutscene studio for Fyrox games. With no command, it opens the studio on the demo.
#[derive(Parser)]
#[command(name = "backlot", version, after_help = STATUS)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the studio
    Studio(studio::Arguments),
    /// Write a cutscene that already renders a lit, framed picture
    New(new::Arguments),
    /// Turn a screenplay into a staged and edited cutscene, or bring one up to date
    FirstCut(first_cut::Arguments),
    /// Report every problem in a source and its files, and watch it as a script supervisor would
    Check(check::Arguments),
    /// Say what is inside a cutscene or a model
    Inspect(inspect::Arguments),
    /// Print evaluated frames as JSON Lines
    #[command(after_help = TIMES)]
    Eval(eval::Arguments),
    /// Play in a window, through the game's player
    #[command(after_help = play::KEYS)]
    Play(play::Arguments),
    /// Look at a model, in a window or as one still
    #[command(after_help = crate::viewer::window::HELP)]
    View(view::Arguments),
    /// Add a model's cameras to a source, as editable keys
    #[command(after_help = TIMES)]
    ImportCamera(import_camera::Arguments),
    /// Write the lines as SRT or WebVTT, or read such a file into a source
    Subtitles(subtitles::Arguments),
    /// Compute the bounce light into the cache; `render`, `play` and `export` do so by themselves
    Bake(bake::Arguments),
    /// Write the file that a game plays, or the camera or an actor as glTF
    Export(export::Arguments),
    /// Record a video, pictures or the sound; needs no display
    #[command(after_help = TIMES)]
    Render(render::Arguments),
    /// Draw the middle frame of each shot on one sheet
    ContactSheet(contact_sheet::Arguments),
    /// Write the edit as OpenTimelineIO, with a movie for each shot
    Otio(otio::Arguments),
    /// Write an Open Job Description template, with which a render farm records in shards
    #[command(after_help = TIMES)]
    Job(job::Arguments),
    /// Make one video of the parts that `render --shard` wrote
    Join(join::Arguments),
    /// Print a JSON Schema of the source format, for an editor's completion
    Schema,
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub fn run(self) -> Result<(), Failure> {
        match self.command.unwrap_or_else(|| Command::Studio(Default::default())) {
            Command::Studio(arguments) => studio::run(arguments),
            Command::New(arguments) => new::run(arguments),
            Command::FirstCut(arguments) => first_cut::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Inspect(arguments) => inspect::run(arguments),
            Command::Eval(arguments) => eval::run(arguments),
            Command::Play(arguments) => play::run(arguments),
            Command::View(arguments) => view::run(arguments),
            Command::ImportCamera(arguments) => import_camera::run(arguments),
            Command::Subtitles(arguments) => subtitles::run(arguments),
            Command::Bake(arguments) => bake::run(arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Render(arguments) => render::run(arguments),
            Command::ContactSheet(arguments) => contact_sheet::run(arguments),
            Command::Otio(arguments) => otio::run(arguments),
            Command::Job(arguments) => job::run(arguments),
            Command::Join(arguments) => join::run(arguments),
            Command::Schema => schema::run(),
            Command::Completions { shell } => completions::run(shell),
        }
    }
}
