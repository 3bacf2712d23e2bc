//! `backlot studio`, and `backlot` alone.

use std::path::PathBuf;

use backlot_authoring::Document;
use backlot_session::{Session, Surroundings};
use fyrox::dpi::{LogicalSize, PhysicalSize};
use fyrox::window::WindowAttributes;

use crate::failure::Failure;
use crate::flags::Size;
use crate::graphics::{Display, window};
use crate::ui::studio::Studio;
use crate::{cache, demo, project};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A source (.cut.toml) [default: the demo]
    file: Option<PathBuf>,
    /// The window's size [default: 1600x900, or the screen's if that is smaller]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let document = arguments.file.as_ref().map(Document::open).transpose()?;
    let display = Display::visible()?;
    // Without a cache the studio still works, but remembers nothing.
    let spare = tempfile::tempdir()?;
    let surroundings = Surroundings {
        cache: cache::folder("studio").unwrap_or_else(|_| spare.path().into()),
        keymap: directories::BaseDirs::new().map(|user| user.config_dir().join("backlot").join("keymap.json")),
        program: std::env::current_exe()?,
    };
    let mut session = match document {
        Some(document) => Session::new(document, project::compiler()),
        None => Session::new(Document::open(demo::unpack(&surroundings.cache)?)?, project::compiler()),
    };
    session.settle_in(surroundings);
    let wanted = arguments.size.map_or(LogicalSize::new(1600, 900), |Size(size)| LogicalSize::new(size.x, size.y));
    let attributes = WindowAttributes::default()
        .with_title("Backlot")
        .with_inner_size(wanted)
        .with_min_inner_size(LogicalSize::new(640, 400));
    window::run(&display, attributes, |graphics, waker| {
        let (window, size) = (&graphics.window, graphics.size());
        if let Some(screen) = window.current_monitor().map(|monitor| monitor.size())
            && arguments.size.is_none()
            && (screen.width < size.x || screen.height < size.y)
        {
            _ = window.request_inner_size(PhysicalSize::new(screen.width.min(size.x), screen.height.min(size.y)));
            window.set_maximized(true);
        }
        Studio::new(session, graphics, waker)
    })
}
