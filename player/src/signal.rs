//! What a player tells the game.

use backlot_timeline::{Event, Hold};

/// One entry in the queue that [`Player::signals`](crate::Player::signals) drains.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    Event(Event),
    /// The playhead has arrived on a hold.
    Hold(Hold),
    /// The game has its camera and its nodes back. It comes once, and nothing follows it.
    Finished(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    Completed,
    Skipped,
    Aborted,
}
