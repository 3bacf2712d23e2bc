//! The `backlot` command.

mod bounce;
mod cache;
mod commands;
mod demo;
mod failure;
mod flags;
mod graphics;
mod messages;
mod output;
mod pack;
mod project;
mod recording;
mod shaders;
mod ui;
mod viewer;
mod watch;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Standard output is for results.
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    match commands::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.print();
            failure.exit_code()
        }
    }
}
