//! Draws rails and keyed moves, with a tick for each frame and a colour for the speed.

use glam::{Vec2, Vec3, vec2};

use super::{Pen, SHADE, chip};
use crate::Session;
use crate::canvas::{Color, Rect, palette};
use crate::viewport::picking::Shown;
use crate::viewport::stage::Stage;
use crate::viewport::stage::path::Tick;

/// From standing still to the move's top speed.
const HEAT: [Color; 4] = [Color::hex(0x4f86f7), Color::hex(0x45d0c0), Color::hex(0xf2d650), Color::hex(0xf2604a)];
/// The colours that a line is drawn in, so that a long one stays a few shapes.
const SHADES: f32 = 15.0;
/// Pixels within which a tick is left out, since it would only hide the colour.
const CROWDED: f32 = 3.0;

fn heat(share: f32) -> Color {
    let place = (share.clamp(0.0, 1.0) * SHADES).round() / SHADES * 3.0;
    let below = (place as usize).min(2);
    HEAT[below].mix(HEAT[below + 1], place - below as f32)
}

/// `hovered` is the metres along the rail at the pointer.
pub(super) fn draw(pen: &mut Pen, session: &Session, stage: &Stage, shown: &Shown, hovered: Option<f64>) {
    let Shown { path, is_selected, .. } = shown;
    let line: Vec<_> = path.line().into_iter().map(|(_, point)| point).collect();
    let plain = if *is_selected || hovered.is_some() { palette::TEXT } else { palette::of_table("cameras").faded(0.7) };
    pen.line(&line, 1.4, plain);
    if !is_selected {
        return;
    }
    let ticks = stage.ticks(path);
    let fastest = ticks.iter().map(|tick| tick.speed).fold(0.0, f32::max);
    if fastest > 0.0 {
        draw_ticks(pen, &ticks, fastest, stage.cutscene.frame_rate().fps().round() as i64);
    }
    let Some(dolly) = path.dolly() else { return };
    let on_rail = |metres: f64| path.space.transform_point3(dolly.rail.position(metres));
    if let Some(at) = hovered.and_then(|metres| pen.place(on_rail(metres))) {
        pen.drawing.ring(at, 4.5, 1.5, palette::BRIGHT);
        chip(pen.drawing, at - Vec2::Y * 22.0, "Double-click for a point", palette::TEXT);
    }
    let probe = session.rail_probe().filter(|(rail, _)| *rail == path.address);
    if let Some(at) = probe.and_then(|(_, metres)| pen.place(on_rail(metres))) {
        pen.drawing.disc(at, 7.0, SHADE);
        pen.drawing.disc(at, 5.0, palette::BRIGHT);
    }
}

/// The tick of each whole second is longer.
fn draw_ticks(pen: &mut Pen, ticks: &[Tick], fastest: f32, second: i64) {
    let mut positions: Vec<Vec3> = ticks.iter().map(|tick| tick.position).collect();
    positions.dedup();
    pen.line(&positions, 5.0, SHADE.faded(0.55));
    let color = |pair: &[Tick]| heat(pair[0].speed.midpoint(pair[1].speed) / fastest);
    let steps: Vec<_> = ticks.windows(2).filter(|pair| pair[0].position != pair[1].position).collect();
    for run in steps.chunk_by(|a, b| color(a) == color(b)) {
        let points: Vec<_> = [run[0][0].position].into_iter().chain(run.iter().map(|pair| pair[1].position)).collect();
        pen.line(&points, 3.0, color(run[0]));
    }
    let mut last = Vec2::MAX;
    for pair in &steps {
        let (Some(at), Some(next)) = (pen.place(pair[0].position), pen.eye.project(pair[1].position)) else { continue };
        let is_second = pair[0].frame % second.max(1) == 0;
        if is_second || at.distance(last) >= CROWDED {
            let across = (next - at).normalize_or(Vec2::X).perp() * if is_second { 8.0 } else { 4.0 };
            pen.drawing.line(
                [at - across, at + across],
                if is_second { 1.6 } else { 1.0 },
                if is_second { palette::BRIGHT } else { color(pair) },
            );
            last = at;
        }
    }
    legend(pen, fastest);
}

/// Stacks upward when several paths are selected.
fn legend(pen: &mut Pen, fastest: f32) {
    let mut rect = Rect { min: pen.screen.max - vec2(150.0, 28.0), max: pen.screen.max - 8.0 };
    let rise = Vec2::Y * 24.0 * pen.legends as f32;
    (rect.min, rect.max, pen.legends) = (rect.min - rise, rect.max - rise, pen.legends + 1);
    pen.drawing.rounded(rect, 4.0, SHADE);
    pen.drawing.text(rect.cut_left(20.0), "0", palette::TEXT.text().small().centered());
    for step in 0..=SHADES as usize {
        pen.drawing.rect(rect.cut_left(4.0).inset(0.0, 8.0), heat(step as f32 / SHADES));
    }
    pen.drawing.text(rect, format!("{fastest:.1} m/s"), palette::TEXT.text().small().centered());
}
