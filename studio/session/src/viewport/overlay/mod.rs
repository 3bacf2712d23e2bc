//! What is drawn over a picture.

mod gizmos;
pub(super) mod guides;
mod markers;
mod outlines;
mod paths;

use glam::{Vec2, Vec3, vec2};

use super::gestures::Gesture;
use super::looking::eye::Eye;
use super::picking::Pick;
use super::stage::Stage;
use super::{Pane, PaneKind};
use crate::canvas::{Color, Cursor, Drawing, Rect, palette, text_width};
use crate::{Panel, Session};

/// Behind lines and labels, so that they show on any picture.
const SHADE: Color = Color::hex(0x0c0d10).faded(0.72);
const SELECTION: Color = palette::KEY;

/// Draws lines of the world in one view.
struct Pen<'a> {
    drawing: &'a mut Drawing,
    eye: Eye,
    screen: Rect,
    /// How many keys to the colours of speed have been drawn.
    legends: usize,
}

impl Pen<'_> {
    /// A point's pixel, if it is on the screen.
    fn place(&self, point: Vec3) -> Option<Vec2> {
        self.eye.project(point).filter(|&pixel| self.screen.inset(-16.0, -16.0).contains(pixel))
    }

    /// Only what is on the screen becomes a shape.
    fn line(&mut self, points: &[Vec3], width: f32, color: Color) {
        let mut runs: Vec<Vec<Vec2>> = Vec::new();
        let seen = points.windows(2).filter_map(|ends| self.eye.project_line(ends[0], ends[1]));
        for [from, to] in seen.filter_map(|ends| cut_to(self.screen.inset(-8.0, -8.0), ends)) {
            match runs.last_mut() {
                Some(run) if run.last() == Some(&from) => run.push(to),
                _ => runs.push(vec![from, to]),
            }
        }
        runs.into_iter().for_each(|run| self.drawing.line(run, width, color));
    }
}

/// The part of a line that is inside a rectangle.
fn cut_to(rect: Rect, [from, to]: [Vec2; 2]) -> Option<[Vec2; 2]> {
    if rect.contains(from) && rect.contains(to) {
        return Some([from, to]);
    }
    let [a, b] = [rect.min, rect.max].map(|edge| (edge - from) / (to - from));
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
    (enter < leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

pub(super) fn draw(drawing: &mut Drawing, session: &Session, stage: &Stage, pane: &Pane) {
    if pane.kind == PaneKind::Shot {
        guides::draw(drawing, &session.viewport.choices, pane.picture());
    }
    let marks = session.marks(pane);
    let pointer = session.pointer_in(Panel::Viewport);
    let haul = match &session.viewport.gesture {
        Some(Gesture::Haul(haul)) => Some(haul).filter(|haul| pane.rect.contains(haul.pull.from)),
        _ => None,
    };
    let is_idle = matches!(session.viewport.gesture, None | Some(Gesture::Pressed(_)));
    let hovered = pointer.filter(|&at| is_idle && pane.screen.contains(at)).and_then(|at| marks.pick(pane, at));
    let mut pen = Pen { drawing, eye: pane.eye(), screen: pane.screen, legends: 0 };
    if marks.has_brackets {
        outlines::brackets(&mut pen, session, stage);
    }
    for shown in &marks.paths {
        let hovered = match &hovered {
            Some(Pick::Rail(_, rail, metres)) if *rail == shown.path.address => Some(*metres),
            _ => None,
        };
        paths::draw(&mut pen, session, stage, shown, hovered);
    }
    let caption = markers::draw(&mut pen, session, stage, &marks.markers, hovered.as_ref());
    if let Some(gizmo) = marks.gizmo {
        let lit = if let Some(Pick::Handle(handle)) = hovered { Some(handle) } else { None };
        match haul {
            Some(haul) => gizmos::draw_pull(&mut pen, &gizmo, haul, pointer),
            None => gizmos::draw(pen.drawing, &gizmo, lit),
        }
    }
    if let Some((at, label)) = caption {
        chip(drawing, at - Vec2::Y * 24.0, &label, palette::BRIGHT);
    }
    if hovered.is_some() {
        drawing.cursor = Cursor::Hand;
    }
}

/// Keys or buttons, each with what it does, in a row around a point. What does not fit in `width` is left out.
pub(super) fn advice(drawing: &mut Drawing, centre: Vec2, width: f32, entries: &[(&str, &str)]) {
    let widths = |(key, does): &(&str, &str)| [text_width(key, 12.0) + 12.0, text_width(does, 12.0) + 14.0];
    let total = |count: usize| entries[..count].iter().flat_map(widths).sum::<f32>() + 4.0;
    let Some(count) = (1..=entries.len()).rfind(|&count| total(count) < width - 12.0) else { return };
    let mut rest = Rect::around(centre.round(), vec2((total(count) / 2.0).round() * 2.0, 24.0));
    drawing.rounded(rest, 5.0, SHADE);
    rest.cut_left(4.0);
    for entry in &entries[..count] {
        let [key, mut does] = widths(entry).map(|width| rest.cut_left(width).inset(0.0, 4.0));
        drawing.rounded(key, 3.0, palette::BRIGHT.faded(0.16));
        drawing.text(key, entry.0, palette::BRIGHT.text().sized(12.0).centered());
        does.cut_left(6.0);
        drawing.text(does, entry.1, palette::TEXT.text().sized(12.0));
    }
}

/// A line of small text on a dark ground, around a point.
pub(super) fn chip(drawing: &mut Drawing, centre: Vec2, text: &str, color: Color) {
    let half = vec2(text_width(text, 11.0) / 2.0 + 6.0, 9.0).round();
    let rect = Rect::around(centre.round(), half * 2.0);
    drawing.rounded(rect, 4.0, SHADE);
    drawing.text(rect, text, color.text().small().centered());
}
