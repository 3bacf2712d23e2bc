//! The studio's logic, driven as a user would drive it.

mod studio;
mod timeline;
mod viewport;
