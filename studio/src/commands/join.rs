//! `backlot join`.

use std::path::PathBuf;

use backlot_capture::Format;

use super::render::refusal;
use crate::failure::Failure;
use crate::messages;

#[derive(clap::Args)]
pub struct Arguments {
    /// In any order [default: the parts that shards of OUT left beside it]
    parts: Vec<PathBuf>,
    /// An .mp4, .mov, .webm or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Delete the parts once the video is whole
    #[arg(long)]
    remove_parts: bool,
}

pub fn run(Arguments { parts, output, remove_parts }: Arguments) -> Result<(), Failure> {
    if !Format::of(&output).map_err(refusal)?.is_video() {
        let reason = "only videos are joined; the shards of a sequence write their frames in place";
        return Err(Failure::Usage(format!("{}: {reason}", output.display())));
    }
    let parts = if parts.is_empty() { backlot_capture::parts_of(&output) } else { parts };
    let frames = backlot_capture::join(&parts, &output)?;
    messages::note(format!("Wrote {}: {frames} frames from {} parts", output.display(), parts.len()));
    for part in parts.iter().filter(|_| remove_parts) {
        std::fs::remove_file(part).map_err(|error| Failure::in_file(part, error))?;
    }
    Ok(())
}
