//! Draws the gizmo, at rest and while it is dragged.

use glam::{Vec2, vec2};

use super::{Pen, SHADE, chip};
use crate::canvas::{Color, Drawing, Rect, palette};
use crate::viewport::moving::gizmo::{Change, Gizmo, HUB, Handle, Tool};
use crate::viewport::moving::placing::Haul;

fn color_of(handle: Handle) -> Color {
    match handle {
        Handle::Axis(axis) | Handle::Plane(axis) => palette::AXES[axis],
        Handle::View => palette::TEXT,
    }
}

pub(super) fn draw(drawing: &mut Drawing, gizmo: &Gizmo, lit: Option<Handle>) {
    gizmo
        .outlines()
        .into_iter()
        .for_each(|(handle, line)| draw_handle(drawing, gizmo.tool, handle, line, lit == Some(handle)));
}

fn draw_handle(drawing: &mut Drawing, tool: Tool, handle: Handle, line: Vec<Vec2>, is_lit: bool) {
    let color = if is_lit { color_of(handle).mix(palette::BRIGHT, 0.6) } else { color_of(handle) };
    let width = if is_lit { 3.0 } else { 2.0 };
    match (tool, handle) {
        (Tool::Rotate, Handle::View) => drawing.line(line, width - 0.8, color.faded(0.75)),
        (Tool::Rotate, _) => {
            drawing.line(line.clone(), width + 2.0, SHADE.faded(0.4));
            drawing.line(line, width + 0.3, color);
        }
        (_, Handle::View) => drawing.ring(line[0], HUB, width - 0.5, color),
        (_, Handle::Plane(_)) => {
            drawing.polygon(line.clone(), color.faded(if is_lit { 0.8 } else { 0.4 }));
            drawing.closed_line(line, 1.0, color);
        }
        (_, Handle::Axis(_)) => {
            let (tip, along) = (line[1], (line[1] - line[0]).normalize_or_zero());
            drawing.line([line[0], tip - along * 6.0], width + 2.0, SHADE.faded(0.4));
            drawing.line([line[0], tip - along * 4.0], width, color);
            let base = tip - along * 10.0;
            match tool {
                Tool::Move => {
                    drawing.polygon([tip + along * 4.0, base + along.perp() * 5.0, base - along.perp() * 5.0], color)
                }
                _ => drawing.rounded(Rect::around(tip.round(), Vec2::splat(10.0)), 1.5, color),
            }
        }
    }
}

/// Only the handle that is held, with how far it has gone.
pub(super) fn draw_pull(pen: &mut Pen, now: &Gizmo, haul: &Haul, pointer: Option<Vec2>) {
    let (start, handle) = (&haul.pull.gizmo, haul.pull.handle);
    let gizmo = Gizmo { origin: now.origin, ..*start };
    if let (Handle::Axis(axis), Tool::Move) = (handle, start.tool) {
        let reach = start.axis(axis) * 1000.0;
        pen.line(&[start.origin - reach, start.origin + reach], 1.0, color_of(handle).faded(0.55));
    }
    let held = gizmo.outlines().into_iter().filter(|(other, _)| *other == handle);
    held.for_each(|(_, line)| draw_handle(pen.drawing, start.tool, handle, line, true));
    let (Some(change), Some(pointer)) = (haul.change, pointer) else { return };
    let amount = match change {
        Change::Shift(shift) => format!("{:.2} m", shift.length()),
        Change::Turn { angle, .. } => format!("{:.1}°", angle.to_degrees()),
        Change::Stretch(factors) => {
            format!("× {:.2}", if let Handle::Axis(axis) = handle { factors[axis] } else { factors.x })
        }
    };
    if let (Change::Turn { .. }, Some(middle)) = (change, pen.place(start.origin)) {
        pen.drawing.line([haul.pull.from, middle, pointer], 1.0, palette::BRIGHT.faded(0.6));
    }
    chip(pen.drawing, pointer + vec2(44.0, 22.0), &amount, palette::BRIGHT);
}
