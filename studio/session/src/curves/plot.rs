//! Where everything is in the curve editor, and what is at a point.

use std::ops::Range;
use std::rc::Rc;

use backlot_timeline::Time;
use glam::{Vec2, vec2};

use super::channels::Subject;
use super::graph::{Graph, Side};
use super::ride::Station;
use crate::Session;
use crate::canvas::{BAR_HEIGHT, Rect};
use crate::tracks::ruler::Ruler;
use crate::tracks::sheet::Chosen;
use crate::tracks::uncrowded;

/// Pixels within which a key, a handle or a curve is hit.
const REACH: f32 = 7.0;
/// Pixels from a key to a handle whose length has no effect.
const HANDLE: f32 = 44.0;
const GUTTER: f32 = 54.0;
const STATIONS: f32 = 26.0;

pub(super) struct Plot {
    pub subject: Rc<Subject>,
    pub chosen: Rc<Chosen>,
    pub toolbar: Rect,
    pub ruler: Ruler,
    pub list: Rect,
    /// For the figures of the values.
    pub gutter: Rect,
    pub area: Rect,
    /// Under a speed graph, where the rail's points are. Otherwise it has no height.
    pub strip: Rect,
    pub values: Range<f64>,
    /// Each plotted curve, as its graph's index and its component.
    pub traces: Vec<Trace>,
    picked: [bool; 3],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trace {
    pub graph: usize,
    pub component: usize,
}

pub(super) enum Hit {
    Nothing,
    Ruler,
    List,
    Station(Station),
    Handle(Trace, usize, Side),
    Key(Trace, usize),
    Blank,
}

impl Plot {
    pub fn of(session: &mut Session) -> Self {
        let (subject, chosen) = (Subject::of(session), session.chosen());
        let mut area = Rect::of_size(session.curves.size);
        let (toolbar, ruler) = (area.cut_top(BAR_HEIGHT), Ruler::cut_from(&mut area, session));
        let mut list = area.cut_left(ruler.corner.width());
        let gutter = list.cut_right(GUTTER);
        list.cut_right(1.0);
        let strip = area.cut_bottom(if subject.ride.is_some() { STATIONS } else { 0.0 });
        let traces = subject.graphs.iter().enumerate().flat_map(|(index, graph)| {
            let is_shown =
                |component: &usize| !session.curves.hidden.contains(&(graph.track.address.clone(), *component));
            (0..graph.components).filter(is_shown).map(move |component| Trace { graph: index, component })
        });
        let traces: Vec<_> = traces.collect();
        let values = session.curves.values.clone().unwrap_or_else(|| fitted(&subject, &traces));
        Self {
            subject,
            chosen,
            toolbar,
            ruler,
            list,
            gutter,
            area,
            strip,
            values,
            traces,
            picked: session.curves.picked,
        }
    }

    pub fn graph(&self, trace: Trace) -> &Graph {
        &self.subject.graphs[trace.graph]
    }

    /// Of value, for each pixel upward.
    pub fn per_pixel(&self) -> f64 {
        (self.values.end - self.values.start) / f64::from(self.area.height().max(1.0))
    }

    pub fn y(&self, value: f64) -> f32 {
        self.area.max.y - ((value - self.values.start) / self.per_pixel()).clamp(-1e4, 1e4) as f32
    }

    pub fn value(&self, y: f32) -> f64 {
        self.values.start + f64::from(self.area.max.y - y) * self.per_pixel()
    }

    /// A curve's point at a time of the playhead.
    pub fn point(&self, trace: Trace, shown: Time) -> Vec2 {
        let graph = self.graph(trace);
        vec2(
            self.ruler.axis.x(shown),
            self.y(graph.curve.sample(graph.track.unshown(shown).seconds())[trace.component].into()),
        )
    }

    pub fn key(&self, trace: Trace, place: usize) -> Vec2 {
        let graph = self.graph(trace);
        let value = graph.curve.keys()[place].value[trace.component];
        vec2(self.ruler.axis.x(graph.track.shown(graph.track.items[place].at)), self.y(value.into()))
    }

    pub fn is_picked(&self, trace: Trace, place: usize) -> bool {
        let graph = self.graph(trace);
        let counts = graph.components == 1 || self.picked[trace.component] || self.picked == [false; 3];
        counts && self.chosen.has(&graph.track, place)
    }

    pub fn keys_in_view(&self) -> impl Iterator<Item = (Trace, usize)> {
        let places =
            |&trace: &Trace| uncrowded(&self.graph(trace).track, self.ruler.axis).map(move |place| (trace, place));
        self.traces.iter().flat_map(places)
    }

    /// The handles of the picked keys, where the curve follows them.
    pub fn handles(&self) -> impl Iterator<Item = (Trace, usize, Side, Vec2)> {
        let picked = self.keys_in_view().filter(|&(trace, place)| self.is_picked(trace, place));
        let sides = picked.flat_map(|(trace, place)| [Side::In, Side::Out].map(|side| (trace, place, side)));
        sides.filter_map(|(trace, place, side)| {
            let (graph, key) = (self.graph(trace), &self.graph(trace).curve.keys()[place]);
            let weight = graph.weight(place, side);
            let seconds = graph.reach(place, side)? * f64::from(weight.unwrap_or(1.0 / 3.0)) * side.sign();
            let rise = f64::from(graph.slopes(place, side)[trace.component]) * seconds;
            let [from, to] =
                [key.at, key.at + seconds].map(|at| self.ruler.axis.far_x(graph.track.shown(Time::from_seconds(at))));
            let arm = vec2(to - from, -(rise / self.per_pixel()) as f32);
            let arm = if weight.is_some() {
                arm.clamp_length_max(1e4)
            } else {
                arm.normalize_or_zero() * arm.length().clamp(16.0, HANDLE)
            };
            Some((trace, place, side, self.key(trace, place) + arm))
        })
    }

    pub fn station(&self, station: &Station) -> Vec2 {
        let shown = self.subject.ride.as_ref().map_or(station.at, |ride| ride.speed.shown(station.at));
        vec2(self.ruler.axis.x(shown).round() + 0.5, self.strip.center().y)
    }

    /// The curve that passes nearest above or below a point.
    pub fn trace_near(&self, point: Vec2) -> Option<Trace> {
        let miss = |trace: &Trace| (self.point(*trace, self.ruler.axis.time(point.x)).y - point.y).abs();
        self.traces.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    pub fn hit(&self, point: Vec2) -> Hit {
        if self.ruler.rect.contains(point) {
            return Hit::Ruler;
        } else if self.list.contains(point) {
            return Hit::List;
        } else if self.strip.contains(point) {
            let stations = self.subject.ride.iter().flat_map(|ride| &ride.stations);
            let misses = stations
                .map(|station| ((self.station(station).x - point.x).abs() - 3.0, Hit::Station(station.clone())));
            return nearest(misses).unwrap_or(Hit::Nothing);
        } else if !self.area.contains(point) {
            return Hit::Nothing;
        }
        // Where components lie on one another, the one that is picked already is gripped.
        let keys = self.keys_in_view().map(|(trace, place)| {
            let bias = if self.is_picked(trace, place) { 0.5 } else { 0.0 };
            (self.key(trace, place).distance(point) - bias, Hit::Key(trace, place))
        });
        let handles =
            self.handles().map(|(trace, place, side, at)| (at.distance(point), Hit::Handle(trace, place, side)));
        nearest(keys.chain(handles)).unwrap_or(Hit::Blank)
    }
}

fn nearest(misses: impl Iterator<Item = (f32, Hit)>) -> Option<Hit> {
    misses.filter(|(miss, _)| *miss <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
}

/// All keys and overshoots, with a margin. A speed is always seen against zero.
fn fitted(subject: &Subject, traces: &[Trace]) -> Range<f64> {
    let moments = || (0..=96).map(|step| Time::from_ticks(subject.sheet.duration.ticks() / 96 * step));
    let curves = traces.iter().flat_map(|trace| {
        let Graph { curve, track, .. } = &subject.graphs[trace.graph];
        let between = moments().map(|shown| curve.sample(track.unshown(shown).seconds()));
        curve.values().chain(between).map(|value| f64::from(value[trace.component]))
    });
    let speeds = subject.ride.iter().flat_map(|ride| moments().map(|shown| ride.speed_at(shown)).chain([0.0]));
    let (low, high) = curves
        .chain(speeds)
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 1.0));
    let margin = if high - low > 1e-6 { (high - low) * 0.16 } else { (high.abs() / 2.0).max(1.0) };
    // Room to drag a speed upward.
    low - margin * if subject.ride.is_some() { 0.5 } else { 1.0 }
        ..high + margin * if subject.ride.is_some() { 2.5 } else { 1.0 }
}
