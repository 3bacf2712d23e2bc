//! Keys and cues in their lanes.

use std::ops::Range;

use backlot_authoring::Value;
use backlot_authoring::schema::Kind;
use backlot_camera_tracks::Ease;
use glam::{Vec2, vec2};

use super::spans;
use crate::Session;
use crate::canvas::{Color, Drawing, Rect, palette, text_width};
use crate::tracks::axis::Axis;
use crate::tracks::layout::{Hit, Layout, REACH, Row};
use crate::tracks::sheet::{Group, Style, Track};
use crate::tracks::{adding, icons};

/// Pixels between two keys, below which only the first is drawn.
const CROWDED: f32 = 4.0;

/// A track in its row.
pub(super) struct Lane<'a> {
    pub session: &'a Session,
    pub layout: &'a Layout,
    pub row: &'a Row,
    pub track: &'a Track,
    pub color: Color,
    pub is_silent: bool,
    pub hovered: Option<usize>,
}

pub(super) fn draw(drawing: &mut Drawing, session: &Session, layout: &Layout, row: &Row, hit: &Hit) {
    let group = layout.group(row);
    let Some(track) = row.track.as_deref() else {
        return group.into_iter().for_each(|group| draw_summary(drawing, session, layout, row, group));
    };
    let hovered = match hit {
        Hit::Item(other, place, _) if other.id == track.id => Some(*place),
        _ => None,
    };
    let is_silent = group.is_some_and(|group| session.timeline.switches.is_silent(group, track));
    let color = palette::of_table(group.map_or(track.property.name, |group| group.table));
    let lane = Lane {
        session,
        layout,
        row,
        track,
        color: if is_silent { palette::DISABLED } else { color },
        is_silent,
        hovered,
    };
    match track.style {
        _ if track.items.is_empty() => draw_advice(drawing, layout, row, adding::advice(track)),
        Style::Keys => lane.draw_keys(drawing),
        Style::Cues => lane.draw_cues(drawing),
        Style::Spans | Style::Shots => spans::draw(drawing, &lane),
    }
    lane.draw_anchors(drawing);
    if session.is_locked(&track.id) {
        let rect = layout.lanes(layout.rect(row));
        for x in (rect.min.x as i32 - 30..rect.max.x as i32).step_by(14).map(|x| x as f32) {
            drawing.line(
                [vec2(x, rect.max.y - 1.0), vec2(x + rect.height(), rect.min.y)],
                1.0,
                palette::BRIGHT.faded(0.08),
            );
        }
    }
}

/// The places of the items in view, leaving out those that would be drawn on top of the one before.
pub(crate) fn uncrowded(track: &Track, axis: Axis) -> impl Iterator<Item = usize> {
    let Range { start, end } = track.places_in(axis.range(REACH));
    let next = move |&place: &usize| {
        let clear = track.unshown(track.shown(track.items[place].at) + axis.length(CROWDED));
        Some(place + 1 + track.items[place + 1..end].partition_point(|item| item.horizon < clear))
            .filter(|&next| next < end)
    };
    std::iter::successors((start < end).then_some(start), next)
}

impl Lane<'_> {
    pub fn is_chosen(&self, place: usize) -> bool {
        self.layout.chosen.has(self.track, place)
    }

    fn center(&self, place: usize) -> Vec2 {
        self.layout.item_rect(self.row, self.track, &self.track.items[place]).center()
    }

    fn tint(&self, place: usize) -> Color {
        match self.is_chosen(place) {
            true => palette::BRIGHT,
            false if self.hovered == Some(place) => self.color.mix(palette::BRIGHT, 0.5),
            false => self.color,
        }
    }

    /// A dot under each item that hangs on something. From the one under the pointer or last selected, a tether to that.
    fn draw_anchors(&self, drawing: &mut Drawing) {
        let (track, axis, document) = (self.track, self.layout.ruler.axis, self.session.document());
        let y = self.layout.rect(self.row).max.y - 3.0;
        for place in uncrowded(track, axis).filter(|&place| track.items[place].is_anchored) {
            let item = &track.items[place];
            let (x, address) = (axis.x(track.shown(item.at)).round(), track.address_of(item));
            drawing.disc(vec2(x, y), 2.0, palette::ACCENT);
            let is_shown = self.hovered == Some(place) || self.session.selection().last() == Some(&address);
            let Some(anchor) = document.anchor(&address.key("at")).filter(|_| is_shown) else { continue };
            if let Some((_, time)) = document.anchor_points().into_iter().find(|(point, _)| point == anchor) {
                let post = axis.x(time).round().clamp(axis.left - 8.0, axis.right + 8.0);
                drawing.line([vec2(x, y), vec2(post, y), vec2(post, y - 7.0)], 1.5, palette::ACCENT);
            }
        }
    }

    /// The shape tells the way onward: a diamond is smooth, a triangle linear, a square a step and a disc a named ease.
    fn draw_keys(&self, drawing: &mut Drawing) {
        let (first, last) = (self.center(0), self.center(self.track.items.len() - 1));
        drawing.rect(Rect::between(first.floor(), last.floor() + Vec2::Y), self.color.faded(0.3));
        for place in uncrowded(self.track, self.layout.ruler.axis) {
            let (center, color) = (self.center(place), self.tint(place));
            if self.is_chosen(place) {
                drawing.diamond(center, 8.0, palette::ACCENT.faded(0.55));
            }
            match self.track.items[place].ease {
                Ease::Smooth => drawing.diamond(center, 5.0, color),
                Ease::Linear => {
                    drawing.polygon([(0.0, -5.0), (4.8, 3.5), (-4.8, 3.5)].map(|(x, y)| center + vec2(x, y)), color)
                }
                Ease::Step => drawing.rect(Rect::around(center.floor() + 0.5, Vec2::splat(7.0)), color),
                _ => drawing.disc(center, 4.0, color),
            }
            let Some(value) = self.track.table(&self.track.items[place]).and_then(|key| key.get("value")) else {
                continue;
            };
            let room = self.room_after(place);
            match swatch(value).filter(|_| self.track.property.kind == Kind::Color) {
                Some(swatch) if room.width() > 16.0 => {
                    drawing.rounded(Rect::new(room.min.x, room.min.y + 3.5, 14.0, 9.0), 2.0, swatch)
                }
                None if room.width() > 16.0 && matches!(value, Value::Bool(_) | Value::Text(_)) => {
                    let size = vec2(room.width().min(text_width(&figure(value), 11.0) + 2.0), room.height());
                    drawing.rect(Rect { max: room.min + size, ..room }.inset(-1.0, 6.0), palette::WELL);
                    drawing.text(room, figure(value), palette::DIM.text().small());
                }
                _ => {}
            }
        }
    }

    /// The space for a label, up to the next item.
    fn room_after(&self, place: usize) -> Rect {
        let (center, right) = (self.center(place), self.layout.ruler.axis.right);
        let next = if place + 1 < self.track.items.len() { self.center(place + 1).x - 7.0 } else { right };
        Rect { min: center + vec2(9.0, -8.0), max: vec2(next.min(right), center.y + 8.0) }
    }

    fn draw_cues(&self, drawing: &mut Drawing) {
        let (axis, items) = (self.layout.ruler.axis, &self.track.items);
        for place in uncrowded(self.track, axis) {
            let (center, color) = (self.center(place), self.tint(place));
            match self.track.is_pins() {
                true => drawing.icon(icons::PIN, center, color),
                false => {
                    let tag = [(-4.5, -6.0), (4.5, -6.0), (4.5, 1.5), (0.0, 6.5), (-4.5, 1.5)];
                    drawing.polygon(tag.map(|(x, y)| center + vec2(x, y)), color);
                }
            }
            let label = self.room_after(place);
            if label.width() > 16.0 {
                let color = if self.is_chosen(place) { palette::BRIGHT } else { self.color.mix(palette::TEXT, 0.5) };
                drawing.text(label, &items[place].label, color.text().small());
            }
        }
    }
}

/// A heading shows all its group's keys, when a camera is on, and the clips of a folded group.
fn draw_summary(drawing: &mut Drawing, session: &Session, layout: &Layout, row: &Row, group: &Group) {
    let (rect, axis) = (layout.rect(row), layout.ruler.axis);
    let bar = |drawing: &mut Drawing, track: &Track, place: usize, color: Color| {
        let span = layout.item_rect(row, track, &track.items[place]);
        drawing.rect(Rect::new(span.min.x, rect.max.y - 4.0, span.width() - 1.0, 2.0), color);
    };
    for shots in layout.sheet.shots.iter().filter(|_| group.table == "cameras") {
        let own = uncrowded(shots, axis).filter(|&place| shots.items[place].label == group.name);
        own.for_each(|place| bar(drawing, shots, place, spans::camera_color(&layout.sheet, &group.name)));
    }
    let mut drawn = std::collections::HashSet::new();
    for track in &group.tracks {
        if track.style == Style::Spans && session.timeline.folded.contains(&group.address) {
            uncrowded(track, axis).for_each(|place| bar(drawing, track, place, palette::of_table(group.table)));
        }
        for place in uncrowded(track, axis).take_while(|_| track.style == Style::Keys) {
            let (center, is_chosen) =
                (layout.item_rect(row, track, &track.items[place]).center(), layout.chosen.has(track, place));
            if drawn.insert((center.x / CROWDED) as i32) || is_chosen {
                drawing.diamond(center, 3.5, if is_chosen { palette::BRIGHT } else { palette::DISABLED });
            }
        }
    }
}

fn draw_advice(drawing: &mut Drawing, layout: &Layout, row: &Row, advice: &str) {
    let mut rect = layout.lanes(layout.rect(row));
    rect.cut_left(28.0);
    drawing.text(rect, advice, palette::DISABLED.text().sized(12.0));
}

/// A colour as it is written: in sRGB, or linear and cut off at white.
fn swatch(value: &Value) -> Option<Color> {
    let encoded = |linear: &Value| Some((palette::to_srgb(linear.as_number()? as f32) * 255.0).round() as u8);
    match value {
        Value::Text(text) => u32::from_str_radix(text.trim().strip_prefix('#')?, 16).ok().map(Color::hex),
        _ => match value.as_list()? {
            [red, green, blue] => Some(Color([encoded(red)?, encoded(green)?, encoded(blue)?, 255])),
            _ => None,
        },
    }
}

/// A value in few characters.
pub(super) fn figure(value: &Value) -> String {
    match value {
        Value::Bool(flag) => if *flag { "On" } else { "Off" }.into(),
        Value::Number(number) => format!("{}", (number * 1000.0).round() / 1000.0),
        Value::Text(text) => text.to_string(),
        Value::List(items) => items.iter().map(figure).collect::<Vec<_>>().join(", "),
        Value::Table(_) => String::new(),
    }
}
