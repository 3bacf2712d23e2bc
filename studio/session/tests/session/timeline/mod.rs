//! The timeline and the curve editor.

mod clips;
mod curves;
mod cutting;
mod desk;
mod dialogue;
mod keys;
mod looking;
mod random;
mod speed;
mod switches;
