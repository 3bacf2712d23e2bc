//! Seeded particles. Each one's flight has a closed form, so any moment is found without the moments before it.

use std::f32::consts::TAU;
use std::sync::Arc;

use backlot_camera_tracks::Curve;
use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::{Luck, are_valid, share};
use crate::Clocks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParticleKind {
    /// Streaks that give light.
    Sparks,
    /// Puffs that are lit.
    Smoke,
    /// Specks that are lit.
    Dust,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    pub kind: ParticleKind,
    /// A path as the cutscene stores it, in place of the kind's own shape.
    pub image: Option<Arc<str>>,
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Metres across.
    pub size: f32,
    /// Radians about the line of sight.
    pub turn: f32,
    /// Linear RGB and opacity.
    pub color: Vec4,
    /// Multiplies the colour to give the radiance that it emits.
    pub glow: f32,
    /// Since its birth.
    pub seconds: f32,
    /// The share of its life that has passed.
    pub age: f32,
    /// From 0 to 1, and its own for life.
    pub variety: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Burst {
    /// Seconds.
    pub at: f64,
    pub count: u32,
}

/// What moves a particle once it is born.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flight {
    /// Metres a second squared, downward.
    pub gravity: f32,
    /// How fast, a second, its velocity comes to the wind's.
    pub drag: f32,
    pub wind: Vec3,
    /// Metres that it wanders from its path.
    pub turbulence: f32,
}

/// A particle keeps what the curves were at its birth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emitter {
    pub kind: ParticleKind,
    pub image: Option<Arc<str>>,
    pub seed: u64,
    pub position: Curve<Vec3>,
    /// The sides of the box that they are born in.
    pub area: Curve<Vec3>,
    pub direction: Curve<Vec3>,
    /// Degrees from the direction.
    pub spread: Curve<f32>,
    pub speed: Curve<f32>,
    /// Births a second.
    pub rate: Curve<f32>,
    pub bursts: Vec<Burst>,
    /// Seconds that the longest lived last.
    pub lifetime: f32,
    /// From 0 to 1: how far below the full speed, size and lifetime a particle's own may be.
    pub variation: f32,
    pub flight: Flight,
    pub size: Curve<f32>,
    /// The size at death over that at birth.
    pub growth: f32,
    pub color: Curve<Vec3>,
    pub end_color: Curve<Vec3>,
    pub opacity: Curve<f32>,
    pub glow: Curve<f32>,
}

impl Flight {
    /// The way that it has gone, and its velocity, `age` seconds after leaving at `velocity`.
    fn after(&self, velocity: Vec3, age: f32) -> (Vec3, Vec3) {
        let (drag, age) = (f64::from(self.drag).max(1e-5), f64::from(age));
        let coasted = -(-drag * age).exp_m1() / drag;
        let pull = self.wind * self.drag - Vec3::Y * self.gravity;
        let way = velocity * coasted as f32 + pull * ((age - coasted) / drag) as f32;
        (way, velocity * (1.0 - drag * coasted) as f32 + pull * coasted as f32)
    }

    /// The same for its wandering, which starts from nothing.
    fn wander(&self, luck: &mut Luck, age: f32, life: f32) -> (Vec3, Vec3) {
        let (rate, phase) = ((1.0 + 2.0 * luck.shares()) / life.sqrt().max(0.3), luck.shares() * TAU);
        let (angle, reach) = (phase + rate * age, self.turbulence * age / life);
        (angle.map(f32::sin) * reach, angle.map(f32::cos) * rate * reach)
    }
}

impl Emitter {
    /// Alive at once from one emitter, and from all of a cutscene's.
    pub const MOST: usize = 50_000;
    pub const MOST_IN_ALL: usize = 200_000;

    fn peak_rate(&self) -> f64 {
        self.rate.values().fold(0.0, f32::max).into()
    }

    /// No more than this many are alive at once.
    pub fn most_alive(&self) -> usize {
        let (life, mut first, mut alive, mut most) = (f64::from(self.lifetime), 0, 0.0, 0.0f64);
        for (index, burst) in self.bursts.iter().enumerate() {
            alive += f64::from(burst.count);
            while first < index && self.bursts[first].at + life <= burst.at {
                alive -= f64::from(self.bursts[first].count);
                first += 1;
            }
            most = most.max(alive);
        }
        (self.peak_rate() * life + most + 2.0).min(f64::from(u32::MAX)) as usize
    }

    /// Whether nothing about it depends on the playhead, so that it can run on through a hold.
    fn is_steady(&self) -> bool {
        let vectors = [&self.position, &self.area, &self.direction, &self.color, &self.end_color];
        let numbers = [&self.spread, &self.speed, &self.rate, &self.size, &self.opacity, &self.glow];
        self.bursts.is_empty()
            && vectors.iter().all(|curve| curve.keys().is_empty())
            && numbers.iter().all(|curve| curve.keys().is_empty())
    }

    pub(super) fn evaluate(&self, clocks: Clocks, particles: &mut Vec<Particle>) {
        let now = if self.is_steady() { clocks.ambient() } else { clocks.playhead }.seconds();
        let (peak, earliest) = (self.peak_rate(), now - f64::from(self.lifetime));
        // Time is cut into slots at the peak rate. Each bears one particle or none, by the rate at that moment.
        let slots = (earliest * peak).floor() as i64..(now * peak).ceil() as i64;
        let stream = slots.filter_map(|slot| {
            let mut luck = Luck::new(self.seed, slot as u64);
            let birth = (slot as f64 + f64::from(luck.share())) / peak;
            (f64::from(luck.share()) * peak < self.rate.sample(birth).into()).then_some((birth, luck))
        });
        let bursts = (1..).zip(&self.bursts).filter(|(_, burst)| burst.at > earliest && burst.at <= now);
        let thrown = bursts.flat_map(|(index, burst)| {
            (0..burst.count).map(move |member| (burst.at, Luck::new(self.seed.wrapping_add(index), member.into())))
        });
        let room = Self::MOST_IN_ALL.saturating_sub(particles.len());
        particles.extend(stream.chain(thrown).filter_map(|(birth, luck)| self.particle(birth, now, luck)).take(room));
    }

    fn particle(&self, birth: f64, now: f64, mut luck: Luck) -> Option<Particle> {
        let [lasting, haste, bulk] = (1.0 - self.variation * luck.shares()).to_array();
        let (seconds, life) = ((now - birth) as f32, self.lifetime * lasting);
        if !(0.0..life).contains(&seconds) {
            return None;
        }
        let age = seconds / life;
        let aim = Quat::from_rotation_arc(Vec3::Z, self.direction.sample(birth).normalize_or(Vec3::Y));
        let heading = aim * luck.direction(self.spread.sample(birth).clamp(0.0, 180.0).to_radians());
        let start = self.position.sample(birth) + self.area.sample(birth) * (luck.shares() - 0.5);
        let (way, velocity) = self.flight.after(heading * self.speed.sample(birth) * haste, seconds);
        let (aside, swerve) = self.flight.wander(&mut luck, seconds, life);
        let presence = match self.kind {
            ParticleKind::Sparks => 1.0 - age * age,
            ParticleKind::Smoke => (age / 0.08).min(1.0) * (1.0 - age) * (1.0 - age),
            ParticleKind::Dust => (4.0 * age.min(1.0 - age)).min(1.0),
        };
        let color = self.color.sample(birth).lerp(self.end_color.sample(birth), age).max(Vec3::ZERO);
        Some(Particle {
            kind: self.kind,
            image: self.image.clone(),
            position: start + way + aside,
            velocity: velocity + swerve,
            size: self.size.sample(birth).max(0.0) * bulk * (1.0 + (self.growth - 1.0) * age * (2.0 - age)),
            turn: TAU * luck.share() + (luck.share() - 0.5) * seconds,
            color: color.extend(share(&self.opacity, birth) * presence),
            glow: self.glow.sample(birth).max(0.0),
            seconds,
            age,
            variety: luck.share(),
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        let Flight { gravity, drag, wind, turbulence } = self.flight;
        are_valid([&self.position, &self.area, &self.direction, &self.color, &self.end_color])
            && are_valid([&self.spread, &self.speed, &self.rate, &self.size, &self.opacity, &self.glow])
            && [gravity, drag, turbulence, self.growth, self.lifetime].iter().all(|number| number.is_finite())
            && wind.is_finite()
            && self.lifetime > 0.0
            && (0.0..=1.0).contains(&self.variation)
            && self.bursts.iter().all(|burst| burst.at.is_finite())
            && self.bursts.is_sorted_by(|a, b| a.at <= b.at)
            && self.most_alive() <= Self::MOST
    }
}
