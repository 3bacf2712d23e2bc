//! Scouts the sets for floors to stand on and clear lines of sight.

use std::f32::consts::TAU;

use backlot_assets::{Bounds, Hit, RayScene};
use glam::{Quat, Vec3};

use super::Listed;

/// Floors are looked for under this many points along each side of the sets.
const GRID: usize = 24;
const MOST_STOREYS: usize = 12;
/// The cosine of the steepest slope that counts as a floor, 25°.
const LEVEL: f32 = 0.9;

pub(crate) struct Location {
    pub bounds: Bounds,
    /// Each is searched for floors by itself.
    areas: Vec<Bounds>,
    rays: RayScene,
}

/// A place with headroom.
#[derive(Clone, Copy)]
pub(crate) struct Floor {
    pub point: Vec3,
    /// The share of the horizon that the fronts of walls fill. It is 0 on a roof and inside a solid.
    pub enclosure: f32,
    pub appeal: f32,
}

impl Location {
    pub(super) fn new(sets: &[Listed]) -> Option<Self> {
        let bounds = sets.iter().filter_map(|set| set.model.rest_bounds()).reduce(Bounds::union)?;
        Self::of(sets.iter().flat_map(|set| set.model.triangles(&set.model.rest_pose(), |_| true)), vec![bounds])
    }

    pub fn of(triangles: impl IntoIterator<Item = [Vec3; 3]>, areas: Vec<Bounds>) -> Option<Self> {
        let bounds = areas.iter().copied().reduce(Bounds::union).filter(|bounds| bounds.size().max_element() > 0.0)?;
        Some(Self { bounds, areas, rays: RayScene::new(triangles) })
    }

    /// The first thing in a direction, however far.
    pub fn look(&self, from: Vec3, direction: Vec3) -> Option<Hit> {
        self.rays.closest(from, direction, f32::MAX)
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        !self.rays.blocked(from, to - from, from.distance(to))
    }

    /// Floors for someone of a height, the most promising first.
    pub fn floors(&self, height: f32) -> Vec<Floor> {
        let mut floors: Vec<_> = self.areas.iter().flat_map(|&area| self.floors_within(area, height)).collect();
        floors.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
        floors
    }

    /// In no order.
    pub fn floors_within(&self, area: Bounds, height: f32) -> Vec<Floor> {
        let share = |step: usize| (step as f32 + 0.5) / GRID as f32;
        let tops = (0..GRID * GRID).map(|cell| Vec3::new(share(cell % GRID), 1.0, share(cell / GRID)));
        let tops = tops.map(|top| area.min + area.size() * top + Vec3::Y * height);
        let hits = tops.flat_map(|top| {
            let below = |hit: &Hit| self.look(hit.point - Vec3::Y * 0.01 * height, Vec3::NEG_Y);
            std::iter::successors(self.look(top, Vec3::NEG_Y), below).take(MOST_STOREYS)
        });
        let roomy = |hit: &Hit| self.is_clear(hit.point + Vec3::Y * 0.01 * height, hit.point + Vec3::Y * height);
        let is_floor = |hit: &Hit| hit.normal.y > LEVEL && hit.point.y > area.min.y - 0.1 * height && roomy(hit);
        hits.filter(is_floor).map(|hit| self.judge(&hit, height)).collect()
    }

    /// Likes a floor with room around it and something to see beyond, near the sets' middle. Back faces mean that it
    /// is inside a wall or outside a level's shell.
    fn judge(&self, floor: &Hit, height: f32) -> Floor {
        const RAYS: usize = 16;
        let hits: Vec<_> =
            around(RAYS).filter_map(|way| self.look(floor.point + Vec3::Y * 0.5 * height, way)).collect();
        let enclosure = hits.iter().filter(|hit| hit.front).count() as f32 / RAYS as f32;
        let backs = hits.iter().filter(|hit| !hit.front).count() as f32 / RAYS as f32 + f32::from(!floor.front);
        let room = hits.iter().map(|hit| hit.distance / (3.0 * height)).fold(1.0, f32::min);
        let aside = (floor.point - self.bounds.center()).with_y(0.0).length() / self.bounds.size().length();
        Floor { point: floor.point, enclosure, appeal: 2.0 * enclosure + room - 3.0 * backs - aside }
    }

    /// Where someone of `size` stands at about `mark`, if there is level floor there and nothing in their way.
    pub fn footing(&self, mark: Vec3, size: Vec3) -> Option<Vec3> {
        let (step, radius) = (0.1 * size.y, 0.5 * size.x.max(size.z));
        let floor_at = |point: Vec3| {
            let hit = self.rays.closest(point + Vec3::Y * step, Vec3::NEG_Y, 2.0 * step)?;
            (hit.normal.y > LEVEL).then_some(hit.point)
        };
        let foot = floor_at(mark)?;
        let is_supported = around(4).all(|way| floor_at(foot + way * 0.7 * radius).is_some());
        let mut spine = [0.12, 0.35, 0.6, 0.9].into_iter().map(|share| foot + Vec3::Y * share * size.y);
        let has_room = spine.all(|point| around(8).all(|way| self.is_clear(point, point + way * radius)));
        (is_supported && has_room && self.is_clear(foot + Vec3::Y * step, foot + Vec3::Y * size.y)).then_some(foot)
    }
}

/// Level directions, evenly spread, starting at +Z.
fn around(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| Quat::from_rotation_y(TAU * index as f32 / count as f32) * Vec3::Z)
}
