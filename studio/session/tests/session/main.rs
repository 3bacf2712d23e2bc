//! The studio's logic, driven as a user would drive it.

mod timeline;
mod viewport;
