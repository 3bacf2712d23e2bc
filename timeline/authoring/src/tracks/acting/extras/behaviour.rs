//! What a group wants in each of its states, and what puts an extra in one.

use backlot_camera_tracks::Curve;
use backlot_timeline::acting::Goal;
use backlot_timeline::{Cast, Time};
use glam::Vec3;

use crate::Problem;
use crate::read::Reader;
use crate::tracks::acting::Roster;
use crate::tracks::acting::movement::steps::Steps;
use crate::tracks::acting::relations::goal;

/// Finds where things are at every step.
pub struct Scout<'a> {
    pub roster: &'a Roster,
    pub cast: &'a Cast,
    pub steps: Steps,
}

pub struct State {
    pub trigger: Trigger,
    pub speed: Option<Curve<f32>>,
    pub patrol: Vec<Vec3>,
    pub follow: Option<Leader>,
    pub seek: Option<Lure>,
    pub flee: Option<Lure>,
    pub wander: Curve<f32>,
}

#[derive(Default)]
pub struct Trigger {
    after: Option<Time>,
    /// Each has a place for every step.
    near: Option<Vec<Vec3>>,
    far: Option<Vec<Vec3>>,
    distance: f32,
}

/// Something that is sought or fled.
pub struct Lure {
    pub places: Vec<Vec3>,
    pub weight: Curve<f32>,
    pub distance: f32,
}

pub struct Leader {
    pub places: Vec<Vec3>,
    /// Metres walked by each step.
    pub walked: Vec<f32>,
    pub gap: f32,
}

impl Scout<'_> {
    fn places(&self, value: &Reader) -> Option<Vec<Vec3>> {
        let (goal, mut frames): (Goal, _) = (goal(value, Vec3::ZERO, self.roster, |subject| subject)?, Vec::new());
        let place = |time: Time| {
            goal.subjects().for_each(|subject| self.cast.evaluate_role(subject.role, time.into(), &mut frames));
            goal.locate(time, self.cast, &frames)
        };
        Some(self.steps.times().map(place).collect())
    }

    /// A group's own table is its first state.
    pub fn states(&self, group: &Reader) -> Vec<State> {
        let speed = group.get("speed").curve();
        let later = group.get("states").items().map(|table| self.state(&table, self.trigger(&table), &speed));
        [self.state(group, Trigger::default(), &speed)].into_iter().chain(later).collect()
    }

    fn trigger(&self, table: &Reader) -> Trigger {
        if !["at", "near", "far"].iter().any(|key| table.get(key).is_set()) {
            table.report(Problem::error("nothing starts this state").with_help("give it `at`, `near` or `far`"));
        }
        Trigger {
            after: table.get("at").time(),
            near: self.places(&table.get("near")),
            far: self.places(&table.get("far")),
            distance: table.get("distance").number().unwrap_or(0.0) as f32,
        }
    }

    fn state(&self, table: &Reader, trigger: Trigger, usual_speed: &Option<Curve<f32>>) -> State {
        let lure = |key| {
            let table = table.get(key);
            let (places, weight) = (self.places(&table.get("target"))?, table.get("weight").curve()?);
            Some(Lure { places, weight, distance: table.get("distance").number()? as f32 })
        };
        let leader = |places: Vec<Vec3>| {
            let mut walked = vec![0.0];
            places
                .windows(2)
                .for_each(|pair| walked.push(walked[walked.len() - 1] + level(pair[1] - pair[0]).length()));
            Some(Leader { places, walked, gap: table.get("gap").number()? as f32 })
        };
        State {
            trigger,
            speed: table.get("speed").curve().or_else(|| usual_speed.clone()),
            patrol: table.get("patrol").items().filter_map(|point| point.vec3()).collect(),
            follow: self.places(&table.get("follow")).and_then(leader),
            seek: lure("seek"),
            flee: lure("flee"),
            wander: table.get("wander").curve().unwrap_or_default(),
        }
    }
}

impl Trigger {
    pub fn holds(&self, step: usize, time: Time, place: Vec3) -> bool {
        let is_near = |places: &Vec<Vec3>| level(places[step] - place).length() <= self.distance;
        self.after.is_none_or(|after| time >= after) && self.near.iter().all(is_near) && !self.far.iter().any(is_near)
    }

    /// One that is already far away at the start has not got far.
    pub fn holds_from_before(&self) -> bool {
        self.far.is_some() && self.after.is_none()
    }
}

impl Leader {
    /// The point that was passed after walking some metres.
    pub fn trail(&self, walked: f32) -> Vec3 {
        let next = self.walked.partition_point(|&so_far| so_far <= walked).clamp(1, self.walked.len() - 1);
        let share = (walked - self.walked[next - 1]) / (self.walked[next] - self.walked[next - 1]).max(1e-6);
        self.places[next - 1].lerp(self.places[next], share.clamp(0.0, 1.0))
    }
}

pub fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}
