//! Rounds a block of rotations and translations, each key as coarsely as its measured error allows.

use backlot_timeline::Transform;
use backlot_timeline::acting::packed::{Lane, PackedBlock, Runner, distance, step_size};
use backlot_timeline::acting::{Block, Clip, Interpolation, Part, Property};
use glam::{DAffine3, DQuat, DVec3, Vec4};

use super::gauge::Skeleton;
use super::hinge;
use super::leverage::{self, Lever, Twist};
use super::plain::way_to;

/// The range of a key's grade, in eighths of an octave about the lanes' own steps.
const COARSEST: i32 = 16;
const FINEST: i32 = -96;
/// A lane that moves less than this many steps a key is stiff.
const STIFF: f64 = 0.25;
/// How many keys the lanes' steps are chosen from.
const SURVEYED_KEYS: usize = 24;
/// Below this many lanes, a change of grade costs more bits than it saves.
const FEW_LANES: usize = 16;

pub(super) struct Job<'a> {
    pub part: &'a Part,
    pub scale: f64,
    /// The motion to keep to.
    pub exact: &'a Clip,
    /// The rest of the clip, as it will play.
    pub others: &'a Clip,
    pub block: &'a Block,
    /// Metres, for each key.
    pub budgets: Vec<f64>,
    /// Metres, where no key is held to less.
    pub budget: f64,
}

/// One moment of the clip: where the joints should be, and the pose that the block is played over.
struct Moment {
    seconds: f32,
    truth: Skeleton,
    pose: Vec<Transform>,
    allowed: f64,
}

struct Rounder<'a> {
    job: &'a Job<'a>,
    root: DAffine3,
    columns: Vec<(Property, usize)>,
    /// Each joint's lanes, translation first.
    joint_lanes: Vec<Vec<usize>>,
    bases: Vec<[i32; 3]>,
    start: Vec<Runner>,
    /// For each lane, the root mean square of its true moves.
    activity: Vec<f64>,
}

impl Job<'_> {
    pub fn round(&self) -> Option<PackedBlock> {
        let rounder = Rounder::new(self)?;
        // Joints that bunch together would outvote a lone one, so each is weighed by how far off it ends up.
        let mut weights = vec![1.0; self.part.rig.len()];
        for _ in 0..2 {
            let errors = rounder.run(&weights, self.block.times.len().min(4 * SURVEYED_KEYS)).1;
            let worst = errors.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            weights.iter_mut().zip(errors).for_each(|(weight, error)| *weight *= (error / worst).clamp(0.25, 1.0));
        }
        Some(rounder.run(&weights, self.block.times.len()).0)
    }
}

impl<'a> Rounder<'a> {
    fn new(job: &'a Job) -> Option<Self> {
        let Job { block, part, .. } = job;
        let (columns, width): (Vec<_>, _) = (block.columns().collect(), block.width());
        let moves = |column: usize, runner: &Runner| -> Vec<DVec3> {
            let (mut runner, mut moves) = (*runner, Vec::new());
            for value in block.values.iter().skip(column).step_by(width) {
                moves.push(way_to(&runner, *value).truncate());
                runner.advance(&moves[moves.len() - 1].to_array());
            }
            moves.split_off(1)
        };
        let runners = |bases: &[_]| Runner::for_block(block.interpolation, &block.targets, bases, &part.rig);
        let unturned = runners(&vec![[0; 3]; width])?;
        let turning = unturned.iter().enumerate().take(block.targets[0].len());
        let bases: Vec<_> = turning.map(|(column, runner)| hinge::basis(&moves(column, runner))).collect();
        let start = runners(&bases)?;
        let activity = start.iter().enumerate().flat_map(|(column, runner)| {
            let squares: DVec3 = moves(column, runner).iter().map(|moved| *moved * *moved).sum();
            (squares / block.times.len() as f64).to_array().map(f64::sqrt)
        });
        let activity = activity.collect();
        let mut joint_lanes = vec![Vec::new(); part.rig.len()];
        for (column, &(_, joint)) in columns.iter().enumerate().rev() {
            joint_lanes[joint].extend(3 * column..3 * column + 3);
        }
        let root = DAffine3::from_scale(DVec3::splat(job.scale));
        Some(Self { job, root, columns, joint_lanes, bases, start, activity })
    }

    fn row(&self, key: usize) -> &[Vec4] {
        &self.job.block.values[key * self.columns.len()..][..self.columns.len()]
    }

    fn pose(&self, clip: &Clip, seconds: f32, mut pose: Vec<Transform>) -> Vec<Transform> {
        clip.sample(seconds, &mut pose, &mut self.job.part.rest_weights.clone());
        pose
    }

    fn moment(&self, seconds: f32, budget: f64) -> Moment {
        let Job { part, exact, others, block, .. } = self.job;
        let [mut truth, mut best] = [(); 2].map(|()| Skeleton::default());
        truth.place(self.root, &part.rig, &self.pose(exact, seconds, part.rig.rest().to_vec()));
        let mut pose = self.pose(others, seconds, part.rig.rest().to_vec());
        block.sample(seconds, &mut pose, &mut []);
        // What the other blocks already cost cannot be won back here.
        let floor = best.place(self.root, &part.rig, &pose).worst(&truth).1;
        Moment { seconds, truth, pose, allowed: budget.max(floor + budget / 4.0) }
    }

    /// Works out the levers for moving from `runners` to a key, and returns the true moves.
    fn prepare(
        &self,
        runners: &[Runner],
        key: usize,
        world: &Skeleton,
        weights: &[f64],
        levers: &mut [Lever],
    ) -> Vec<f64> {
        let (rig, mut ways) = (&self.job.part.rig, Vec::new());
        for (column, (runner, &(_, joint))) in runners.iter().zip(&self.columns).enumerate() {
            let way = way_to(runner, self.row(key)[column]).truncate();
            let parent = rig.parents()[joint].map_or(self.root, |parent| world.0[parent]).matrix3;
            for (axis, lever) in levers[3 * column..][..3].iter_mut().enumerate() {
                lever.motion = match runner {
                    Runner::Plain { .. } => Twist { spin: DVec3::ZERO, shift: parent.col(axis) },
                    Runner::Turn { value, basis } => {
                        // The stored vector is a conformal map of the turn: its axes lie halfway along it.
                        let halfway = *value * DQuat::from_vec4((*basis * way).extend(1.0).normalize());
                        let gain = 4.0 * parent.determinant().signum() / (1.0 + way.length_squared());
                        let spin = (parent * (halfway * basis.col(axis))).normalize_or_zero() * gain;
                        Twist { spin, shift: world.0[joint].translation.cross(spin) }
                    }
                };
            }
            ways.extend(way.to_array());
        }
        leverage::weigh(rig, world, weights, &self.joint_lanes, levers);
        ways
    }

    /// Each lane's grade, at which all add the same error. It also marks the stiff ones.
    fn grades(&self, weights: &[f64], levers: &mut [Lever]) -> Vec<i32> {
        let times = &self.job.block.times;
        let keys: Vec<usize> = (0..times.len()).step_by(times.len().div_ceil(SURVEYED_KEYS)).collect();
        let survey = |levers: &mut [Lever]| -> Vec<i32> {
            let mut costs = vec![0.0; levers.len()];
            for &key in &keys {
                let mut runners = self.start.clone();
                for (runner, &value) in runners.iter_mut().zip(self.row(key)) {
                    runner.advance(&way_to(runner, value).to_array());
                }
                self.prepare(&runners, key, &self.moment(times[key], 0.0).truth, weights, levers);
                costs.iter_mut().zip(&*levers).for_each(|(cost, lever)| *cost += lever.cost / keys.len() as f64);
            }
            let grade = |cost: f64| (8.0 * (self.job.budget / 2.0 / cost.sqrt()).log2()).clamp(-240.0, 160.0) as i32;
            costs.into_iter().map(grade).collect()
        };
        for ((grade, lever), activity) in survey(levers).into_iter().zip(&mut *levers).zip(&self.activity) {
            lever.stiff = *activity < STIFF * f64::from(step_size(grade));
        }
        survey(levers)
    }

    /// Rounds the first `keys` keys. Also gives each joint's summed squared error.
    fn run(&self, weights: &[f64], keys: usize) -> (PackedBlock, Vec<f64>) {
        let Job { block, budgets, part, .. } = self.job;
        let mut levers = vec![Lever::default(); self.activity.len()];
        let lane = |grade| Lane { grade, ..Lane::default() };
        let mut lanes: Vec<Lane> = self.grades(weights, &mut levers).into_iter().map(lane).collect();
        let (mut runners, mut grades, mut errors) = (self.start.clone(), Vec::<i32>::new(), vec![0.0; weights.len()]);
        let (mut world, mut last_row) = (Skeleton::default(), Vec::new());
        for key in 0..keys {
            let mut moments = vec![self.moment(block.times[key], budgets[key])];
            if key > 0 && block.interpolation == Interpolation::Linear {
                let between = |share: f32| block.times[key - 1] + (block.times[key] - block.times[key - 1]) * share;
                let budget = budgets[key].max(budgets[key - 1]);
                moments.extend([0.5, 0.75].map(|share| self.moment(between(share), budget)));
            }
            let ways = self.prepare(&runners, key, &moments[0].truth, weights, &mut levers);
            let rise = if lanes.len() >= FEW_LANES || key % 16 == 1 { 3 } else { 0 };
            let first = grades.last().map_or(-8, |last| (last + if key == 1 { 12 } else { rise }).min(COARSEST));
            let mut grade = first;
            loop {
                let (moves, mut moved) = (self.moves(&ways, &levers, &lanes, grade), runners.clone());
                let gone = |lane: usize| distance(moves[lane], step_size(lanes[lane].grade), step_size(grade));
                let advance = |(column, runner): (usize, &mut Runner)| {
                    runner.advance(&[0, 1, 2].map(|axis| gone(3 * column + axis)))
                };
                let row: Vec<Vec4> = moved.iter_mut().enumerate().map(advance).collect();
                let times = block.times[key.saturating_sub(1)..=key].to_vec();
                let span = Block {
                    interpolation: block.interpolation,
                    times,
                    targets: block.targets.clone(),
                    values: [&last_row[..], &row].concat(),
                };
                let holds = moments.iter_mut().rev().all(|moment| {
                    span.sample(moment.seconds, &mut moment.pose, &mut []);
                    world.place(self.root, &part.rig, &moment.pose).worst(&moment.truth).1 <= moment.allowed
                });
                if holds || grade <= FINEST {
                    errors
                        .iter_mut()
                        .zip(world.errors(&moments[0].truth))
                        .for_each(|(sum, error)| *sum += error * error);
                    lanes.iter_mut().zip(moves).for_each(|(lane, moved)| lane.moves.push(moved));
                    (runners, last_row) = (moved, row);
                    break grades.push(grade);
                }
                grade -= 1 + (first - grade) / 8;
            }
        }
        let Block { interpolation, times, targets, .. } = (*block).clone();
        (PackedBlock { interpolation, times, targets, bases: self.bases.clone(), grades, lanes }, errors)
    }

    /// Whole steps for each lane, from the root down.
    fn moves(&self, ways: &[f64], levers: &[Lever], lanes: &[Lane], grade: i32) -> Vec<i32> {
        let (mut moves, mut inherited) = (vec![0; lanes.len()], Vec::<Twist>::new());
        for (own, parent) in self.joint_lanes.iter().zip(self.job.part.rig.parents()) {
            let mut error = parent.map_or_else(Twist::default, |parent| inherited[parent]);
            for &lane in own {
                let step = distance(1, step_size(lanes[lane].grade), step_size(grade));
                moves[lane] = ((ways[lane] + levers[lane].response.dot(error)) / step).round() as i32;
                error = error.plus(levers[lane].motion, f64::from(moves[lane]) * step - ways[lane]);
            }
            inherited.push(error);
        }
        moves
    }
}
