//! The studio's state, actions and view models, with no widgets.

pub mod viewport;
