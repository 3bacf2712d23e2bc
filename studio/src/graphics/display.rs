//! Finding a display to draw on, or starting a private one.

use std::ffi::OsStr;

use fyrox::event_loop::EventLoop;

use crate::cache;
use crate::failure::Failure;

/// Lives as long as anything draws. Dropping it ends a private X server.
pub struct Display {
    #[cfg(target_os = "linux")]
    _private: Option<super::xvfb::Xvfb>,
}

impl Display {
    /// The user's own, for a window that they are to see.
    pub fn visible() -> Result<Self, Failure> {
        #[cfg(target_os = "linux")]
        if !answers(Sockets::AbstractToo) {
            return Err(Failure::input(
                "there is no display to open a window on (see DISPLAY or WAYLAND_DISPLAY). `backlot render` needs none",
            ));
        }
        keep_shaders_in_our_cache();
        Ok(Self {
            #[cfg(target_os = "linux")]
            _private: None,
        })
    }

    /// The user's own if there is one, or else a private one.
    pub fn any() -> Result<Self, Failure> {
        #[cfg(target_os = "linux")]
        if !answers(Sockets::FilesOnly) {
            keep_shaders_in_our_cache();
            let server = super::xvfb::Xvfb::start()?;
            set_variable("DISPLAY", Some(server.name().as_ref()));
            set_variable("XAUTHORITY", Some(server.authority().as_os_str()));
            return Ok(Self { _private: Some(server) });
        }
        Self::visible()
    }

    pub fn event_loop(&self) -> Result<EventLoop<()>, Failure> {
        EventLoop::new().map_err(|error| Failure::input(format!("cannot use the display: {error}")))
    }
}

/// Whether a display is named and, if it is on this machine, is listening. A Wayland one that is not is forgotten.
#[cfg(target_os = "linux")]
fn answers(sockets: Sockets) -> bool {
    use std::os::unix::net::UnixStream;

    let named = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    if let Some(name) = named("WAYLAND_DISPLAY") {
        if UnixStream::connect(std::path::Path::new(&named("XDG_RUNTIME_DIR").unwrap_or_default()).join(name)).is_ok() {
            return true;
        }
        set_variable("WAYLAND_DISPLAY", None);
    }
    let Some(name) = named("DISPLAY") else { return false };
    let Some(local) = name.strip_prefix(':') else { return true };
    let socket = format!("/tmp/.X11-unix/X{}", local.split('.').next().unwrap_or_default());
    // Connecting is the last resort: an X server restarts when its only client leaves, and refuses the next meanwhile.
    let listening = std::fs::read_to_string("/proc/net/unix").unwrap_or_default();
    let is_listed = |prefix: char| listening.lines().any(|line| line.ends_with(&format!("{prefix}{socket}")));
    is_listed(' ') || (sockets == Sockets::AbstractToo && is_listed('@')) || UnixStream::connect(&socket).is_ok()
}

/// A server with only an abstract socket may be another recording's private one, which would refuse us.
#[cfg(target_os = "linux")]
#[derive(PartialEq)]
enum Sockets {
    FilesOnly,
    AbstractToo,
}

/// Graphics drivers would otherwise write a cache folder of their own.
fn keep_shaders_in_our_cache() {
    let folder = cache::folder("shaders").ok();
    for variable in ["MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH"] {
        if std::env::var_os(variable).is_none() {
            set_variable(variable, folder.as_deref().map(|folder| folder.as_os_str()));
        }
    }
    if folder.is_none() {
        set_variable("MESA_SHADER_CACHE_DISABLE", Some("true".as_ref()));
    }
}

#[allow(unsafe_code)]
fn set_variable(name: &str, value: Option<&OsStr>) {
    // SAFETY: a display is opened before any thread that runs C code (sound, encoders, drivers) is started, and Rust's
    // own reads of the environment take the same lock as this write.
    unsafe {
        match value {
            Some(value) => std::env::set_var(name, value),
            None => std::env::remove_var(name),
        }
    }
}
