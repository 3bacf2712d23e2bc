//! Where everything is in the timeline panel, and what is at a point.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use backlot_authoring::Address;
use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::ruler::Ruler;
use super::sheet::{Chosen, Group, Item, Sheet, Style, Track};
use crate::Session;
use crate::canvas::{BAR_HEIGHT, Rect};

/// Pixels from a key's middle, or from a clip's edge, within which it is hit.
pub(super) const REACH: f32 = 6.0;
const SCROLLBAR: f32 = 9.0;

/// The rows that scroll, top down.
pub(super) struct Rows {
    rows: Vec<Row>,
    height: f32,
}

#[derive(Clone)]
pub(super) struct Row {
    /// `None` for the strips of shots and markers.
    pub group: Option<usize>,
    /// `None` for a group's heading, unless the group is one track.
    pub track: Option<Arc<Track>>,
    pub is_heading: bool,
    pub top: f32,
    pub height: f32,
}

pub(super) struct Layout {
    pub sheet: Rc<Sheet>,
    pub chosen: Rc<Chosen>,
    pub toolbar: Rect,
    pub ruler: Ruler,
    /// Everything under the ruler, and the part of that which scrolls.
    pub body: Rect,
    pub scrolling: Rect,
    pub scroll: f32,
    strips: Vec<Row>,
    rows: Rc<Rows>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Body,
    Start,
    End,
    /// Where a shot's blend ends.
    Blend,
}

pub(super) enum Hit {
    Nothing,
    Ruler,
    Divider,
    /// 0 is the one for time, and 1 the one for rows.
    Scrollbar(usize),
    Name(Row),
    /// One side of the frame around the selection.
    Frame(Part),
    Item(Arc<Track>, usize, Part),
    /// All of a group's keys at one moment, on its heading.
    Summary(usize, Time),
    Lane(Option<Row>),
}

impl Rows {
    fn of(sheet: &Sheet, is_folded: impl Fn(&Address) -> bool) -> Self {
        let (mut rows, mut top) = (Vec::new(), 0.0);
        for (index, group) in sheet.groups.iter().enumerate() {
            let own = group.own_track();
            let tracks = group.tracks.iter().skip(own.iter().count()).filter(|_| !is_folded(&group.address));
            for (place, track) in [own].into_iter().chain(tracks.map(Some)).enumerate() {
                let height = match track.map(|track| track.style) {
                    Some(Style::Spans) => 28.0,
                    _ if place == 0 => 23.0,
                    _ => 21.0,
                };
                rows.push(Row { group: Some(index), track: track.cloned(), is_heading: place == 0, top, height });
                top += height;
            }
        }
        Self { rows, height: top }
    }
}

impl Layout {
    pub fn of(session: &mut Session) -> Self {
        let (sheet, chosen) = (session.sheet(), session.chosen());
        let mut body = Rect::of_size(session.timeline.size);
        let (toolbar, ruler) = (body.cut_top(BAR_HEIGHT), Ruler::cut_from(&mut body, session));
        let mut scrolling = body;
        let markers = sheet.markers.iter().filter(|markers| !markers.items.is_empty()).map(|markers| (markers, 20.0));
        let strip = |(track, height): (&Arc<Track>, f32)| {
            let top = scrolling.cut_top(height).min.y;
            Row { group: None, track: Some(track.clone()), is_heading: true, top, height }
        };
        let strips = markers.chain(sheet.shots.iter().map(|shots| (shots, 31.0))).map(strip).collect();

        let timeline = &mut session.timeline;
        let rows =
            timeline.rows.get_or_insert_with(|| Rc::new(Rows::of(&sheet, |group| timeline.folded.contains(group))));
        let rows = rows.clone();
        timeline.scroll = timeline.scroll.min(rows.height + SCROLLBAR - scrolling.height()).max(0.0).round();
        Self { sheet, chosen, toolbar, ruler, body, scrolling, scroll: timeline.scroll, strips, rows }
    }

    /// The part of `rect` that is under the ruler's times.
    pub fn lanes(&self, rect: Rect) -> Rect {
        Rect { min: rect.min.with_x(self.ruler.rect.min.x), ..rect }
    }

    pub fn names(&self, rect: Rect) -> Rect {
        Rect { max: rect.max.with_x(self.ruler.rect.min.x - 1.0), ..rect }
    }

    pub fn group(&self, row: &Row) -> Option<&Group> {
        Some(&self.sheet.groups[row.group?])
    }

    /// The whole width of a row.
    pub fn rect(&self, row: &Row) -> Rect {
        let top = if row.group.is_some() { row.top + self.scrolling.min.y - self.scroll } else { row.top };
        Rect::new(0.0, top, self.body.width(), row.height)
    }

    pub fn strips(&self) -> &[Row] {
        &self.strips
    }

    /// The scrolling rows that reach between two heights of the panel, in view or not.
    pub fn rows_between(&self, top: f32, bottom: f32) -> &[Row] {
        let rows = &self.rows.rows;
        let rows = &rows[..rows.partition_point(|row| self.rect(row).min.y <= bottom)];
        &rows[rows.partition_point(|row| self.rect(row).max.y <= top)..]
    }

    pub fn rows_in_view(&self) -> &[Row] {
        self.rows_between(self.scrolling.min.y, self.scrolling.max.y)
    }

    pub fn row_at(&self, y: f32) -> Option<&Row> {
        let strip = self.strips.iter().find(|strip| (strip.top..strip.top + strip.height).contains(&y));
        strip.or_else(|| self.rows_between(y, y).first().filter(|_| y >= self.scrolling.min.y))
    }

    /// The scroll that brings the row of `address` into view, or else as much of its group as fits.
    pub fn scroll_to(&self, address: &Address) -> Option<f32> {
        let index = self.sheet.groups.iter().position(|group| group.holds(address))?;
        let mut rows = self.rows.rows.iter().filter(|row| row.group == Some(index));
        let own = rows.clone().rfind(|row| row.track.as_ref().is_some_and(|track| track.holds(address)));
        let first = own.or(rows.next())?;
        let last = own.or(rows.next_back()).unwrap_or(first);
        Some(self.scroll.max(last.top + last.height - self.scrolling.height()).min(first.top))
    }

    /// An item's box: a clip's, or a square around a key.
    pub fn item_rect(&self, row: &Row, track: &Track, item: &Item) -> Rect {
        let (rect, Range { start, end }) = (self.rect(row), track.span(item));
        let (left, right) = (self.ruler.axis.x(start).round(), self.ruler.axis.x(end).round());
        match track.style {
            Style::Spans | Style::Shots => {
                Rect::new(left, rect.min.y + 2.0, (right - left).max(3.0), rect.height() - 5.0)
            }
            _ => Rect::around(vec2(left + 0.5, rect.center().y - 0.5), Vec2::splat(2.0 * REACH)),
        }
    }

    /// The frame that scales the selection, when that is several things at several times.
    pub fn frame(&self) -> Option<Rect> {
        let Chosen { picks, extent, .. } = &*self.chosen;
        let is_several = picks.len() > 1 || picks.first().is_some_and(|pick| pick.places.len() > 1);
        let extent = extent.as_ref().filter(|extent| is_several && !extent.is_empty())?;
        let is_chosen = |row: &&Row| row.track.as_ref().is_some_and(|track| !self.chosen.places(track).is_empty());
        let mut rows = self.strips.iter().chain(self.rows_in_view()).filter(is_chosen).map(|row| self.rect(row));
        let first = rows.next()?;
        let bottom = rows.next_back().unwrap_or(first).max.y.min(self.body.max.y);
        let [left, right] = [extent.start, extent.end].map(|time| self.ruler.axis.x(time).round());
        Some(Rect::between(vec2(left - 13.0, first.min.y.max(self.body.min.y)), vec2(right + 14.0, bottom - 1.0)))
    }

    /// A scrollbar's trough and thumb, and how many pixels of content one of its own stands for.
    pub fn scrollbar(&self, direction: usize) -> Option<(Rect, Rect, f32)> {
        let (mut lanes, axis) = (self.lanes(self.scrolling), self.ruler.axis);
        let (trough, before, after) = match direction {
            0 => (
                lanes.cut_bottom(SCROLLBAR),
                axis.left - axis.far_x(Time::ZERO),
                axis.far_x(self.sheet.duration) - axis.right,
            ),
            _ => (lanes.cut_right(SCROLLBAR), self.scroll, self.rows.height - self.scroll - self.scrolling.height()),
        };
        let (length, before, after) = (trough.size()[direction], before.max(0.0), after.max(0.0));
        let thumb_length = (length * length / (length + before + after)).max(24.0);
        let ratio = (before + after) / (length - thumb_length).max(1.0);
        let mut thumb = trough.inset(2.0, 2.0);
        thumb.min[direction] = trough.min[direction] + before / ratio;
        thumb.max[direction] = thumb.min[direction] + thumb_length;
        (before + after > 1.0).then_some((trough, thumb, ratio))
    }

    pub fn hit(&self, point: Vec2) -> Hit {
        let on_scrollbar = |direction: &usize| self.scrollbar(*direction).is_some_and(|bar| bar.0.contains(point));
        let (row, divider) = (self.row_at(point.y), self.ruler.rect.min.x);
        if self.ruler.rect.contains(point) {
            return Hit::Ruler;
        } else if !self.body.contains(point) {
            return Hit::Nothing;
        } else if (divider - 4.0..divider + 1.0).contains(&point.x) {
            return Hit::Divider;
        } else if point.x < divider {
            return row.cloned().map_or(Hit::Nothing, Hit::Name);
        } else if let Some(direction) = (0..2).find(on_scrollbar) {
            return Hit::Scrollbar(direction);
        }
        let item = row.and_then(|row| match (&row.track, row.group) {
            (Some(track), _) => {
                self.item_at(row, track, point).map(|(place, part)| Hit::Item(track.clone(), place, part))
            }
            (None, group) => self.summary_at(group?, point.x).map(|time| Hit::Summary(group.unwrap_or(0), time)),
        });
        let frame = self.frame().filter(|frame| (frame.min.y..frame.max.y).contains(&point.y));
        let sides = frame.into_iter().flat_map(|frame| [(frame.min.x, Part::Start), (frame.max.x, Part::End)]);
        let is_on_key = matches!(&item, Some(Hit::Item(track, ..)) if track.style == Style::Keys);
        let side =
            sides.filter(|(x, _)| (x - point.x).abs() <= 4.0 && !is_on_key).map(|(_, part)| Hit::Frame(part)).next();
        side.or(item).unwrap_or_else(|| Hit::Lane(row.cloned()))
    }

    /// The little handle at the end of a shot's blend. With no blend it sits just inside the cut.
    pub fn blend_handle(&self, row: &Row, track: &Track, place: usize) -> Option<Vec2> {
        let shot = &track.items[place];
        let rect = self.item_rect(row, track, shot);
        let x = self.ruler.axis.x(track.shown(shot.at + shot.blend)).min(rect.max.x - 7.0).max(rect.min.x + 9.0);
        (place > 0 && rect.width() > 30.0).then(|| vec2(x.round(), rect.min.y + 4.0))
    }

    fn near(&self, track: &Track, x: f32, pixels: f32) -> Range<usize> {
        track.places_in(self.ruler.axis.time(x - pixels)..self.ruler.axis.time(x + pixels))
    }

    fn item_at(&self, row: &Row, track: &Track, point: Vec2) -> Option<(usize, Part)> {
        let near = self.near(track, point.x, REACH + 1.0);
        let rects = near.map(|place| (place, self.item_rect(row, track, &track.items[place])));
        let mut candidates = Vec::new();
        for (place, rect) in rects {
            let is_inside = (rect.min.x..rect.max.x).contains(&point.x);
            if matches!(track.style, Style::Keys | Style::Cues) {
                candidates.push(((rect.center().x - point.x).abs(), place, Part::Body));
                continue;
            }
            let is_shots = track.style == Style::Shots;
            let handle = self.blend_handle(row, track, place).filter(|at| is_shots && at.distance(point) <= 5.0);
            candidates.extend(handle.map(|_| (-1.0, place, Part::Blend)));
            let edges = [
                (rect.min.x, Part::Start, track.can_trim() || (is_shots && track.items[place].at > Time::ZERO)),
                (rect.max.x, Part::End, track.can_trim()),
            ];
            // Of two edges that meet, the one of the clip under the pointer is gripped.
            let (reach, bias) = if is_inside { (REACH.min(rect.width() / 3.0), 0.0) } else { (REACH - 2.0, 1.0) };
            let edges = edges.into_iter().filter(|&(x, _, exists)| exists && (x - point.x).abs() <= reach);
            candidates.extend(edges.map(|(x, part, _)| ((x - point.x).abs() + bias, place, part)));
            candidates.extend(is_inside.then_some((
                if self.chosen.has(track, place) { 50.0 } else { 100.0 },
                place,
                Part::Body,
            )));
        }
        candidates.into_iter().rev().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place, part)| (place, part))
    }

    fn summary_at(&self, group: usize, x: f32) -> Option<Time> {
        let tracks = self.sheet.groups[group].tracks.iter().filter(|track| track.style == Style::Keys);
        let times = tracks.flat_map(|track| self.near(track, x, REACH).map(|place| track.shown(track.items[place].at)));
        times.min_by_key(|time| (*time - self.ruler.axis.time(x)).ticks().abs())
    }
}
