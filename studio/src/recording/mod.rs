//! From a cutscene to frames in a recorder: what `render`, `otio` and `contact-sheet` share.

mod burn_in;
mod flags;
mod interrupt;
mod progress;
mod slate;
mod stage;
mod stopwatch;
mod take;

pub use flags::{Flags, PictureFlags, Subtitles};
pub use interrupt::Interrupt;
pub use progress::{Audience, Progress};
pub use slate::{Slate, timecode};
pub use stage::Stage;
pub use stopwatch::Stopwatch;
pub use take::Take;
