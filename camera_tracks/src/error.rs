//! Why a curve, rail or camera was refused.

/// Data that cannot be evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Names the list that needs at least one entry.
    #[error("{0} is empty")]
    Empty(&'static str),
    /// Names the number that is infinite, not a number, or outside its range.
    #[error("{0} is out of range")]
    OutOfRange(&'static str),
    /// Names the list whose times go backwards.
    #[error("{0} are not in order of time")]
    OutOfOrder(&'static str),
}

pub(crate) fn in_range(holds: bool, what: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange(what)) }
}
