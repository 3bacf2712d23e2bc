//! Sets and actors, from source text to evaluated frames.

mod compression;
mod stage;
