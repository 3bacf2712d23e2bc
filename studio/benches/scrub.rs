//! Scrubs a cutscene in the studio's real window, with no graphics card, and counts the pictures that reach the screen.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use backlot_authoring::{Compiler, Document};
use backlot_session::canvas::BAR_HEIGHT;
use backlot_session::{Panel, Session};
use backlot_tests::{Running, eventually, shared};
use glam::vec2;

const WIDTH: usize = 1600;
const HEIGHT: usize = 900;
/// Moves of the pointer in one sweep of the ruler, 10 ms apart.
const MOVES: usize = 500;

/// Seconds, over all of a process's threads.
fn processor_time(process: &Running) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap_or_default();
    stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

fn wait_until_idle(studio: &Running) {
    eventually("the studio is idle", || {
        let before = processor_time(studio);
        std::thread::sleep(Duration::from_secs(1));
        (processor_time(studio) == before).then_some(())
    });
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let arguments = format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -noreset -nolisten tcp -fbdir");
    let mut server = Command::new("Xvfb");
    let mut server = Running::start(server.args(arguments.split(' ')).arg(folder.path()).stdout(Stdio::piped()));
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().ok_or("Xvfb has no output")?).read_line(&mut number)?;
    let command = |program: &str, words: &str| {
        let mut command = Command::new(program);
        command.args(words.split(' ')).env("DISPLAY", format!(":{}", number.trim())).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CACHE_HOME", folder.path()).env("XDG_CONFIG_HOME", folder.path());
        command
    };
    let opening = format!("studio --size {WIDTH}x{HEIGHT}");
    let studio =
        Running::start(command(env!("CARGO_BIN_EXE_backlot"), &opening).arg(shared("examples/meeting.cut.toml")));
    command("xdotool", "search --sync --onlyvisible --name Backlot windowfocus --sync").status()?;

    let mut layout = Session::new(Document::parse("", "layout.cut.toml")?, Compiler::default());
    layout.view(vec2(WIDTH as f32, HEIGHT as f32));
    let (viewport, timeline) =
        layout.place_of(Panel::Viewport).zip(layout.place_of(Panel::Timeline)).ok_or("no panels")?;
    let (ruler, span) = (timeline.min.y + BAR_HEIGHT + 14.0, timeline.min.x + 280.0..timeline.max.x - 40.0);

    // The file is a header and then four bytes a pixel. One row, through the viewport's middle, is watched.
    let screen = File::open(folder.path().join("Xvfb_screen0"))?;
    let first_pixel = viewport.center().y as usize * WIDTH + viewport.min.x as usize;
    let offset = screen.metadata()?.len() - 4 * (WIDTH * HEIGHT - first_pixel) as u64;
    let row = || {
        let mut row = vec![0; 4 * viewport.width() as usize];
        screen.read_exact_at(&mut row, offset).map(|()| row)
    };

    let mut first = None;
    for (name, keys) in [("draft, both views", "4"), ("draft, shot view", "2"), ("preview, shot view", "4")] {
        let middle = viewport.center().round();
        command("xdotool", &format!("mousemove {} {} key {keys} key Home", middle.x, middle.y)).status()?;
        wait_until_idle(&studio);
        let place = |step: usize| (span.start + (span.end - span.start) * step as f32 / MOVES as f32).round();
        let moves: String = (0..MOVES).map(|step| format!("mousemove {} {ruler} sleep 0.01 ", place(step))).collect();
        let words = format!("mousemove {} {ruler} mousedown 1 {moves}mouseup 1", span.start);
        let (started, used) = (Instant::now(), processor_time(&studio));
        let (mut hand, mut shown, mut updates) = (Running::start(&mut command("xdotool", &words)), row()?, 0.0);
        while hand.0.try_wait()?.is_none() {
            std::thread::sleep(Duration::from_millis(3));
            updates += f64::from(std::mem::replace(&mut shown, row()?) != shown);
        }
        let (rate, cost) = (updates / started.elapsed().as_secs_f64(), (processor_time(&studio) - used) / updates);
        let ratio = cost / *first.get_or_insert(cost);
        println!("{name:<20}{rate:>6.1} updates/s{:>7.1} ms of processor time each ({ratio:.2}x)", cost * 1000.0);
    }
    Ok(())
}
