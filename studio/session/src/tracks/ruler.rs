//! The ruler, with the playhead, the loop and the cutscene's end, and moving about in time. Both panels have one.

use std::ops::Range;

use backlot_authoring::Address;
use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::axis::Axis;
use crate::canvas::{Cursor, Drawing, Modifiers, Rect, Region, palette, text_width};
use crate::{Answer, Command, Outcome, Request, Session};

pub(crate) const HEIGHT: f32 = 28.0;
/// The strip at the top, where the ends of the loop and of the cutscene are gripped.
const GRIPS: f32 = 9.0;
const WARNING_BAR: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    /// Over the names, where the time is read out.
    pub corner: Rect,
    pub rect: Rect,
    pub axis: Axis,
}

#[derive(Clone)]
pub(crate) enum RulerDrag {
    Scrub { from: Time },
    Loop { fixed: Time, before: Option<Range<Time>> },
    End { axis: Axis },
}

impl Ruler {
    /// Takes its place off the top of `rest`.
    pub fn cut_from(rest: &mut Rect, session: &Session) -> Self {
        let mut rect = rest.cut_top(HEIGHT);
        let corner = rect.cut_left(session.timeline.header_width.min((rest.width() / 2.0).floor()));
        Self { corner, rect, axis: session.timeline.zoom.axis(rect.min.x, rect.max.x, session.duration()) }
    }

    /// Shift draws a new loop.
    pub fn press(self, session: &mut Session, position: Vec2, modifiers: Modifiers) -> RulerDrag {
        let before = session.transport().looping();
        let is_on = |time: Time| self.grip(time).contains(position);
        match before.clone() {
            Some(range) if is_on(range.end) => RulerDrag::Loop { fixed: range.start, before },
            Some(range) if is_on(range.start) => RulerDrag::Loop { fixed: range.end, before },
            _ if is_on(session.duration()) => RulerDrag::End { axis: self.axis },
            _ if modifiers.shift => RulerDrag::Loop { fixed: self.frame_at(session, position.x), before },
            _ => {
                let (from, to) = (session.playhead(), self.frame_at(session, position.x));
                session.pause();
                session.seek(to);
                RulerDrag::Scrub { from }
            }
        }
    }

    /// The nearest frame within the cutscene.
    pub fn frame_at(self, session: &mut Session, x: f32) -> Time {
        session.sheet().nearest_frame(self.axis.time(x)).clamp(Time::ZERO, session.duration())
    }

    /// Zooms about `x`, or with `pans` moves sideways.
    pub fn wheel(self, session: &mut Session, x: f32, notches: f32, pans: bool) {
        let (duration, rate) = (session.duration(), session.frame_rate());
        match pans {
            true => session.timeline.zoom.pan(self.axis, -notches * 80.0, duration),
            false => session.timeline.zoom.magnify(
                self.axis,
                x.max(self.axis.left),
                1.25f64.powf(notches.into()),
                duration,
                rate,
            ),
        }
    }

    /// Moves the view toward a drag that has left it at the side.
    pub fn chase(self, session: &mut Session, x: f32) {
        let (beyond, view) = (x - x.clamp(self.axis.left, self.axis.right), self.axis.range(0.0));
        let duration = session.duration();
        if (beyond < 0.0 && view.start > Time::ZERO) || (beyond > 0.0 && view.end < duration) {
            session.timeline.zoom.pan(self.axis, beyond.clamp(-60.0, 60.0) / 2.0, duration);
        }
    }

    /// The ruler itself, and its grid on `lanes`, which are already filled.
    pub fn draw(self, drawing: &mut Drawing, session: &Session, lanes: Rect) {
        let Self { rect, axis, .. } = self;
        self.draw_corner(drawing, session);
        drawing.clip(Some(Rect { max: lanes.max, ..rect }));
        drawing.rect(rect, palette::PANEL);
        let Range { start, end } = axis.range(0.0);
        for division in session.timeline.unit.divisions(start, end, axis.pixels_a_second, session.frame_rate()) {
            let (x, is_inside) =
                (axis.x(division.at).round(), (Time::ZERO..=session.duration()).contains(&division.at));
            let Some(label) = division.label else {
                drawing.rect(Rect::new(x, rect.max.y - 5.0, 1.0, 4.0), palette::LINE);
                continue;
            };
            drawing.rect(Rect::new(x, rect.min.y + GRIPS, 1.0, HEIGHT - GRIPS - 1.0), palette::DISABLED);
            drawing.rect(Rect::new(x, lanes.min.y, 1.0, lanes.height()), palette::BRIGHT.faded(0.045));
            let color = if is_inside { palette::DIM } else { palette::DISABLED };
            if x >= rect.min.x && x + 4.0 + text_width(&label, 11.0) <= rect.max.x {
                drawing.text(Rect::new(x + 5.0, rect.min.y + 4.0, 90.0, 15.0), label, color.text().small());
            }
        }
        drawing.rect(Rect::new(rect.min.x, rect.max.y - 1.0, rect.width(), 1.0), palette::SEAM);
        drawing.hint(rect, "Drag to scrub, Shift+drag to set a loop, wheel to zoom");
    }

    /// What lies over the lanes: the time outside the cutscene, the loop and the playhead.
    pub fn draw_over(self, drawing: &mut Drawing, session: &Session, lanes: Rect) {
        let Self { rect, axis, .. } = self;
        drawing.clip(Some(Rect { max: lanes.max, ..rect }));
        draw_warnings(drawing, session, self, lanes);
        let x = |time: Time| axis.x(time).round();
        let upright = |x: f32, top: f32| Rect::new(x, top, 1.0, lanes.max.y - top);
        let (start, end) = (x(Time::ZERO), x(session.duration()));
        for outside in [Rect { max: lanes.max.with_x(start), ..lanes }, Rect { min: lanes.min.with_x(end), ..lanes }] {
            drawing.rect(outside.intersection(lanes), palette::SEAM.faded(0.55));
        }
        drawing.rect(upright(end, rect.min.y), palette::DISABLED);
        self.draw_grip(drawing, session.duration(), -1.0, palette::DIM, "The end: drag to change the length");
        if let Some(range) = session.transport().looping() {
            let band = Rect::between(vec2(x(range.start), rect.min.y), vec2(x(range.end), rect.max.y - 1.0));
            drawing.rect(band, palette::ACCENT.faded(0.13));
            drawing.rect(Rect { max: band.max.with_y(rect.min.y + 2.0), ..band }, palette::ACCENT);
            for (time, inward) in [(range.start, 1.0), (range.end, -1.0)] {
                drawing.rect(upright(x(time), rect.min.y), palette::ACCENT.faded(0.45));
                self.draw_grip(drawing, time, inward, palette::ACCENT, "Drag to change the loop");
            }
        }
        let (playhead, bottom) = (x(session.playhead()), rect.max.y - 1.0);
        drawing.rect(upright(playhead, bottom - 2.0), palette::PLAYHEAD);
        let head = [(-5.5, -9.0), (5.5, -9.0), (5.5, -5.0), (0.0, 0.0), (-5.5, -5.0)];
        drawing.polygon(head.map(|(dx, dy)| vec2(playhead + 0.5 + dx, bottom + dy)), palette::PLAYHEAD);
    }

    /// A figure that follows a drag.
    pub fn draw_tag(self, drawing: &mut Drawing, at: Time, text: &str) {
        let size = vec2(text_width(text, 11.0) + 14.0, 18.0);
        let x = self.axis.x(at).min(self.rect.max.x - size.x / 2.0).max(self.rect.min.x + size.x / 2.0);
        let tag = Rect::around(vec2(x.round(), self.rect.center().y), size);
        drawing.rounded(tag, 4.0, palette::SELECTED);
        drawing.text(tag, text, palette::BRIGHT.text().small().centered());
    }

    fn grip(self, time: Time) -> Rect {
        Rect::new(self.axis.x(time) - 7.0, self.rect.min.y, 14.0, GRIPS)
    }

    fn draw_grip(self, drawing: &mut Drawing, time: Time, inward: f32, color: palette::Color, hint: &str) {
        let corner = vec2(self.axis.x(time).round() + 0.5, self.rect.min.y);
        drawing.polygon([corner, corner + vec2(inward * 8.0, 0.0), corner + vec2(0.0, GRIPS)], color);
        drawing.region(Region {
            rect: self.grip(time),
            hint: hint.into(),
            cursor: Some(Cursor::Sideways),
            click: None,
        });
    }

    fn draw_corner(self, drawing: &mut Drawing, session: &Session) {
        let mut rest = self.corner;
        drawing.rect(rest.cut_bottom(1.0), palette::SEAM);
        drawing.rect(rest.cut_right(1.0), palette::SEAM);
        drawing.rect(rest, palette::PANEL);
        let mut rest = rest.inset(4.0, 2.0);
        let length = format!("of {}", session.format_time(session.duration()));
        let field = rest.cut_right(text_width(&length, 12.0) + 12.0);
        drawing.text(field, length, palette::DIM.text().sized(12.0).centered());
        let ask =
            move |session: &mut Session| ask_time(session, "Length", session.duration(), Some(field), set_duration);
        drawing.button(field, "The cutscene's length: click to change it", Command::new(ask));

        drawing.text(
            rest.inset(6.0, 0.0),
            session.format_time(session.playhead()),
            palette::BRIGHT.text().sized(15.0).bold(),
        );
        let go = |session: &mut Session, time| {
            session.seek(time);
            Ok(())
        };
        let ask = move |session: &mut Session| ask_time(session, "Go to", session.playhead(), Some(rest), go);
        drawing.button(rest, "The playhead: click to type a time, such as 2.5s or 48f", Command::new(ask));
    }
}

impl RulerDrag {
    pub fn follow(&self, session: &mut Session, ruler: Ruler, x: f32) -> Outcome {
        ruler.chase(session, x);
        let time = ruler.frame_at(session, x.clamp(ruler.axis.left - 30.0, ruler.axis.right + 30.0));
        match *self {
            Self::Scrub { .. } => session.seek(time),
            Self::Loop { fixed, .. } => session.set_loop((fixed != time).then(|| fixed.min(time)..fixed.max(time))),
            Self::End { axis } => {
                session.timeline.zoom.hold(axis);
                let sheet = session.sheet();
                let end = sheet.nearest_frame(axis.time(x)).max(sheet.frame());
                session.preview(|document| Ok(document.set_time(&Address::default().key("duration"), end)?))?;
            }
        }
        Ok(())
    }

    pub fn release(self, session: &mut Session) {
        if let Self::End { axis } = self {
            session.commit("Change the length");
            if axis.x(session.duration()) > axis.right {
                session.timeline.zoom = Default::default();
            }
        }
    }

    pub fn cancel(self, session: &mut Session) {
        match self {
            Self::Scrub { from } => session.seek(from),
            Self::Loop { before, .. } => session.set_loop(before),
            Self::End { .. } => {}
        }
    }
}

/// Asks for a time in any notation.
pub(crate) fn ask_time(
    session: &mut Session,
    title: &str,
    offered: Time,
    over: Option<Rect>,
    then: impl Fn(&mut Session, Time) -> Outcome + 'static,
) -> Outcome {
    let text = session.format_time(offered);
    let shown = text.clone();
    let then = Answer::new(move |session: &mut Session, typed: &str| {
        // What was offered is rounded for reading.
        let time = if typed == shown { offered } else { session.timeline.unit.parse(typed, session.frame_rate())? };
        then(session, time)
    });
    session.request(Request::Text { title: title.into(), text, over, then });
    Ok(())
}

fn set_duration(session: &mut Session, length: Time) -> Outcome {
    if length <= Time::ZERO {
        return Err("A cutscene must be longer than 0s".into());
    }
    session.edit("Change the length", |document| Ok(document.set_time(&Address::default().key("duration"), length)?))
}

/// A bar along the ruler's foot for each of the supervisor's warnings, and a tint over the lanes below it.
fn draw_warnings(drawing: &mut Drawing, session: &Session, ruler: Ruler, lanes: Rect) {
    let rate = session.frame_rate();
    for warning in &session.supervision.warnings {
        let Some(finding) = warning.finding.as_deref() else { continue };
        let [start, end] =
            [finding.frames.start, finding.frames.end].map(|frame| ruler.axis.x(rate.time_of(frame)).round());
        let bar = Rect::new(start, ruler.rect.max.y - WARNING_BAR - 1.0, (end - start).max(WARNING_BAR), WARNING_BAR);
        if bar.max.x > ruler.rect.min.x && bar.min.x < ruler.rect.max.x {
            drawing.rect(Rect::new(start, lanes.min.y, bar.width(), lanes.height()), palette::WARNING.faded(0.06));
            drawing.rounded(bar, 1.5, palette::WARNING);
            drawing.hint(bar.inset(-2.0, -3.0).intersection(ruler.rect), &warning.message);
        }
    }
}
