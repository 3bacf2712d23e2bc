//! Panels in a window. Only `studio` and `viewport` know of a session; the rest shows any list of layers.

mod canvas;
mod field;
mod fonts;
mod input;
mod interface;
mod mesh;
mod monitor;
mod painter;
mod pictures;
pub mod studio;
mod viewport;

pub use input::Input;
pub use interface::Interface;
pub use monitor::{Monitor, Request};
pub use pictures::Pictures;
