//! Sources from text to export. Cameras and acting have test programs of their own.

mod air;
mod anchoring;
mod captioning;
mod editing;
mod evaluating;
mod exporting;
mod first_cut;
mod gameplay;
mod lighting;
mod manual;
mod problems;
mod recompiling;
mod saving;
mod shared;
mod speaking;
mod stage;
mod starting;
mod supervising;
