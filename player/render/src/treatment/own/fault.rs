//! A graphics driver's complaint, in the lines of the user's file.

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::server::GraphicsServer;

use super::assembly::{FIRST_LINE, PREFIXES};
use crate::screen::Screen;

/// Only the first error, since the rest mostly follow from it. `lines` is how many the file has.
pub(super) fn explain(server: &dyn GraphicsServer, error: &FrameworkError, lines: usize) -> String {
    // Fyrox shifts line numbers by an amount that depends on the driver, so a known error measures it.
    let known =
        Screen::program(server, "Backlot line numbers", format!("#line {FIRST_LINE}\nvoid main() {{ nothing; }}\n"));
    let first = known.err().and_then(|error| Some(located(&log(&error))?.0)).unwrap_or(FIRST_LINE);
    let log = log(error);
    let message = match located(&log) {
        Some((line, cause)) => format!("line {}: {cause}", (line + 1).saturating_sub(first).clamp(1, lines.max(1))),
        None => cause(log.lines().next().unwrap_or_default()).into(),
    };
    PREFIXES.iter().fold(message, |message, prefix| message.replace(prefix, ""))
}

fn log(error: &FrameworkError) -> String {
    match error {
        FrameworkError::ShaderCompilationFailed { error_message, .. }
        | FrameworkError::ShaderLinkingFailed { error_message, .. } => error_message.clone(),
        other => other.to_string(),
    }
}

/// Drivers write a place as `0:12(5):`, `0(12) :` or `ERROR: 0:12:`.
fn located(log: &str) -> Option<(usize, &str)> {
    log.lines().filter(|line| line.to_ascii_lowercase().contains("error")).find_map(|line| {
        let mut numbers = line.split(|letter: char| !letter.is_ascii_digit());
        let number = numbers.find(|number| number.parse().is_ok_and(|number: usize| number > FIRST_LINE / 2))?;
        Some((number.parse().ok()?, cause(line.split_once(number)?.1.split_once(':')?.1)))
    })
}

fn cause(text: &str) -> &str {
    text.trim().trim_start_matches("error:").trim()
}
