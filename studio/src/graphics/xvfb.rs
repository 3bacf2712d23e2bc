//! A private X server, for a graphics context on a machine with no display.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

use crate::cache;
use crate::failure::Failure;

/// Ends when it is dropped, and with this process however that ends.
pub struct Xvfb {
    child: Child,
    name: String,
    authority: NamedTempFile,
}

impl Xvfb {
    /// Call it on the main thread: the kernel ends the server with the thread that started it.
    pub fn start() -> Result<Self, Failure> {
        Self::spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Failure::input(
                "there is no display, and no Xvfb to stand in for one. Install it (Debian's package is xvfb)",
            ),
            _ => Failure::input(format!("there is no display, and Xvfb would not start: {error}")),
        })
    }

    fn spawn() -> io::Result<Self> {
        let folder = cache::folder("display").unwrap_or_else(|_| std::env::temp_dir());
        let mut authority = NamedTempFile::new_in(&folder)?;
        authority.write_all(&authority_record()?)?;
        let mut log = tempfile::tempfile_in(&folder)?;

        let mut command = Command::new("Xvfb");
        // With only an abstract socket, it leaves nothing in /tmp.
        command.args("-displayfd 1 -screen 0 64x64x24 -noreset -nolisten tcp -nolisten unix -auth".split(' '));
        command.arg(authority.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        // In a group of its own it outlives Ctrl+C for as long as the recording takes to close.
        end_with_us(command.process_group(0));
        let mut server = Self { child: command.spawn()?, name: ":".into(), authority };

        let announcement = server.child.stdout.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        if BufReader::new(announcement).read_line(&mut server.name)? == 0 {
            let mut said = String::new();
            log.rewind().and_then(|()| log.read_to_string(&mut said))?;
            return Err(io::Error::other(said.trim().to_owned()));
        }
        server.name.truncate(server.name.trim_end().len());
        Ok(server)
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value for `XAUTHORITY`.
    pub fn authority(&self) -> &Path {
        self.authority.path()
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A random cookie for any address and display, so that no other user can connect.
fn authority_record() -> io::Result<Vec<u8>> {
    let mut cookie = [0; 16];
    getrandom::fill(&mut cookie)?;
    let mut record = vec![0xff, 0xff];
    for field in [&b""[..], b"", b"MIT-MAGIC-COOKIE-1", &cookie] {
        record.extend((field.len() as u16).to_be_bytes());
        record.extend(field);
    }
    Ok(record)
}

#[allow(unsafe_code)]
fn end_with_us(command: &mut Command) {
    let us = std::process::id();
    // SAFETY: between fork and exec this makes two system calls and touches no memory of the parent's.
    unsafe {
        command.pre_exec(move || {
            let tied = libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) == 0 && libc::getppid() as u32 == us;
            if tied { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
        });
    }
}
