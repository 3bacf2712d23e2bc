//! The system's default sound device.

use kira::{AudioManager, AudioManagerSettings};

use crate::playback::Playback;

/// Why [`Speakers::open`](crate::Speakers::open) failed. The driver's own account is seldom of use to whoever is playing,
/// so only `Debug` shows it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no sound device is available")]
pub struct NoDevice(String);

pub(crate) fn open(playback: Playback) -> Result<AudioManager, NoDevice> {
    #[cfg(target_os = "linux")]
    alsa::ignore_messages();
    let mut mixer = AudioManager::new(AudioManagerSettings::default()).map_err(|error| NoDevice(format!("{error}")))?;
    mixer.play(playback).map_err(|error| NoDevice(error.to_string()))?;
    Ok(mixer)
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod alsa {
    use std::ffi::{c_char, c_int};
    use std::sync::Once;

    /// File, line, function, error and format. C's type is variadic, which stable Rust cannot define.
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: Handler) -> c_int;
    }

    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

    /// Stops ALSA from printing a dozen lines on standard error whenever a device is missing, for the whole process.
    pub(super) fn ignore_messages() {
        static ONCE: Once = Once::new();
        // SAFETY: the handler reads no argument, and in Linux's C conventions the caller removes them.
        ONCE.call_once(|| unsafe {
            snd_lib_error_set_handler(ignore);
        });
    }
}
