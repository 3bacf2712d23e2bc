//! Physically based drawing of Fyrox scenes.
