//! Rails and keyed moves as lines in the world.

use backlot_authoring::{Address, Step, Value};
use backlot_camera_tracks::{Curve, Dolly};
use glam::{Affine3A, Vec3};

use super::{Owner, Stage, last_key, vector_of};

/// A longer cutscene gets a tick for every few frames.
const MOST_TICKS: i64 = 3600;
const LINES_A_SPAN: usize = 16;

pub(crate) struct Path {
    /// Of the rail's table, or of the keyed property.
    pub address: Address,
    pub course: Course,
    /// From its own numbers to the world.
    pub space: Affine3A,
}

pub(crate) enum Course {
    Rail(Box<Dolly>),
    Keys(Curve<Vec3>),
}

/// Where a move is on one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tick {
    pub frame: i64,
    pub position: Vec3,
    /// Metres a second.
    pub speed: f32,
}

/// What an address on a rail names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RailSpot {
    pub rail: Address,
    pub point: usize,
    /// 0 for the arriving handle, 1 for the leaving one.
    pub handle: Option<usize>,
}

pub(crate) const HANDLES: [&str; 2] = ["in_handle", "out_handle"];

impl RailSpot {
    pub fn of(address: &Address) -> Option<Self> {
        let (holder, step) = address.split_last()?;
        if let Some(handle) = HANDLES.iter().position(|name| last_key(address) == Some(name)) {
            return Some(Self { handle: Some(handle), ..Self::of(holder)? });
        }
        match (step, last_key(holder)) {
            (&Step::Index(point), Some("points")) => {
                Some(Self { rail: holder.split_last()?.0.clone(), point, handle: None })
            }
            _ => None,
        }
    }

    pub fn point_address(&self) -> Address {
        self.rail.key("points").index(self.point)
    }
}

/// A rail's point is written as three numbers, or as a table with a `position`.
pub(crate) fn entries_of(point: &Value) -> Vec<(&str, Value)> {
    match point.as_table() {
        Some(table) => table.iter().map(|(name, value)| (name, value.clone())).collect(),
        None => vec![("position", point.clone())],
    }
}

impl Stage<'_> {
    /// From the space of a rail's points to the world. An actor's `position` is added to its rail.
    pub fn rail_space(&self, owner: Owner, own: &Address, rail: &Address) -> Affine3A {
        if last_key(rail) == Some("aim_rail") {
            return Affine3A::IDENTITY;
        }
        let offset = matches!(owner, Owner::Role(_)).then(|| self.vector(&own.key("position"))).flatten();
        self.space(owner, own) * Affine3A::from_translation(offset.unwrap_or_default())
    }

    /// An owner's rails and, if `keyed`, its keyed position too.
    pub fn paths(&self, owner: Owner, own: &Address, keyed: bool) -> Vec<Path> {
        let rail = |name: &str| {
            let address = Some(self.property(own, name)).filter(|address| self.has(address))?;
            let space = self.rail_space(owner, own, &address);
            Some(Path { course: Course::Rail(Box::new(self.document.dolly(&address)?)), address, space })
        };
        let keys = || {
            let address = self.property(own, "position");
            let curve = self.document.vector_curve(&address).filter(|curve| curve.keys().len() > 1)?;
            Some(Path { course: Course::Keys(curve), address, space: self.space(owner, own) })
        };
        [rail("rail"), rail("aim_rail"), keyed.then(keys).flatten()].into_iter().flatten().collect()
    }

    /// A rail's points, or the keys, each with its address.
    pub fn points(&self, path: &Path) -> Vec<(Address, Vec3)> {
        let in_world = |(address, point)| (address, path.space.transform_point3(point));
        match &path.course {
            Course::Rail(dolly) => {
                let points = dolly.rail.points().iter().enumerate();
                points
                    .map(|(index, point)| (path.address.key("points").index(index), point.position))
                    .map(in_world)
                    .collect()
            }
            Course::Keys(_) => {
                let keys = self.list(&path.address).iter().enumerate();
                let value = |key: &Value| vector_of(key.get("value")?);
                keys.filter_map(|(index, key)| Some((path.address.index(index), value(key)?))).map(in_world).collect()
            }
        }
    }

    pub fn ticks(&self, path: &Path) -> Vec<Tick> {
        let rate = self.cutscene.frame_rate();
        let last = rate.frame_at(self.cutscene.duration());
        let tick = |frame: i64| {
            let seconds = rate.time_of(frame).seconds();
            let (position, speed) = match &path.course {
                Course::Rail(dolly) => (dolly.position(seconds), dolly.travel.speed(seconds).abs() as f32),
                Course::Keys(curve) => (curve.sample(seconds), curve.slope(seconds).length()),
            };
            Tick { frame, position: path.space.transform_point3(position), speed }
        };
        (0..=last).step_by((last / MOST_TICKS + 1) as usize).map(tick).collect()
    }
}

impl Path {
    pub fn dolly(&self) -> Option<&Dolly> {
        if let Course::Rail(dolly) = &self.course { Some(dolly) } else { None }
    }

    /// Points along a rail, each with its metres from the start.
    pub fn line(&self) -> Vec<(f64, Vec3)> {
        let Some(Dolly { rail, .. }) = self.dolly() else { return Vec::new() };
        let spans = rail.points().len() - usize::from(!rail.is_closed());
        let ends: Vec<_> = (0..=spans).filter_map(|point| rail.distance_to(point)).collect();
        let within = |ends: &[f64]| {
            let (from, length) = (ends[0], ends[1] - ends[0]);
            (0..LINES_A_SPAN).map(move |step| from + length * step as f64 / LINES_A_SPAN as f64)
        };
        let distances = ends.windows(2).flat_map(within).chain([rail.length()]);
        distances.map(|distance| (distance, self.space.transform_point3(rail.position(distance)))).collect()
    }

    /// The tips of a point's arriving and leaving handles. An open end has only one.
    pub fn handles(&self, point: usize) -> [Option<Vec3>; 2] {
        let Some(rail) = self.dolly().map(|dolly| &dolly.rail) else { return [None; 2] };
        let tip = |handle: Vec3| self.space.transform_point3(rail.points()[point].position + handle);
        rail.handles(point).map_or([None; 2], |handles| handles.map(|it| (it != Vec3::ZERO).then(|| tip(it))))
    }
}
