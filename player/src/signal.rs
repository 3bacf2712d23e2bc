//! What a player tells the game.

use backlot_timeline::{Event, Hold};

/// One entry in the queue that [`Player::signals`](crate::Player::signals) drains.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    /// The playhead has passed an event, or an essential one was skipped.
    Event(Event),
    /// The playhead has arrived on a hold.
    Hold(Hold),
    /// The game has its camera and its nodes back. It comes once, and nothing follows it.
    Finished(Ending),
}

/// Why a cutscene ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It played to its last frame.
    Completed,
    /// By [`Player::skip`](crate::Player::skip) or the skip button.
    Skipped,
    /// By [`Player::abort`](crate::Player::abort).
    Aborted,
}
