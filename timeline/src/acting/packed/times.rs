//! Key times, stored exactly as steps along a grid and a correction to the last bits of each.

use super::bits::{Reader, Writer};
use super::rice::Rice;

/// Grid lines are a whole number of these apart, and the first is at a whole number of them: film and video frames
/// all are.
const PER_SECOND: f64 = 240_000.0;

fn on_grid(ticks: i64) -> i32 {
    ((ticks as f64 / PER_SECOND) as f32).to_bits() as i32
}

pub(super) fn write(out: &mut Writer, times: &[f32]) {
    out.count(times.len() as u32 - 1);
    let ticks = |seconds: f32| (f64::from(seconds) * PER_SECOND).round() as i32;
    let mut gaps: Vec<f32> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_by(f32::total_cmp);
    let (start, gap) = (ticks(times[0]), gaps.get(gaps.len() / 2).map_or(0, |&gap| ticks(gap)).max(1));
    out.wide(start);
    out.wide(gap);

    let mut line = i64::from(start) - i64::from(gap);
    let mut corrections = Vec::new();
    let skips = times.iter().map(|&time| {
        let lines = ((f64::from(time) * PER_SECOND - line as f64) / f64::from(gap)).round().clamp(0.0, 1e9) as u32;
        line = line.wrapping_add(i64::from(lines) * i64::from(gap));
        corrections.push((time.to_bits() as i32).wrapping_sub(on_grid(line)));
        lines
    });
    // Each key costs a bit at least, which keeps a small file from claiming a huge clip.
    skips.for_each(|lines| out.count(if lines < 2 { 1 - lines } else { lines }));
    let mut rice = Rice::begin(out, &corrections);
    (0..times.len()).for_each(|key| rice.write(out, &corrections[key..]));
}

pub(super) fn read(input: &mut Reader) -> Option<Vec<f32>> {
    let (keys, start, gap) = (input.length()? + 1, i64::from(input.wide()), i64::from(input.wide()));
    let mut line = start - gap;
    let mut next = |_| {
        let code = input.count();
        line = line.wrapping_add(i64::from(if code < 2 { 1 - code } else { code }).wrapping_mul(gap));
        on_grid(line)
    };
    let lines: Vec<i32> = (0..keys).map(&mut next).collect();
    let mut rice = Rice::open(input);
    Some(lines.into_iter().map(|line| f32::from_bits(line.wrapping_add(rice.read(input)) as u32)).collect())
}
