//! Finds the valid name that a wrong one was meant to be.

use crate::Problem;

/// Comparing takes the square of a name's length, so only this much of one counts.
const LONGEST: usize = 80;
const MOST_LISTED: usize = 16;
/// The likeness from which a name counts as a slip of the hand.
const ALIKE: f64 = 0.6;

/// The most alike of `names`, however unlike that is, and its likeness from 0 to 1. The first wins a tie.
pub(crate) fn nearest<S: AsRef<str>>(written: &str, names: impl IntoIterator<Item = S>) -> Option<(S, f64)> {
    let plain = |name: &str| name.chars().take(LONGEST).flat_map(char::to_lowercase).collect::<String>();
    let written = plain(written);
    let scored = names.into_iter().map(|name| {
        let likeness = likeness(&written, &plain(name.as_ref()));
        (name, likeness)
    });
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The nearest name, if `written` looks like a misspelling of it.
pub(crate) fn misspelling_of<S: AsRef<str>>(written: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    nearest(written, names).filter(|(_, likeness)| *likeness >= ALIKE).map(|(name, _)| name)
}

fn likeness(a: &str, b: &str) -> f64 {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let length = long.chars().count().max(1) as f64;
    let by_edits = 1.0 - strsim::osa_distance(a, b) as f64 / length;
    // `walk` for `Walking_A`, or `head` for `mixamorig:Head`, is many edits away but plainly meant.
    let is_part = short.len() >= 3 && long.contains(short);
    if is_part { by_edits.max(ALIKE + 0.2 * short.len() as f64 / long.len() as f64) } else { by_edits }
}

/// An error saying that there is no `what` called `written`, with the nearest of `names`.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, written: &str, names: impl IntoIterator<Item = S>) -> Problem {
    let names: Vec<S> = names.into_iter().collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let problem = Problem::error(format!("unknown {what} `{}`", written.escape_debug()));
    match nearest(written, &names) {
        None => problem.with_help("there are none to choose from"),
        Some((name, likeness)) if likeness >= ALIKE => problem.suggesting(Some(name)),
        Some((name, _)) if names.len() == 1 => problem.with_help(format!("the only one is `{name}`")),
        Some((name, _)) if names.len() > MOST_LISTED => {
            problem.with_help(format!("the nearest of the {} is `{name}`", names.len()))
        }
        Some((name, _)) => problem.with_help(format!("the nearest is `{name}`, out of `{}`", names.join("`, `"))),
    }
}
