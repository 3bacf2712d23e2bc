//! `backlot join`.

use std::path::PathBuf;

use backlot_capture::Format;

use crate::failure::Failure;
use crate::{messages, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The parts, in any order [default: those that shards of OUT left beside it]
    #[arg(value_name = "PART")]
    parts: Vec<PathBuf>,
    /// The .mp4, .mov, .webm or .gif to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Delete the parts once the video is whole
    #[arg(long)]
    remove_parts: bool,
}

pub fn run(Arguments { parts, output, remove_parts }: Arguments) -> Result<(), Failure> {
    if !Format::of(&output).map_err(output::refusal)?.is_video() {
        let reason = "only videos are joined; the shards of a sequence write their frames in place";
        return Err(Failure::misnamed(&output, reason));
    }
    let parts = if parts.is_empty() { backlot_capture::parts_of(&output) } else { parts };
    let frames = backlot_capture::join(&parts, &output)?;
    messages::note(format!("Wrote {}: {frames} frames from {} parts", output.display(), parts.len()));
    for part in parts.iter().filter(|_| remove_parts) {
        std::fs::remove_file(part).map_err(|error| Failure::in_file(part, error))?;
    }
    Ok(())
}
