//! A path through space, measured in metres.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::segment::{bezier, quadrature, rising_root};
use crate::{Curve, Error, Key, rail_shape};

/// A place that a rail passes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RailPoint {
    pub position: Vec3,
    /// The Bézier handle on the arriving side, relative to `position`. `None` is automatic.
    pub in_handle: Option<Vec3>,
    /// The Bézier handle on the leaving side, relative to `position`. `None` is automatic.
    pub out_handle: Option<Vec3>,
    /// The rail changes direction at once here.
    pub corner: bool,
    /// Degrees about the camera's own Z axis.
    pub roll: f32,
}

impl From<Vec3> for RailPoint {
    fn from(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }
}

/// A smooth path through points. It knows nothing of time: [`Travel`](crate::Travel) gives the distance to ask for.
///
/// Distances beyond the ends are clamped, or go round again on a closed rail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Layout", into = "Layout")]
pub struct Rail {
    layout: Layout,
    spans: Vec<[DVec3; 4]>,
    /// In order of distance. Empty when the rail has no length.
    pieces: Vec<Piece>,
    /// The distance to each point, then to the first again if the rail is closed.
    distances: Vec<f64>,
    /// Over distance.
    roll: Curve<f32>,
}

/// All that is stored. The tables are rebuilt on loading, so they cannot disagree with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layout {
    points: Vec<RailPoint>,
    closed: bool,
}

/// A part of a span that is short enough for one quadrature to measure.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Piece {
    span: usize,
    from: f64,
    to: f64,
    distance: f64,
    length: f64,
}

impl Rail {
    /// Any number of points from one up, repeated or not.
    pub fn new(points: impl IntoIterator<Item = impl Into<RailPoint>>, closed: bool) -> Result<Self, Error> {
        Layout { points: points.into_iter().map(Into::into).collect(), closed }.try_into()
    }

    /// The points as they were given.
    pub fn points(&self) -> &[RailPoint] {
        &self.layout.points
    }

    /// Whether the last point is joined to the first.
    pub fn is_closed(&self) -> bool {
        self.layout.closed
    }

    /// Metres.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Metres from the start to a point. On a closed rail the count goes on into further laps.
    pub fn distance_to(&self, point: usize) -> Option<f64> {
        let count = self.points().len();
        let laps = point / count;
        (laps == 0 || self.is_closed()).then(|| laps as f64 * self.length() + self.distances[point % count])
    }

    /// The in and out handles in effect at a point, automatic or not, relative to it. An open end's is zero.
    pub fn handles(&self, point: usize) -> Option<[Vec3; 2]> {
        self.points().get(point)?;
        let before =
            if point == 0 && self.is_closed() { self.spans.last() } else { self.spans.get(point.wrapping_sub(1)) };
        let handles = [before.map(|span| span[2] - span[3]), self.spans.get(point).map(|span| span[1] - span[0])];
        Some(handles.map(|handle| handle.unwrap_or_default().as_vec3()))
    }

    /// The place this many metres from the start.
    pub fn position(&self, distance: f64) -> Vec3 {
        self.exact_position(distance).as_vec3()
    }

    /// The unit direction in which distance grows. `None` on a rail of no length.
    pub fn direction(&self, distance: f64) -> Option<Vec3> {
        let (span, parameter) = self.locate(distance)?;
        // A handle of no length has no direction at its point, but has one just inside.
        let along = velocity(span, parameter.clamp(1e-6, 1.0 - 1e-6)).try_normalize();
        along.or_else(|| velocity(span, parameter + 1e-4).try_normalize()).map(|along| along.as_vec3())
    }

    /// Degrees, eased between the points' own.
    pub fn roll(&self, distance: f64) -> f32 {
        self.roll.sample(self.on_rail(distance))
    }

    pub(crate) fn exact_position(&self, distance: f64) -> DVec3 {
        self.locate(distance).map_or(self.points()[0].position.as_dvec3(), |(span, parameter)| {
            DVec3::from_array(std::array::from_fn(|axis| bezier(span.map(|control| control[axis]), parameter)))
        })
    }

    fn on_rail(&self, distance: f64) -> f64 {
        let length = self.length();
        if self.is_closed() && length > 0.0 { distance.rem_euclid(length) } else { distance.clamp(0.0, length) }
    }

    fn locate(&self, distance: f64) -> Option<(&[DVec3; 4], f64)> {
        let distance = self.on_rail(distance);
        let piece =
            self.pieces.get(self.pieces.partition_point(|piece| piece.distance <= distance).saturating_sub(1))?;
        let span = &self.spans[piece.span];
        let wanted = (distance - piece.distance).min(piece.length);
        let guess = piece.from + (piece.to - piece.from) * wanted / piece.length;
        let miss = |parameter| (arc(span, piece.from, parameter) - wanted, velocity(span, parameter).length());
        Some((span, rising_root(piece.from, piece.to, guess, piece.length * 1e-9, miss)))
    }
}

impl TryFrom<Layout> for Rail {
    type Error = Error;

    fn try_from(layout: Layout) -> Result<Self, Error> {
        let first = layout.points.first().ok_or(Error::Empty("a rail's list of points"))?;
        let finite = |point: &RailPoint| {
            [Some(point.position), point.in_handle, point.out_handle].into_iter().flatten().all(Vec3::is_finite)
        };
        in_range(layout.points.iter().all(finite), "a rail's point")?;

        let spans = rail_shape::controls(&layout.points, layout.closed);
        let (mut pieces, mut distances) = (Vec::new(), vec![0.0]);
        for (index, span) in spans.iter().enumerate() {
            for quarter in [0.0, 0.25, 0.5, 0.75] {
                measure(span, index, quarter, quarter + 0.25, &mut pieces);
            }
            distances.push(measured(&pieces));
        }

        let mut rolls: Vec<_> = layout.points.iter().map(|point| point.roll).collect();
        if layout.closed {
            // A loop that has rolled right round closes without unwinding.
            rolls.push(first.roll + ((rolls[rolls.len() - 1] - first.roll) / 360.0).round() * 360.0);
        }
        let roll = if rolls.iter().all(|&roll| roll == 0.0) {
            Curve::default()
        } else {
            Curve::from_keys(distances.iter().zip(rolls).map(|(&distance, roll)| Key::new(distance, roll)))?
        };
        Ok(Self { layout, spans, pieces, distances, roll })
    }
}

impl From<Rail> for Layout {
    fn from(rail: Rail) -> Self {
        rail.layout
    }
}

fn velocity([a, b, c, d]: &[DVec3; 4], u: f64) -> DVec3 {
    let v = 1.0 - u;
    (*b - *a) * (3.0 * v * v) + (*c - *b) * (6.0 * u * v) + (*d - *c) * (3.0 * u * u)
}

fn arc(span: &[DVec3; 4], from: f64, to: f64) -> f64 {
    quadrature(from, to, |u| velocity(span, u).length())
}

fn measured(pieces: &[Piece]) -> f64 {
    pieces.last().map_or(0.0, |piece| piece.distance + piece.length)
}

/// Halves a piece until measuring it in halves changes nothing. Only a cusp reaches the smallest size.
fn measure(span: &[DVec3; 4], index: usize, from: f64, to: f64, pieces: &mut Vec<Piece>) {
    let (middle, length) = ((from + to) / 2.0, arc(span, from, to));
    let turns_back = velocity(span, from).dot(velocity(span, to)) < 0.0;
    let rough = turns_back || (arc(span, from, middle) + arc(span, middle, to) - length).abs() > length * 1e-8;
    if rough && to - from > 1e-4 {
        measure(span, index, from, middle, pieces);
        measure(span, index, middle, to, pieces);
    } else if length > 0.0 {
        pieces.push(Piece { span: index, from, to, distance: measured(pieces), length });
    }
}
