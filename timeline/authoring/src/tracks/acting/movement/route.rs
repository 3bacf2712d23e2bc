//! Where an actor goes, as samples of a [`Placement`]'s route: metres in the world, and radians about its Y.

use std::f32::consts::{PI, TAU};

use backlot_camera_tracks::Dolly;
use backlot_timeline::Time;
use backlot_timeline::acting::Placement;
use glam::{Vec3, Vec4};

use super::steps::{Steps, smoothed};
use super::terrain::Terrain;

/// Shares of an actor's height: how far before and behind it looks to round a corner, and how high it can step.
const CORNERING: f32 = 0.15;
pub const STEP_UP: f32 = 0.3;
/// How many heights below its path the ground is looked for.
const DROP: f32 = 20.0;

/// The angle that equals `angle` and is nearest to `near`.
pub fn unwrapped(angle: f32, near: f32) -> f32 {
    near + (angle - near + PI).rem_euclid(TAU) - PI
}

/// `height` is the actor's, in metres.
pub fn along_rail(Dolly { rail, travel, .. }: &Dolly, steps: Steps, height: f32) -> Vec<Vec4> {
    let (around, mut heading) = (f64::from(CORNERING * height), None);
    let sample = |time: Time| {
        let distance = travel.distance(time.seconds());
        let ahead = (rail.position(distance + around) - rail.position(distance - around)).with_y(0.0);
        if ahead.length() > 1e-3 * height {
            let angle = ahead.x.atan2(ahead.z);
            heading = Some(unwrapped(angle, heading.unwrap_or(angle)));
        }
        rail.position(distance).extend(heading.unwrap_or(0.0))
    };
    steps.times().map(sample).collect()
}

/// Lowers or raises a route onto the ground. Returns false if it finds none anywhere.
pub fn ground(route: &mut [Vec4], placement: &Placement, terrain: &Terrain, steps: Steps, height: f32) -> bool {
    let places: Vec<Vec3> =
        steps.times().zip(&*route).map(|(time, route)| placement.at(time).translation + route.truncate()).collect();
    let mut floor = None;
    let levels = places.iter().map(|&place| {
        // Staying near the last floor keeps a walker on a bridge, or under it.
        let onward = floor.and_then(|floor| terrain.ground(place.with_y(floor), STEP_UP * height, height));
        let hit = onward.or_else(|| terrain.ground(place, height / 2.0, DROP * height));
        floor = hit.map(|hit| hit.point.y).or(floor);
        floor
    });
    let levels: Vec<Option<f32>> = levels.collect();
    let Some(first) = levels.iter().find_map(|level| *level) else { return false };
    let levels = smoothed(&levels.iter().map(|level| level.unwrap_or(first)).collect::<Vec<_>>(), steps.within(0.2));
    for ((route, place), level) in route.iter_mut().zip(places).zip(levels) {
        route.y += level - place.y;
    }
    true
}
