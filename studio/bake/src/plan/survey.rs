//! A run through the cutscene, in each of its worlds, to see how the sets stand and what the lights do.

use std::collections::BTreeSet;

use backlot_assets::Bounds;
use backlot_timeline::{Cutscene, Frame, LightFrame, RoleFrame, RoleKind, Sky, Time, Transform, evaluate, evaluate_in};
use glam::{IVec3, Quat, Vec3};

const MOST_MOMENTS: usize = 4096;
/// Each has a volume of its own. The briefer ones borrow the most like them.
const MOST_ARRANGEMENTS: usize = 8;
/// A set that comes and goes is lit like an actor if it is less than so many metres across, and this share of the largest.
const PROP: (f32, f32) = (3.0, 0.25);
/// Metres: the side of the boxes in which a camera's whereabouts are noted, and the size of sets that need them.
const FOCUS_BOX: f32 = 8.0;
const LARGE: f32 = 30.0;

pub struct Survey {
    pub cutscene: Cutscene,
    pub arrangements: Vec<Arrangement>,
    /// The roles that tell arrangements apart.
    changing: Vec<usize>,
}

/// A time in one of the worlds.
pub type Moment = (Option<usize>, Time);

/// The moments in which the same sets are shown.
pub struct Arrangement {
    /// For each role.
    pub sets: Vec<Option<Standing>>,
    /// For each light, the states in which it is on. No two in a row are equal.
    pub lights: Vec<Vec<LightFrame>>,
    pub is_ever_off: Vec<bool>,
    /// For each coat, whether its glow changes.
    pub is_dimmed: Vec<bool>,
    /// When the sky changes, and whether it then stays so.
    pub skies: Vec<(Moment, bool)>,
    pub first: Frame,
    last_sky: (Sky, Option<Quat>),
    moments: usize,
    visited: BTreeSet<[i32; 3]>,
}

/// A set in one arrangement.
pub struct Standing {
    pub has_moved: bool,
    /// For each joint, whether it has moved, appeared or gone.
    pub restless: Vec<bool>,
}

impl Survey {
    pub fn new(cutscene: &Cutscene) -> Self {
        let worlds = cutscene.worlds().len();
        let (roles, rate) = (cutscene.roles(), cutscene.frame_rate());
        let last = (rate.frames_in(Time::ZERO..cutscene.duration()).end - 1).max(0);
        let frames = (0..last).step_by(1 + last as usize / MOST_MOMENTS).chain([last]);
        let moments = (0..worlds.max(1))
            .flat_map(|world| frames.clone().map(move |frame| ((worlds > 0).then_some(world), rate.time_of(frame))));

        let (mut arrangements, mut frame) = (Vec::<Arrangement>::new(), Frame::default());
        evaluate(cutscene, Time::ZERO, &mut frame);
        let is_prop = props(cutscene, &frame);
        let mut is_absent = vec![false; roles.len()];
        let sets: Vec<_> = (0..roles.len()).filter(|&role| roles[role].kind() == RoleKind::Set).collect();
        for moment in moments {
            evaluate_in(cutscene, moment.1.into(), moment.0, &mut frame);
            sets.iter().for_each(|&set| is_absent[set] |= !frame.roles[set].visible);
            let is_alike = |known: &Arrangement| {
                sets.iter().all(|&set| is_prop[set] || known.first.roles[set].visible == frame.roles[set].visible)
            };
            let index = arrangements.iter().position(is_alike).unwrap_or(arrangements.len());
            if index == arrangements.len() {
                if index == 16 * MOST_ARRANGEMENTS {
                    continue;
                }
                arrangements.push(Arrangement::new(&sets, moment, &frame));
            }
            arrangements[index].note(moment, &frame);
        }
        arrangements.sort_by_key(|arrangement| std::cmp::Reverse(arrangement.moments));
        arrangements.truncate(MOST_ARRANGEMENTS);
        let changing = sets.into_iter().filter(|&set| is_absent[set] && !is_prop[set]).collect();
        Self { cutscene: cutscene.clone(), arrangements, changing }
    }

    pub fn sets_in(&self, arrangement: &Arrangement) -> Vec<(String, bool)> {
        let named = |&role: &usize| (self.cutscene.roles()[role].name().into(), arrangement.sets[role].is_some());
        self.changing.iter().map(named).collect()
    }
}

/// Metres across each set, and 0 for an actor.
fn sizes(cutscene: &Cutscene, frame: &Frame) -> Vec<f32> {
    let size = |(role, frame): (&backlot_timeline::Role, &RoleFrame)| match (role.kind(), role.bounds()) {
        (RoleKind::Set, [min, max]) => ((max - min) * frame.transform.scale).length(),
        _ => 0.0,
    };
    cutscene.roles().iter().zip(&frame.roles).map(size).collect()
}

fn props(cutscene: &Cutscene, frame: &Frame) -> Vec<bool> {
    let sizes = sizes(cutscene, frame);
    let limit = PROP.0.min(PROP.1 * sizes.iter().copied().fold(0.0, f32::max));
    sizes.into_iter().map(|size| size < limit).collect()
}

/// An atmosphere also changes as its sun turns.
fn sky_of(frame: &Frame) -> (Sky, Option<Quat>) {
    let sun = if let Sky::Atmosphere(daytime) = frame.sky { daytime.sun } else { None };
    (frame.sky, sun.map(|sun| frame.lights[sun].rotation))
}

fn are_alike(a: &Transform, b: &Transform) -> bool {
    a == b || a.to_affine().abs_diff_eq(b.to_affine(), 1e-4)
}

impl Arrangement {
    fn new(sets: &[usize], moment: Moment, frame: &Frame) -> Self {
        let standing = |(index, role): (usize, &RoleFrame)| {
            let is_here = role.visible && sets.binary_search(&index).is_ok();
            is_here.then(|| Standing { has_moved: false, restless: vec![false; role.pose.len()] })
        };
        Self {
            sets: frame.roles.iter().enumerate().map(standing).collect(),
            lights: vec![Vec::new(); frame.lights.len()],
            is_ever_off: vec![false; frame.lights.len()],
            is_dimmed: vec![false; frame.treatment.coats.len()],
            skies: vec![(moment, true)],
            first: frame.clone(),
            last_sky: sky_of(frame),
            moments: 0,
            visited: BTreeSet::new(),
        }
    }

    fn note(&mut self, moment: Moment, frame: &Frame) {
        self.moments += 1;
        self.visited.insert((frame.camera.position / FOCUS_BOX).round().as_ivec3().to_array());
        for ((set, first), now) in self.sets.iter_mut().zip(&self.first.roles).zip(&frame.roles) {
            let Some(Standing { has_moved, restless }) = set else { continue };
            *has_moved |= !now.visible || !are_alike(&first.transform, &now.transform);
            for (joint, is_restless) in restless.iter_mut().enumerate() {
                *is_restless |=
                    first.hidden[joint] != now.hidden[joint] || !are_alike(&first.pose[joint], &now.pose[joint]);
            }
        }
        for ((states, is_ever_off), light) in self.lights.iter_mut().zip(&mut self.is_ever_off).zip(&frame.lights) {
            let is_on = light.intensity * light.color.max_element() > 0.0;
            *is_ever_off |= !is_on;
            if is_on && states.last() != Some(light) {
                states.push(*light);
            }
        }
        let coats = self.first.treatment.coats.iter().zip(&frame.treatment.coats);
        for (is_dimmed, (first, now)) in self.is_dimmed.iter_mut().zip(coats) {
            *is_dimmed |= (first.emissive, first.trim.emissive_strength) != (now.emissive, now.trim.emissive_strength);
        }
        match self.skies.last_mut() {
            Some((since, stays)) if since.0 == moment.0 && self.last_sky == sky_of(frame) => *stays = true,
            _ => self.skies.push((moment, false)),
        }
        self.last_sky = sky_of(frame);
    }

    pub fn focus(&self, cutscene: &Cutscene) -> Vec<Bounds> {
        let sizes = sizes(cutscene, &self.first).into_iter().zip(&self.first.roles).zip(&self.sets);
        let reach = |((size, role), _): ((f32, &RoleFrame), _)| {
            [-0.3, 0.3].map(|side| role.transform.translation + side * size)
        };
        let extent = Bounds::around(sizes.filter(|(_, set)| set.is_some()).flat_map(reach));
        let around = |&place: &[i32; 3]| {
            let middle: Vec3 = IVec3::from(place).as_vec3() * FOCUS_BOX;
            Bounds { min: middle - FOCUS_BOX / 2.0, max: middle + FOCUS_BOX / 2.0 }
        };
        let is_large = extent.is_some_and(|extent| extent.size().length() > LARGE);
        self.visited.iter().filter(|_| is_large).map(around).collect()
    }
}
