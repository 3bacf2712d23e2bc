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
    reworded(&log(error), first, lines)
}

/// `first` is the driver's number for the file's first line.
fn reworded(log: &str, first: usize, lines: usize) -> String {
    let message = match located(log) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drivers_complaint_has_the_users_own_line_and_names() {
        for (log, expected) in [
            ("0:100003(12): error: `shown_color' undeclared", "line 4: `shown_color' undeclared"),
            ("0(100003) : error C1008: undefined \"backlotOwn_speed\"", "line 4: error C1008: undefined \"_speed\""),
            ("WARNING: 0:100001: unused\nERROR: 0:100090: 'given_time' : l-value", "line 9: 'time' : l-value"),
            ("error: too many samplers", "too many samplers"),
        ] {
            assert_eq!(reworded(log, FIRST_LINE, 9), expected);
        }
    }
}
