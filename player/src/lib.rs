//! Plays Backlot cutscenes in a Fyrox scene.
