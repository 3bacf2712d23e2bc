//! What a panel is to the window: shapes out, pointer events in. Lengths are logical pixels from the panel's top left.

mod controls;
mod drawing;
pub mod icon;
mod layer;
pub mod palette;
mod pointer;
mod rect;
mod scroll;
mod shape;

pub use controls::{BAR_HEIGHT, ROW_HEIGHT, Tool};
pub use drawing::{Drawing, Region};
pub use icon::Icon;
pub use layer::{Field, Layer, View};
pub use palette::Color;
pub use pointer::{Button, Cursor, Modifiers, Motion, Pointer};
pub use rect::Rect;
pub use scroll::Scroll;
pub use shape::{Align, Shape, Style, text_width, wrap};
