//! Where one extra wants to go.

use backlot_timeline::Time;
use glam::Vec3;

use super::behaviour::{Leader, State, level};
use super::dice::Dice;

/// An extra slows for a stop over about this many seconds.
const BRAKING: f32 = 0.5;
/// A follower may go this much faster than its leader or its own pace, to catch up.
const HURRY: f32 = 1.3;

/// What is the same for a whole group.
pub struct Group {
    pub states: Vec<State>,
    pub home: Vec3,
    pub radius: f32,
    pub on_ground: bool,
}

pub struct Mind {
    /// Its place in the group, and so in a file of followers.
    rank: usize,
    dice: Dice,
    /// Metres a second where the state names no speed, and its own factor on any.
    usual_speed: f32,
    haste: f32,
    state: usize,
    /// For each state, whether its trigger held at the last step.
    triggered: Vec<bool>,
    waypoint: Option<usize>,
    /// Metres along a leader's trail.
    followed: Option<f32>,
    stroll: Stroll,
}

#[derive(Default)]
struct Stroll {
    to: Vec3,
    /// Seconds: when it sets off, and when it gives up.
    from: f32,
    until: f32,
}

/// An extra as it is at one step.
#[derive(Clone, Copy)]
pub struct Moment {
    pub step: usize,
    pub time: Time,
    pub place: Vec3,
    /// Metres that it keeps between itself and another.
    pub spacing: f32,
}

impl Mind {
    pub fn new(group: &Group, rank: usize, dice: Dice, usual_speed: f32, haste: f32) -> Self {
        let triggered = group.states.iter().map(|state| state.trigger.holds_from_before()).collect();
        Self {
            rank,
            dice,
            usual_speed,
            haste,
            state: 0,
            triggered,
            waypoint: None,
            followed: None,
            stroll: Stroll::default(),
        }
    }

    /// A level velocity. `can_reach` says whether a straight walk to a point is clear.
    pub fn wish(&mut self, group: &Group, now: Moment, can_reach: &dyn Fn(Vec3) -> bool) -> Vec3 {
        for (index, state) in group.states.iter().enumerate() {
            let holds = state.trigger.holds(now.step, now.time, now.place);
            if !std::mem::replace(&mut self.triggered[index], holds) && holds && index != self.state {
                (self.state, self.waypoint, self.followed) = (index, None, None);
            }
        }
        let (state, seconds) = (&group.states[self.state], now.time.seconds());
        let speed = state.speed.as_ref().map_or(self.usual_speed, |speed| speed.sample(seconds).max(0.0)) * self.haste;
        // Of unit length, and less over the last of the way.
        let toward =
            |way: Vec3, left: f32| way.normalize_or_zero() * (left / (BRAKING * speed).max(1e-6)).clamp(0.0, 1.0);

        let mut pull = self.patrol(&state.patrol, now);
        if let Some(lure) = &state.seek {
            let way = level(lure.places[now.step] - now.place);
            pull += toward(way, way.length() - lure.distance) * lure.weight.sample(seconds);
        }
        if let Some(lure) = &state.flee {
            let way = level(now.place - lure.places[now.step]);
            pull += toward(way, lure.distance - way.length()) * lure.weight.sample(seconds);
        }
        let wander = state.wander.sample(seconds);
        if wander > 0.0 {
            let way = self.stroll(group, now, speed, can_reach);
            pull += toward(way, way.length()) * wander;
        }
        let trailing = state.follow.as_ref().map_or(Vec3::ZERO, |leader| self.follow(leader, now, speed));
        pull.clamp_length_max(1.0) * speed + trailing
    }

    fn patrol(&mut self, points: &[Vec3], now: Moment) -> Vec3 {
        let away = |index: usize| level(points[index] - now.place).length();
        let Some(mut next) = self.waypoint.or_else(|| (0..points.len()).min_by(|&a, &b| away(a).total_cmp(&away(b))))
        else {
            return Vec3::ZERO;
        };
        if away(next) < now.spacing {
            next = (next + 1) % points.len();
        }
        self.waypoint = Some(next);
        if away(next) < now.spacing { Vec3::ZERO } else { level(points[next] - now.place).normalize_or_zero() }
    }

    /// The way to where it is strolling, or nothing while it stands about.
    fn stroll(&mut self, group: &Group, now: Moment, speed: f32, can_reach: &dyn Fn(Vec3) -> bool) -> Vec3 {
        let seconds = now.time.seconds() as f32;
        if seconds >= self.stroll.until || level(self.stroll.to - now.place).length() < now.spacing / 2.0 {
            let spots: Vec<Vec3> = (0..6).map(|_| group.home + self.dice.within(group.radius)).collect();
            let to = spots.iter().copied().find(|&spot| can_reach(spot)).unwrap_or(spots[0]);
            // Half go straight on.
            let from = seconds + (6.0 * self.dice.share() - 3.0).max(0.0);
            self.stroll =
                Stroll { to, from, until: from + 1.0 + 2.0 * level(to - now.place).length() / speed.max(0.1) };
        }
        if seconds < self.stroll.from { Vec3::ZERO } else { level(self.stroll.to - now.place) }
    }

    /// Heads for a point just ahead on the trail, never past its own place in the file.
    fn follow(&mut self, leader: &Leader, now: Moment, speed: f32) -> Vec3 {
        let away = |step: usize| level(leader.places[step] - now.place).length();
        let nearest =
            || (0..=now.step).min_by(|&a, &b| away(a).total_cmp(&away(b))).map_or(0.0, |step| leader.walked[step]);
        let mut followed = self.followed.unwrap_or_else(nearest);
        let limit = leader.walked[now.step] - leader.gap * (self.rank + 1) as f32;
        while followed < limit && level(leader.trail(followed) - now.place).length() < now.spacing {
            followed = (followed + now.spacing / 8.0).max(followed.next_up()).min(limit);
        }
        self.followed = Some(followed);
        if limit <= 0.0 {
            return Vec3::ZERO;
        }
        let way = level(leader.trail(followed.min(limit)) - now.place);
        let leader_speed = match now.step {
            0 => 0.0,
            step => (leader.walked[step] - leader.walked[step - 1]) * step as f32 / now.time.seconds() as f32,
        };
        let behind = way.length() + (limit - followed).max(0.0);
        way.normalize_or_zero() * (behind / BRAKING).min(HURRY * speed.max(leader_speed))
    }
}
