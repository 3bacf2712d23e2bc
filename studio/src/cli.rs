//! The command line.

use clap::{Parser, Subcommand};

use crate::commands::{bake, check, eval, export, import_camera, inspect, new, play, render, studio, view};
use crate::commands::{contact_sheet, job, join, otio};

const TIMES: &str = "A time is 2.5s, 48f, a timecode such as 00:00:02:12, or a number of seconds. \
                     A range A..B includes A and excludes B.";

/// A cutscene studio for Fyrox games. With no command, it opens the studio on the demo.
#[derive(Parser)]
#[command(name = "backlot", version, after_help = TIMES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the studio
    Studio(studio::Arguments),
    /// Write a cutscene that already renders a lit, framed picture
    New(new::Arguments),
    /// Turn a screenplay into a staged and edited cutscene, or bring one up to date
    FirstCut(crate::commands::first_cut::Arguments),
    /// Report every problem in a source and its files, and watch it as a script supervisor would
    Check(check::Arguments),
    /// Print evaluated frames as JSON Lines
    #[command(after_help = TIMES)]
    Eval(eval::Arguments),
    /// Write the file that a game plays, or the camera or an actor as glTF
    Export(export::Arguments),
    /// Compute the bounce light into the cache; `render` and `export` do so by themselves
    Bake(bake::Arguments),
    /// Add a model's cameras to a source, as editable keys
    ImportCamera(import_camera::Arguments),
    /// Write the lines as SRT or WebVTT, or read such a file into a source
    Subtitles(crate::commands::subtitles::Arguments),
    /// Say what is inside a cutscene or a model
    Inspect(inspect::Arguments),
    /// Play in a window, through the game's player
    #[command(after_help = play::KEYS)]
    Play(play::Arguments),
    /// Look at a model, in a window or as one still
    #[command(after_help = crate::viewer::window::HELP)]
    View(view::Arguments),
    /// Record a video, pictures or the sound; needs no display
    #[command(after_help = TIMES)]
    Render(render::Arguments),
    /// Print a JSON Schema of the source format, for an editor's completion
    Schema,
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Make one video of the parts that `render --shard` wrote
    Join(join::Arguments),
    /// Write an Open Job Description template, with which a render farm records in shards
    #[command(after_help = TIMES)]
    Job(job::Arguments),
    /// Draw the middle frame of each shot on one sheet
    ContactSheet(contact_sheet::Arguments),
    /// Write the edit as OpenTimelineIO, with a movie for each shot
    Otio(otio::Arguments),
}
