//! Measures how fast a cycle walks, from how its planted feet pass under it.

use std::f32::consts::TAU;
use std::sync::Arc;

use backlot_timeline::acting::Clip;
use glam::{Vec2, Vec3};

use crate::tracks::acting::puppet::{Puppet, model_space};
use crate::tracks::acting::root;
use crate::tracks::acting::source::Footage;

const SAMPLES: usize = 120;
/// A foot this near its lowest, as a share of the model's height, is on the ground.
const CONTACT: f32 = 0.008;
/// A joint that gets this low, as a share of the model's height, may be a creature's foot.
const LOW: f32 = 0.12;
/// Slower than this many heights a second is standing still.
const STANDING: f32 = 0.04;

pub struct Cycle {
    /// On the spot.
    pub clip: Arc<Clip>,
    pub period: f32,
    /// In the model's units a second; zero for an idle.
    pub speed: f32,
    /// The share of the cycle at which the first foot is in the middle of its stance.
    pub footfall: f32,
}

pub fn measure(puppet: &Puppet, footage: &Footage) -> Cycle {
    let (period, height) = (footage.duration.seconds() as f32, puppet.height());
    let (on_the_spot, trail) = root::extract(puppet, &footage.clip);
    let travelled = trail.between(0.0, period).shift.length();
    let travels = travelled > STANDING * height * period;
    let clip = if travels { Arc::new(on_the_spot) } else { footage.clip.clone() };
    let pose = |sample: usize| model_space(&puppet.rig, &puppet.pose(&clip, period * sample as f32 / SAMPLES as f32));
    let poses: Vec<_> = (0..=SAMPLES).map(pose).collect();
    let path = |joint: usize| poses.iter().map(|pose| Vec3::from(pose[joint].translation)).collect::<Vec<_>>();
    let lowest = |path: &[Vec3]| path.iter().map(|point| point.y).fold(f32::MAX, f32::min);

    let feet: Vec<usize> = match &puppet.humanoid {
        Ok(body) => body
            .sides
            .iter()
            .flat_map(|side| side.toes.into_iter().chain([side.loose_foot.unwrap_or(side.leg[2])]))
            .collect(),
        Err(_) => {
            let swings = |path: &[Vec3]| path.iter().any(|point| (point.z - path[0].z).abs() > STANDING * height);
            let is_foot = |path: &[Vec3]| swings(path) && lowest(path) < puppet.bounds[0].y + LOW * height;
            (0..puppet.rig.len()).filter(|&joint| is_foot(&path(joint))).collect()
        }
    };
    let (mut speeds, mut stance) = (Vec::new(), Vec2::ZERO);
    for (order, (&foot, path)) in feet.iter().zip(feet.iter().map(|&foot| path(foot))).enumerate() {
        // A run may press its toes below where they rest.
        let floor = lowest(&path).max(puppet.rest_position(foot).y.min(lowest(&path) + 2.0 * CONTACT * height));
        for (sample, pair) in path.windows(2).enumerate() {
            if pair[0].y.max(pair[1].y) < floor + CONTACT * height {
                speeds.push((pair[0].z - pair[1].z) * SAMPLES as f32 / period);
                stance += Vec2::from_angle(TAU * sample as f32 / SAMPLES as f32) * f32::from(order == 0);
            }
        }
    }
    // A foot that skims the ground on its way forward is not planted.
    speeds.sort_by(f32::total_cmp);
    let usual = speeds.get(speeds.len() / 2).copied().unwrap_or(0.0);
    speeds.retain(|speed| speed / usual > 0.4);
    let speed = if travels { travelled / period } else { (speeds.iter().sum::<f32>() / speeds.len() as f32).abs() };
    Cycle {
        clip,
        period,
        speed: if speed > STANDING * height { speed } else { 0.0 },
        footfall: stance.to_angle() / TAU,
    }
}
