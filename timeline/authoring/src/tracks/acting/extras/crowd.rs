//! Moves all the extras together, step by step, keeping them out of walls, actors and each other.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{IVec2, Quat, Vec3, Vec3Swizzles, Vec4};

use super::behaviour::level;
use super::dice::Dice;
use super::mind::{Group, Mind, Moment};
use crate::tracks::acting::movement::route::{STEP_UP, unwrapped};
use crate::tracks::acting::movement::steps::{Steps, smoothed};
use crate::tracks::acting::movement::terrain::Terrain;

/// Seconds in which an extra takes up most of a change of velocity, and how far ahead it foresees a collision.
const REACTION: f32 = 0.25;
const FORESIGHT: f32 = 1.5;
/// Radians a second.
const TURN_RATE: f32 = 6.0;
/// Below this many heights a second, being nudged does not turn an extra round.
const SHUFFLE: f32 = 0.08;
const FEELERS: usize = 8;
/// How often overlaps are pushed apart in each step.
const PUSHES: usize = 4;

/// A circle on the ground that others keep out of.
#[derive(Clone, Copy)]
pub struct Body {
    pub place: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    pub height: f32,
}

pub struct Extra<'a> {
    pub group: &'a Group,
    pub mind: Mind,
    pub body: Body,
    pub heading: f32,
    /// Whether it has ground under it, which it then will not walk off.
    pub grounded: bool,
}

/// Finds the bodies near a point.
struct Grid {
    cell: f32,
    cells: HashMap<IVec2, Vec<usize>>,
}

impl Grid {
    fn new(bodies: &[Body], cell: f32) -> Self {
        let mut grid = Self { cell, cells: HashMap::new() };
        for (index, body) in bodies.iter().enumerate() {
            grid.cells.entry(grid.key(body.place)).or_default().push(index);
        }
        grid
    }

    fn key(&self, place: Vec3) -> IVec2 {
        (place.xz() / self.cell).floor().as_ivec2()
    }

    fn near(&self, place: Vec3) -> impl Iterator<Item = usize> {
        let key = self.key(place);
        let around = (0..9).map(move |cell| key.wrapping_add(IVec2::new(cell % 3 - 1, cell / 3 - 1)));
        around.filter_map(|key| self.cells.get(&key)).flatten().copied()
    }
}

impl Body {
    /// Those on different floors pass.
    fn meets(&self, other: &Self) -> bool {
        (self.place.y - other.place.y).abs() < self.height.max(other.height)
    }

    fn eye_levels(&self) -> [Vec3; 2] {
        [STEP_UP, 0.7].map(|share| self.place + Vec3::Y * share * self.height)
    }

    /// The nearest wall in a level direction: how far it is, and which way it faces.
    fn wall(&self, terrain: &Terrain, direction: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        let hits = self.eye_levels().into_iter().filter_map(|from| terrain.wall(from, direction, reach));
        let hit = hits.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        Some((hit.distance, level(hit.normal).normalize_or(-direction)))
    }

    fn is_clear_to(&self, terrain: &Terrain, point: Vec3) -> bool {
        let way = level(point - self.place);
        self.wall(terrain, way, way.length() + self.radius).is_none()
    }

    /// The move that takes it out of the walls that it touches.
    fn out_of_walls(&self, terrain: &Terrain) -> Vec3 {
        (0..FEELERS).fold(Vec3::ZERO, |moved, feeler| {
            let direction = Quat::from_rotation_y(TAU * feeler as f32 / FEELERS as f32) * Vec3::Z;
            let Some((distance, normal)) = self.wall(terrain, direction, 1.1 * self.radius) else { return moved };
            moved + normal * (self.radius + distance * direction.dot(normal) - moved.dot(normal)).max(0.0)
        })
    }

    /// A free place in the group's circle, which widens if it is full. Also says whether there is ground there.
    pub fn placed(mut self, group: &Group, terrain: &Terrain, others: &[Self], dice: &mut Dice) -> (Self, bool) {
        let floor =
            |point: Vec3| terrain.ground(point, self.height / 2.0, 20.0 * self.height).filter(|_| group.on_ground);
        let home = floor(group.home).map(|hit| hit.point);
        let lookout = Self { place: home.unwrap_or(group.home), ..self };
        let mut spot = self;
        for attempt in 0..400 {
            let point = lookout.place + dice.within(group.radius + self.radius * (attempt / 20) as f32);
            let level_with_home =
                |hit: &backlot_assets::Hit| (hit.point.y - lookout.place.y).abs() < self.height + 0.3 * group.radius;
            let ground = floor(point).filter(level_with_home);
            spot.place = ground.map_or(point, |hit| hit.point);
            let crowded =
                |other: &Self| other.meets(&spot) && level(other.place - point).length() < other.radius + spot.radius;
            let fits = !group.on_ground
                || (ground.is_some() >= home.is_some()
                    && lookout.is_clear_to(terrain, point)
                    && spot.out_of_walls(terrain) == Vec3::ZERO);
            if fits && !others.iter().any(crowded) {
                return (spot, ground.is_some());
            }
        }
        self.place = lookout.place;
        (self, home.is_some())
    }
}

/// Each extra's route. `actors` gives the bodies that go their own way, at a step.
pub fn simulate(
    extras: &mut [Extra],
    terrain: &Terrain,
    steps: Steps,
    actors: &dyn Fn(usize) -> Vec<Body>,
) -> Vec<Vec<Vec4>> {
    let (dt, mut routes) = (steps.seconds(), vec![Vec::new(); extras.len()]);
    for (step, time) in steps.times().enumerate() {
        let mut bodies: Vec<Body> = extras.iter().map(|extra| extra.body).chain(actors(step)).collect();
        let widest = bodies.iter().map(|body| body.radius).fold(1e-3, f32::max);
        let grid = Grid::new(&bodies, 8.0 * widest);
        let velocities = extras.iter_mut().enumerate().map(|(index, Extra { group, mind, body, .. })| {
            let now = Moment { step, time, place: body.place, spacing: 2.0 * body.radius };
            let wish = mind.wish(group, now, &|point| !group.on_ground || body.is_clear_to(terrain, point));
            let others = grid.near(body.place).filter(|&other| other != index).map(|other| &bodies[other]);
            let wish = sidestep(body, wish, others);
            let wish = if group.on_ground { skirt(body, wish, terrain) } else { wish };
            // They are already under way when the cutscene starts.
            body.velocity.lerp(wish, if step == 0 { 1.0 } else { (dt / REACTION).min(1.0) })
        });
        for (index, velocity) in velocities.collect::<Vec<_>>().into_iter().enumerate() {
            bodies[index].place += velocity * dt;
        }
        separate(&mut bodies, extras.len(), widest);
        for ((extra, route), wanted) in extras.iter_mut().zip(&mut routes).zip(bodies) {
            let before = extra.body.place;
            extra.walk_to(wanted.place, terrain);
            extra.body.velocity = level(extra.body.place - before) / dt;
            let (velocity, pace) = (extra.body.velocity, extra.body.velocity.length() / (SHUFFLE * extra.body.height));
            let turn = unwrapped(velocity.x.atan2(velocity.z), extra.heading) - extra.heading;
            let most = if step == 0 && pace > 1.0 { TAU } else { TURN_RATE * dt * (pace / 2.0 - 0.5).clamp(0.0, 1.0) };
            extra.heading += turn.clamp(-most, most);
            route.push(before.extend(extra.heading));
        }
    }
    for route in &mut routes {
        // Stairs and jostling are smoothed, but not the places, which have been kept clear.
        let eased = smoothed(route, steps.within(0.2));
        route.iter_mut().zip(eased).for_each(|(sample, eased)| (sample.y, sample.w) = (eased.y, eased.w));
    }
    routes
}

/// Bends a wish away from those whom it would soon run into, and gives way to one that is pressing close.
fn sidestep<'a>(body: &Body, wish: Vec3, others: impl Iterator<Item = &'a Body>) -> Vec3 {
    let (mut swerve, mut blocked) = (Vec3::ZERO, 0.0f32);
    for other in others.filter(|other| other.meets(body)) {
        let (apart, closing) = (level(other.place - body.place), wish - other.velocity);
        let (room, soon) =
            (1.25 * (body.radius + other.radius), apart.dot(closing) / closing.length_squared().max(1e-6));
        let miss = closing * soon - apart;
        if soon > 0.0 && soon < FORESIGHT && miss.length() < room {
            // Head on, both keep to their right.
            let aside = (miss + closing.cross(Vec3::Y).normalize_or_zero() * 0.05 * room).normalize_or_zero();
            swerve += aside * (room - miss.length()) / soon.max(REACTION) * (1.0 - soon / FORESIGHT);
            let in_front = apart.normalize_or_zero().dot(wish.normalize_or_zero()).max(0.0);
            let standing = 1.0 - (other.velocity.length() / wish.length().max(1e-6)).min(1.0);
            blocked = blocked.max(standing * in_front * ((room - apart.length()) / (0.15 * room)).clamp(0.0, 1.0));
        }
    }
    let most = wish.length().max(0.5 * body.height).min(wish.length() + swerve.length());
    (wish + swerve).clamp_length_max(most) * (1.0 - blocked)
}

/// Turns a wish along the wall that it would run into.
fn skirt(body: &Body, wish: Vec3, terrain: &Terrain) -> Vec3 {
    let (speed, reach) = (wish.length(), 1.5 * body.radius + 2.0 * REACTION * wish.length());
    let Some((distance, normal)) = body.wall(terrain, wish, reach) else { return wish };
    // Going on the way that it has begun keeps it from dithering before a flat wall.
    let along = normal.cross(Vec3::Y);
    let along = along * along.dot(wish + 2.0 * body.velocity).signum();
    let urgency = ((reach - distance) / (reach - body.radius) * 2.0).min(1.0);
    wish.lerp(along * speed, urgency).normalize_or_zero() * speed
}

/// Pushes overlapping bodies apart. Only the first `movable` give way.
fn separate(bodies: &mut [Body], movable: usize, widest: f32) {
    let grid = Grid::new(bodies, 3.0 * widest);
    for index in (0..PUSHES).flat_map(|_| 0..movable) {
        for other in grid.near(bodies[index].place).filter(|&other| other > index) {
            let apart = level(bodies[index].place - bodies[other].place);
            let overlap = bodies[index].radius + bodies[other].radius - apart.length();
            if overlap > 0.0 && bodies[index].meets(&bodies[other]) {
                let push = apart.normalize_or(Vec3::X) * overlap;
                let share = if other < movable { 0.5 } else { 1.0 };
                bodies[index].place += push * share;
                bodies[other].place -= push * (1.0 - share);
            }
        }
    }
}

impl Extra<'_> {
    /// Goes as far towards a place as walls and edges allow.
    fn walk_to(&mut self, place: Vec3, terrain: &Terrain) {
        let body = &mut self.body;
        if !self.group.on_ground {
            body.place = place;
            return;
        }
        let mut way = level(place - body.place);
        way += Body { place, ..*body }.out_of_walls(terrain);
        // Failing straight on, it tries along the edge.
        for degrees in [0.0f32, 45.0, -45.0, 80.0, -80.0] {
            let way = Quat::from_rotation_y(degrees.to_radians()) * way * degrees.to_radians().cos();
            let step = STEP_UP * body.height;
            let floor =
                |reach: f32| terrain.ground(body.place + way + way.normalize_or_zero() * reach, step, step + reach);
            let ground = floor(0.0);
            let is_safe = !self.grounded || (ground.is_some() && floor(body.radius / 2.0).is_some());
            if is_safe && body.wall(terrain, way, way.length() + body.radius / 4.0).is_none() {
                body.place = ground.map_or(body.place + way, |hit| hit.point);
                self.grounded = ground.is_some();
                return;
            }
        }
    }
}
