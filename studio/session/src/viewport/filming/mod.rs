//! Making camera moves: rails laid from the view, and takes that are flown.

pub(super) mod flight;
pub(super) mod laying;
pub(super) mod pilot;
pub(super) mod rails;
