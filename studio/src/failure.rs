//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::messages;

#[derive(Debug)]
pub enum Failure {
    /// A problem in a file, or with the machine.
    Input(String),
    /// A flag's value that could be judged only once the file was open.
    Usage(String),
    /// Problems in the input that have been printed already.
    Reported,
    Interrupted,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    pub fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", file.display()))
    }

    /// For a file on the command line that cannot serve, whatever is in it.
    pub fn misnamed(file: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("{}: {cause}", file.display()))
    }

    pub fn print(&self) {
        if let Self::Input(message) | Self::Usage(message) = self {
            message.lines().for_each(messages::error);
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Input(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => 130,
        })
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}
