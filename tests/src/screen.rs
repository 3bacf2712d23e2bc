//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::{Picture, eventually};

/// A process that ends with the test, however that goes.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Waits for its exit status.
    pub fn end(&mut self) -> Option<i32> {
        eventually("the program ends", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Screen {
    _server: Running,
    name: String,
}

impl Screen {
    pub fn new(width: u32, height: u32) -> Self {
        let arguments = format!("-displayfd 1 -screen 0 {width}x{height}x24 -noreset -nolisten tcp -nolisten unix");
        let mut server = Running::start(
            Command::new("Xvfb").args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { _server: server, name: format!(":{}", number.trim()) }
    }

    /// Makes a command use this display.
    pub fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1")
    }

    pub fn grab(&self) -> Picture {
        let arguments =
            format!("-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1 -c:v bmp -f image2pipe -", self.name);
        let output = Command::new("ffmpeg").args(arguments.split(' ')).output().unwrap();
        image::load_from_memory(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
            .into()
    }

    /// Runs xdotool with these words, and returns what it printed.
    pub fn xdotool(&self, words: &str) -> String {
        let output = self.show(Command::new("xdotool").args(words.split(' '))).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Waits for a window with this in its title, and gives it the keyboard.
    pub fn focus(&self, title: &str) {
        let found = || self.xdotool(&format!("search --onlyvisible --name {title}")).lines().next().map(String::from);
        self.xdotool(&format!("windowfocus --sync {}", eventually("the window opens", found)));
    }
}
