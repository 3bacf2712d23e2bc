use std::path::PathBuf;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read the sound {}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    /// Holds the driver's own account, which is seldom of use to a player.
    #[error("no sound device is available")]
    NoDevice(String),
}
