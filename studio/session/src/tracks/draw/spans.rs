//! Clips, sounds and shots in their lanes.

use std::ops::Range;

use backlot_camera_tracks::Ease;
use backlot_timeline::Time;
use glam::vec2;

use super::items::{Lane, uncrowded};
use crate::canvas::{Color, Drawing, Rect, palette};
use crate::tracks::sheet::{Item, Sheet, Style};

/// Neighbouring shots are told apart by their cameras' colours.
const CAMERAS: [Color; 6] = [
    Color::hex(0x72a7e8),
    Color::hex(0xb391e6),
    Color::hex(0x5fc2c0),
    Color::hex(0xe3a071),
    Color::hex(0xdd8cae),
    Color::hex(0xa9c474),
];
/// Pixels to a column of a waveform.
const COLUMN: f32 = 2.0;

pub(super) fn camera_color(sheet: &Sheet, name: &str) -> Color {
    let index = sheet.groups.iter().filter(|group| group.table == "cameras").position(|group| group.name == name);
    index.map_or(palette::of_table("cutscenes"), |index| CAMERAS[index % CAMERAS.len()])
}

pub(super) fn draw(drawing: &mut Drawing, lane: &Lane) {
    let (track, axis) = (lane.track, lane.layout.ruler.axis);
    let in_view = lane.layout.lanes(lane.layout.rect(lane.row)).inset(-8.0, 0.0);
    let rect_of = |place: usize| {
        let rect = lane.layout.item_rect(lane.row, track, &track.items[place]);
        Rect { max: rect.max - vec2(1.0, 0.0), ..rect }
    };
    let boxes = uncrowded(track, axis).map(|place| (place, rect_of(place).intersection(in_view)));
    let boxes: Vec<_> = boxes.filter(|(_, rect)| !rect.is_empty()).collect();
    for &(place, rect) in &boxes {
        let strength = if lane.is_chosen(place) {
            0.55
        } else if lane.hovered == Some(place) {
            0.43
        } else {
            0.34
        };
        drawing.rounded(rect, 3.0, palette::WELL.mix(lane.color_of(place), strength));
    }
    // Apart from the boxes, so that sounds that overlap are both seen.
    for &(place, rect) in &boxes {
        lane.draw_footage(drawing, &track.items[place], rect, lane.color_of(place));
    }
    if track.style == Style::Shots && track.items[0].at > Time::ZERO {
        // The first shot is also on before its time.
        let first = rect_of(0);
        let lead_in =
            Rect { min: first.min.with_x(axis.x(Time::ZERO).round()), max: first.max.with_x(first.min.x - 1.0) };
        drawing.rect(lead_in.intersection(in_view), palette::WELL.mix(lane.color_of(0), 0.16));
    }
    for &(place, rect) in &boxes {
        let item = &track.items[place];
        let earlier_end = place.checked_sub(1).map_or(item.at, |before| track.items[before].horizon);
        let faded_in = match track.style {
            Style::Shots if place > 0 => item.at + item.blend,
            // A clip inside a longer one comes and goes by its own `fade`.
            Style::Spans if earlier_end > item.end => {
                drawing.outline(rect, palette::WELL);
                item.at
            }
            Style::Spans if track.has("ease") => earlier_end.max(item.at),
            _ => item.at,
        };
        let fade = axis.x(track.shown(item.at)).round()..axis.x(track.shown(faded_in.min(item.end))).round() - 1.0;
        draw_crossfade(drawing, rect, fade.clone(), item.ease, lane.color_of(place));
        if track.style == Style::Shots {
            lane.draw_shot_marks(drawing, place, rect);
        }
        let next = (place + 1 < track.items.len()).then(|| rect_of(place + 1).min.x);
        let right = next.map_or(rect.max.x, |next| next.min(rect.max.x)) - 4.0;
        // A blend may fill its whole shot.
        let left = if right - fade.end > 50.0 { fade.end } else { rect.min.x };
        lane.draw_label(
            drawing,
            place,
            Rect { min: rect.min.with_x(left.max(rect.min.x).max(axis.left) + 7.0), max: rect.max.with_x(right) },
        );
    }
    for &(_, rect) in boxes.iter().filter(|(place, _)| lane.is_chosen(*place)) {
        drawing.outline(rect, palette::BRIGHT);
    }
}

impl Lane<'_> {
    fn color_of(&self, place: usize) -> Color {
        let item = &self.track.items[place];
        match self.track.style {
            Style::Shots => camera_color(&self.layout.sheet, &item.label),
            _ if item.footage.is_none() && self.track.has("file") => palette::ERROR,
            _ => self.color,
        }
    }

    fn draw_label(&self, drawing: &mut Drawing, place: usize, rect: Rect) {
        let item = &self.track.items[place];
        let is_reversed = self.track.table(item).and_then(|table| table.get("reverse")?.as_bool()) == Some(true);
        let speed = item.footage.map(|footage| if is_reversed { -footage.speed } else { footage.speed });
        let label = match speed.filter(|speed| *speed != 1.0) {
            Some(speed) => format!("{}  {}×", item.label, (speed * 100.0).round() / 100.0),
            None if self.track.style == Style::Shots => format!("{}   {}", place + 1, item.label),
            None => item.label.clone(),
        };
        // A sound's row has its name, which would only hide the waveform.
        if rect.width() > 14.0 && (self.track.id == self.track.address || self.track.is_lines()) {
            drawing.text(rect, label, if self.is_silent { palette::DIM } else { palette::BRIGHT }.text().sized(12.0));
        }
    }

    /// A waveform, the seams of a loop, or shade where the footage has run out.
    fn draw_footage(&self, drawing: &mut Drawing, item: &Item, rect: Rect, color: Color) {
        let (Some(footage), axis, track) = (item.footage, self.layout.ruler.axis, self.track) else { return };
        let reel =
            item.heard.as_ref().and_then(|heard| Some((heard, self.session.timeline.reels.waveform(&heard.file)?)));
        if let Some((heard, waveform)) = reel {
            let (span, loudest) = (track.span(item), waveform.peak(Time::ZERO..waveform.length()).max(0.05));
            let faded = |gone: Time, fade: Time| {
                if gone < fade { (gone.seconds() / fade.seconds()).max(0.0) as f32 } else { 1.0 }
            };
            // A line's words are written over it.
            let color = if track.is_lines() { color.faded(0.4) } else { color };
            for column in 0..(rect.width() / COLUMN) as usize {
                let x = rect.min.x + column as f32 * COLUMN;
                let (time, step) = (axis.time(x), axis.time(x + COLUMN) - axis.time(x));
                let played = (footage.offset + time - span.start).ticks();
                let played = if footage.loops { played.rem_euclid(footage.lap.ticks().max(1)) } else { played };
                let from = heard.from + Time::from_ticks(played);
                let fades = faded(time + step - span.start, heard.fade_in) * faded(span.end - time, heard.fade_out);
                let peak = waveform.peak(from..from + step) / loudest * fades;
                let reach = (peak * (rect.height() / 2.0 - 2.0)).round();
                drawing.rect(Rect::new(x, rect.center().y.floor() - reach, COLUMN, 2.0 * reach + 1.0), color);
            }
            return;
        }
        let lap = footage.lap.seconds() / footage.speed;
        if !lap.is_finite() || lap * axis.pixels_a_second < 8.0 {
            return;
        }
        let first = item.at.seconds() - footage.offset.seconds() / footage.speed;
        let passed = ((track.unshown(axis.time(rect.min.x)).seconds() - first) / lap).floor().max(0.0);
        let seam = |laps: f64| axis.x(track.shown(Time::from_seconds(first + laps * lap))).round();
        if !footage.loops {
            let held = Rect { min: rect.min.with_x(seam(1.0) + 1.0), ..rect }.intersection(rect);
            return drawing.rect(held, palette::WELL.faded(0.45));
        }
        for x in
            (1..=rect.width() as u32).map(|laps| seam(passed + f64::from(laps))).take_while(|x| *x < rect.max.x - 2.0)
        {
            drawing.polygon(
                [vec2(x - 3.0, rect.max.y), vec2(x, rect.max.y - 4.0), vec2(x + 3.0, rect.max.y)],
                palette::WELL,
            );
        }
    }

    /// Fades to and from a colour, and the handle of the blend.
    fn draw_shot_marks(&self, drawing: &mut Drawing, place: usize, rect: Rect) {
        let (shot, axis) = (&self.track.items[place], self.layout.ruler.axis);
        let length = |field| self.session.document().time(&self.track.address_of(shot).key(field)).unwrap_or_default();
        let fades = [(shot.at, shot.at + length("fade_in")), (shot.end, shot.end - length("fade_out"))];
        for (edge, inner) in fades.into_iter().filter(|(edge, inner)| edge != inner) {
            let [edge, inner] = [edge, inner].map(|time| axis.x(self.track.shown(time.clamp(shot.at, shot.end))));
            drawing.polygon(
                [vec2(edge, rect.min.y), vec2(inner, rect.min.y), vec2(edge, rect.max.y)],
                palette::SEAM.faded(0.7),
            );
        }
        let is_near = self.hovered == Some(place) || self.is_chosen(place) || shot.blend > Time::ZERO;
        if let Some(handle) = self.layout.blend_handle(self.row, self.track, place).filter(|_| is_near) {
            drawing.disc(handle, 3.0, palette::BRIGHT);
        }
    }
}

/// The two weights, one rising and one falling.
fn draw_crossfade(drawing: &mut Drawing, rect: Rect, xs: Range<f32>, ease: Ease, color: Color) {
    let area = Rect { min: rect.min.with_x(xs.start), max: rect.max.with_x(xs.end) };
    if area.width() < 2.0 || area.intersection(rect).is_empty() {
        return;
    }
    drawing.rect(area.intersection(rect), palette::WELL.mix(color, 0.2));
    for (from, to) in [(area.max.y - 1.0, area.min.y + 1.0), (area.min.y + 1.0, area.max.y - 1.0)] {
        let point = |step: u8| {
            let share = f32::from(step) / 16.0;
            vec2(
                area.min.x + area.width() * share,
                from + (to - from) * (ease.apply(share.into()) as f32).clamp(0.0, 1.0),
            )
        };
        drawing.line((0..=16).map(point), 1.0, color);
    }
}
