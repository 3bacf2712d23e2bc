//! Reads, checks and compiles cutscene sources.
