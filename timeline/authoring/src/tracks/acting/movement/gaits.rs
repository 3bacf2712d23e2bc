//! Picks idle, walk or run by an actor's speed, and turns the cycles over by the ground that it covers.

use std::sync::Arc;

use backlot_camera_tracks::Ease;
use backlot_timeline::Transform;
use backlot_timeline::acting::{Gait, Part, Stride, Table};
use glam::{Vec3, Vec4};

use super::steps::{Steps, smoothed};
use super::strides::{Cycle, measure};
use crate::Problem;
use crate::read::{Reader, Same};
use crate::tracks::acting::puppet::Puppet;
use crate::tracks::acting::source::{self, Footage};

/// What stock libraries call the three, each in order of preference.
const USUAL_NAMES: [&[&str]; 3] = [&["idle", "stand", "survey"], &["walk"], &["run", "jog"]];
/// Above this share of the slowest stride's speed, steps have their full length and only their rate changes.
const FULL_STRIDE: f32 = 0.7;
/// Seconds to either side over which a change of gait is spread.
const EASING: f32 = 0.25;

/// A model's cycles, slowest first, each with its speed in the model's units a second.
#[derive(Clone, Default)]
pub struct Gaits(Vec<(Arc<Cycle>, f32)>);

impl Gaits {
    /// Reads a `gaits` list, or finds the cycles by name where none is written. `None` if there are none.
    pub fn read(list: &Reader, puppet: &Puppet, scale: f32) -> Option<Self> {
        let cycle = |footage: Footage| puppet.cached(Same(footage.clip.clone()), || measure(puppet, &footage));
        let mut cycles = Vec::new();
        for item in list.items() {
            let Some(cycle) = source::named(&item, puppet).map(cycle) else { continue };
            let speed = item.get("speed").number().map_or(cycle.speed, |speed| speed as f32 / scale);
            if (speed == 0.0 || cycle.period == 0.0) && cycles.iter().any(|(_, speed)| *speed == 0.0) {
                let problem = Problem::error(format!("`{}` is a second gait that covers no ground", cycle.clip.name));
                item.report(problem.with_help("if it does, say how fast with `{ clip = ..., speed = ... }`"));
            }
            cycles.push((cycle.clone(), if cycle.period > 0.0 { speed } else { 0.0 }));
        }
        if list.value().is_none_or(|value| value.as_list().is_none()) {
            let found = usual(puppet).map(|index| cycle(source::own(puppet, &puppet.model, index)));
            cycles.extend(found.map(|cycle| (cycle.clone(), cycle.speed)));
        }
        cycles.sort_by(|a, b| a.1.total_cmp(&b.1));
        cycles.dedup_by_key(|(_, speed)| *speed);
        (!cycles.is_empty()).then_some(Self(cycles))
    }

    /// The speed of the slowest that moves, in the model's units a second.
    pub fn walking_speed(&self) -> Option<f32> {
        self.0.iter().map(|(_, speed)| *speed).find(|&speed| speed > 0.0)
    }

    /// Gives `part` a gait that keeps up with its placement. `phase` puts it out of step with others.
    pub fn fit(&self, part: &mut Part, steps: Steps, phase: f32) {
        let places: Vec<Transform> = steps.times().map(|time| part.performance.place(time)).collect();
        let speed = |pair: &[Transform]| {
            let moved = (pair[1].translation - pair[0].translation).with_y(0.0);
            // A step to the side counts as one forward, however it wavers.
            let backward = moved.dot(pair[0].rotation * Vec3::Z) < -0.5 * moved.length();
            let speed = moved.length() / steps.seconds() / pair[0].scale.z.abs();
            // Faster than this is a cut to another place.
            let is_jump = speed.is_nan() || speed > 30.0 * (part.bounds[1] - part.bounds[0]).max_element();
            if is_jump {
                0.0
            } else if backward {
                -speed
            } else {
                speed
            }
        };
        let speeds: Vec<f32> = places.windows(2).map(speed).collect();
        let mixes =
            smoothed(&speeds.iter().map(|speed| self.mix(speed.abs())).collect::<Vec<_>>(), steps.within(EASING));
        let mut cycles = f64::from(phase);
        let pace = speeds.iter().zip(&mixes).map(|(speed, &mix)| {
            let sample = Vec4::new(cycles as f32, mix, 0.0, 0.0);
            cycles += f64::from(speed * steps.seconds() / self.stride_length(mix));
            sample
        });
        let mut pace: Vec<Vec4> = pace.collect();
        pace.push(Vec4::new(cycles as f32, mixes[mixes.len() - 1], 0.0, 0.0));
        let strides = self.0.iter().map(|(cycle, speed)| Stride {
            clip: source::enrol(part, &cycle.clip),
            period: cycle.period,
            offset: if *speed == 0.0 { phase } else { cycle.footfall },
            idle: *speed == 0.0,
        });
        let strides = strides.collect();
        part.performance.gait =
            Some(Gait { strides, pace: Table::new(steps.step, Vec4::new(5e-4, 4e-3, 1.0, 1.0), pace) });
    }

    /// An index into the cycles, with a fraction between two.
    fn mix(&self, speed: f32) -> f32 {
        let faster = self.0.partition_point(|(_, own)| *own <= speed);
        let (Some(slower), Some((_, high))) = (faster.checked_sub(1), self.0.get(faster)) else {
            return faster.saturating_sub(1) as f32;
        };
        let low = self.0[slower].1;
        // Slowing down, people shorten their steps and take fewer, about equally. A run starts where a walk would
        // have to hurry as much as the run would dawdle.
        let share = match low > 0.0 {
            false => (speed / (FULL_STRIDE * high)).sqrt().min(1.0),
            true => Ease::Smooth.apply(f64::from((speed / low).ln() / (high / low).ln() - 0.35) / 0.3) as f32,
        };
        slower as f32 + share
    }

    /// The ground that one cycle of a mix covers; infinite when it covers none.
    fn stride_length(&self, mix: f32) -> f32 {
        let length =
            |index: usize| self.0.get(index).or(self.0.last()).map_or(0.0, |(cycle, speed)| cycle.period * speed);
        let length = length(mix as usize) * (1.0 - mix.fract()) + length(mix as usize + 1) * mix.fract();
        if length > 0.0 { length } else { f32::INFINITY }
    }
}

/// Of the clips that have each usual name in theirs, the most plainly named. A humanoid's only clip is its walk.
fn usual(puppet: &Puppet) -> impl Iterator<Item = usize> {
    let clips = &puppet.model.clips;
    let plainest = move |word: &&str| {
        let named = (0..clips.len()).filter_map(|index| Some((index, clips[index].name.to_lowercase().find(word)?)));
        named.min_by_key(|&(index, at)| (at, clips[index].name.len())).map(|(index, _)| index)
    };
    let only = (clips.len() == 1 && puppet.humanoid.is_ok()).then_some(0);
    USUAL_NAMES.into_iter().filter_map(move |words| words.iter().find_map(plainest)).chain(only)
}
