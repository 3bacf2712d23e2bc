//! Compiled cutscenes: time, the .cut file and evaluation, with no engine.
