//! The compressed form of a clip. docs/cut-format.md has the layout; the compiler chooses what goes in.

mod bits;
mod lane;
mod rice;
mod runner;
mod times;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use lane::{LAG_UNIT, LINK_UNIT, Lane, MOST_LINKS};
pub use runner::{BASIS_UNIT, Runner, step_size, turn_from_vector, vector_from_turn};

use self::bits::{Reader, Writer};
use self::lane::Predictor;
use self::rice::Rice;
use super::{Block, Clip, Interpolation, Rig};

/// The most values that one cast's clips may unpack to: 512 MiB, or an hour of 75 joints at 120 keys a second.
pub const MOST_VALUES: usize = 1 << 25;
const INTERPOLATIONS: [Interpolation; 3] = [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];

/// A [`Block`] in whole numbers.
#[derive(Clone, Debug)]
pub struct PackedBlock {
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    /// Each list is in increasing order.
    pub targets: [Vec<u32>; 4],
    /// For each rotation, the axes that its lanes turn about.
    pub bases: Vec<[i32; 3]>,
    /// For each key, a grade that scales the steps of every lane.
    pub grades: Vec<i32>,
    /// Those of each [`Runner`] in turn.
    pub lanes: Vec<Lane>,
}

/// `joints` is [`Clip::joints`].
pub fn pack(joints: &[u32], blocks: &[PackedBlock]) -> Vec<u8> {
    let mut out = Writer::default();
    write_indices(&mut out, joints);
    out.count(blocks.len() as u32);
    blocks.iter().for_each(|block| block.write(&mut out));
    out.bytes
}

/// Takes the values out of `allowance`. The clip still has to be validated.
pub fn unpack(name: String, bytes: Vec<u8>, rig: &Rig, allowance: &AtomicUsize) -> Option<Clip> {
    let mut input = Reader::new(&bytes);
    let joints = read_indices(&mut input)?;
    let blocks = (0..input.length()?).map(|_| read_block(&mut input, rig, allowance)).collect::<Option<_>>()?;
    Some(Clip { name, joints, blocks, packed: Some(bytes) })
}

fn write_indices(out: &mut Writer, indices: &[u32]) {
    out.count(indices.len() as u32);
    let mut next = 0;
    for &index in indices {
        out.count(index - next);
        next = index + 1;
    }
}

fn read_indices(input: &mut Reader) -> Option<Vec<u32>> {
    let (length, mut next) = (input.length()?, 0u32);
    let index = |_| {
        next = next.checked_add(input.count())?.checked_add(1)?;
        Some(next - 1)
    };
    (0..length).map(index).collect()
}

/// A key's step size relative to its lanes', and the inverse.
fn unit(grade: i32) -> [f32; 2] {
    [step_size(grade), 1.0 / step_size(grade)]
}

impl PackedBlock {
    fn write(&self, out: &mut Writer) {
        out.bits(self.interpolation as u64, 2);
        times::write(out, &self.times);
        self.targets.iter().for_each(|targets| write_indices(out, targets));
        for basis in &self.bases {
            out.bits((*basis != [0; 3]).into(), 1);
            basis.iter().filter(|_| *basis != [0; 3]).for_each(|&part| out.wide(part));
        }
        let changes: Vec<i32> = self.grades.windows(2).map(|pair| pair[1] - pair[0]).collect();
        out.signed(self.grades[0]);
        let mut grading = Rice::begin(out, &changes);

        let (residuals, mut coders, mut grade) = (self.residuals(), Vec::new(), 0);
        for (lane, residuals) in self.lanes.iter().zip(&residuals) {
            out.signed(lane.grade - grade);
            grade = lane.grade;
            out.wide(lane.moves[0]);
            out.bits(lane.is_still().into(), 1);
            if !lane.is_still() {
                coders.push((lane.write_predictor(out, residuals), residuals));
            }
        }
        for key in 0..changes.len() {
            grading.write(out, &changes[key..]);
            coders.iter_mut().for_each(|(rice, residuals)| rice.write(out, &residuals[key..]));
        }
    }

    /// For each lane that moves, how far each key after the first is from its prediction.
    fn residuals(&self) -> Vec<Vec<i32>> {
        let moving = self.lanes.iter().enumerate().filter(|(_, lane)| !lane.is_still());
        let predictor = |index, lane: &Lane| Predictor::new(index, lane.lags, &lane.links).expect("links point back");
        let mut predictors: Vec<_> = moving.map(|(index, lane)| (index, predictor(index, lane))).collect();
        let (mut misses, mut residuals) = (vec![0.0; self.lanes.len()], vec![Vec::new(); self.lanes.len()]);
        for (key, &grade) in self.grades.iter().enumerate().skip(1) {
            for (index, predictor) in &mut predictors {
                let moved = self.lanes[*index].moves[key];
                predictor.advance(*index, unit(grade), &mut misses, |predicted| {
                    residuals[*index].push(moved.wrapping_sub(predicted));
                    moved
                });
            }
        }
        residuals
    }
}

fn read_block(input: &mut Reader, rig: &Rig, allowance: &AtomicUsize) -> Option<Block> {
    let interpolation = *INTERPOLATIONS.get(input.bits(2) as usize)?;
    let times = times::read(input)?;
    let targets = [read_indices(input)?, read_indices(input)?, read_indices(input)?, read_indices(input)?];
    let basis = |_| if input.bits(1) == 1 { [(); 3].map(|()| input.wide()) } else { [0; 3] };
    let bases: Vec<_> = targets[0].iter().map(basis).collect();
    let mut runners = Runner::for_block(interpolation, &targets, &bases, rig)?;
    let count = runners.len().checked_mul(times.len())?;
    allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(count)).ok()?;
    let (mut key_grade, mut grading) = (input.signed(), Rice::open(input));

    let (mut distances, mut moving, mut coders, mut grade) = (Vec::new(), Vec::new(), Vec::new(), 0i32);
    for index in 0..runners.iter().map(Runner::lanes).sum() {
        grade = grade.wrapping_add(input.signed());
        distances.push(distance(input.wide(), step_size(grade), step_size(key_grade)));
        if input.bits(1) == 0 {
            let (predictor, rice) = Lane::read_predictor(input, index)?;
            moving.push((index, step_size(grade), predictor));
            coders.push(rice);
        }
    }
    let (mut values, mut misses) = (Vec::with_capacity(count), vec![0.0; distances.len()]);
    let mut residuals = vec![0; moving.len()];
    for key in 0..times.len() {
        if input.is_spent() {
            return None;
        }
        if key > 0 {
            key_grade = key_grade.wrapping_add(grading.read(input));
            let unit = unit(key_grade);
            // Apart from the arithmetic, and on a copy that stays in registers, the bits are read faster.
            let mut ahead = *input;
            residuals.iter_mut().zip(&mut coders).for_each(|(residual, rice)| *residual = rice.read(&mut ahead));
            *input = ahead;
            for ((index, step, predictor), &residual) in moving.iter_mut().zip(&residuals) {
                let moved = predictor.advance(*index, unit, &mut misses, |predicted| predicted.wrapping_add(residual));
                distances[*index] = distance(moved, *step, unit[0]);
            }
        }
        let mut first = 0;
        values.extend(runners.iter_mut().map(|runner| {
            let value = runner.advance(&distances[first..]);
            first += runner.lanes();
            value
        }));
        if key == 0 {
            distances.fill(0.0);
        }
    }
    (!input.is_spent()).then_some(Block { interpolation, times, targets, values })
}

/// How far a lane goes in some steps, given its step size and the key's.
#[inline]
pub fn distance(moved: i32, lane_step: f32, key_step: f32) -> f64 {
    f64::from(moved) * f64::from(lane_step * key_step)
}
