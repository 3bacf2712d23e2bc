//! Cameras and shots from a source file. Whatever is evaluated is evaluated from the export too.

mod aiming;
mod decoding;
mod editing;
mod exchange;
mod exporting;
mod faults;
mod lenses;
mod manual;
mod nesting;
mod problems;
mod rails;
mod rigs;
mod shots;
mod stage;
