//! Plays a cutscene's sounds in step with the playhead, and mixes them down.
