//! What drawing the timeline costs in a large file, beside a file that holds only what is in view.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use backlot_authoring::{Compiler, Document};
use backlot_session::canvas::{Button, Motion, Pointer};
use backlot_session::{Panel, Session};
use glam::{Vec2, vec2};

/// Room for seven lights.
const SIZE: Vec2 = vec2(1600.0, 390.0);

/// Lights with one track each, keyed once a second, in a cutscene of `seconds`.
fn session(tracks: usize, keys: usize, seconds: usize) -> Result<Session, Box<dyn Error>> {
    let mut text = format!("format = 1\nfps = 30\nduration = {seconds}\n");
    for track in 0..tracks {
        writeln!(text, "\n[lights.n{track}]\nkind = \"point\"\nposition = [")?;
        (0..keys).try_for_each(|key| writeln!(text, "  {{ at = \"{key}s\", value = [{track}, 1, {key}] }},"))?;
        text += "]\n";
    }
    Ok(Session::new(Document::parse(text, "large.cut.toml")?, Compiler::default()))
}

fn fastest(mut run: impl FnMut(usize)) -> Duration {
    let timed = |index| {
        let start = Instant::now();
        run(index);
        start.elapsed()
    };
    (0..301).map(timed).min().unwrap_or_default()
}

/// The time for one picture, and its count of shapes.
fn drawing(session: &mut Session) -> (Duration, usize) {
    (fastest(|_| _ = black_box(session.draw(Panel::Timeline, SIZE))), session.draw(Panel::Timeline, SIZE).shapes.len())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (least, _) = drawing(&mut session(7, 21, 20)?);
    for (tracks, keys, seconds) in [(7, 21, 20), (200, 100, 20), (200, 1000, 20), (200, 100, 100)] {
        let (time, shapes) = drawing(&mut session(tracks, keys, seconds)?);
        let (all, in_view, ratio) = (tracks * keys, 7 * keys.min(seconds + 1), time.div_duration_f64(least));
        println!(
            "draw {tracks:>3} tracks, {all:>6} keys, {in_view:>3} in view: {time:>9.1?} {shapes:>5} shapes  {ratio:.2}x"
        );
    }

    let mut session = session(200, 100, 20)?;
    let drawing = session.draw(Panel::Timeline, SIZE);
    let place = |label| drawing.texts().find(|(text, _)| *text == label).map(|(_, rect)| rect).ok_or(label);
    let key = vec2(place("4s")?.min.x - 5.0, place("Position")?.center().y);
    session.pointer(Panel::Timeline, Pointer::new(Motion::Press { button: Button::Left, clicks: 1 }, key));
    let dragged = fastest(|run| {
        session.pointer(Panel::Timeline, Pointer::new(Motion::Move, key + Vec2::X * (15 + run % 2 * 20) as f32));
        black_box(session.draw(Panel::Timeline, SIZE));
    });
    session.pointer(Panel::Timeline, Pointer::new(Motion::Release(Button::Left), key));
    assert_eq!(session.undo_label(), Some("Move"));
    println!("drag a key among 20000, compile, evaluate and draw: {dragged:.1?}");
    Ok(())
}
