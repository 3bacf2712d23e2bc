//! An adaptive Golomb-Rice code for one lane's residuals, with runs where they are nearly all zero.

use super::bits::{Reader, Writer, fold, unfold};

/// The mean is kept in 64ths.
const FRACTION: u32 = 6;
/// Each residual moves the mean an eighth of the way.
const ADAPTATION: u32 = 3;
/// Below this mean, zeros are counted instead of being written one by one.
const QUIET: u64 = 20;
/// A quotient of this or more is followed by the whole number.
const ESCAPE: u32 = 12;

#[derive(Clone, Copy, Default)]
pub(super) struct Rice {
    mean: u64,
    /// In a run: how many zeros are left, plus one for the residual that ends it.
    run: u32,
}

impl Rice {
    /// Writes what the code should expect at first, judging by the start of `residuals`.
    pub fn begin(out: &mut Writer, residuals: &[i32]) -> Self {
        let sample = &residuals[..residuals.len().min(8)];
        let mean = sample.iter().map(|&residual| u64::from(fold(residual))).sum::<u64>() / sample.len().max(1) as u64;
        let size = (mean + 1).ilog2().min(15);
        out.bits(size.into(), 4);
        Self { mean: 1 << (size + FRACTION), run: 0 }
    }

    pub fn open(input: &mut Reader) -> Self {
        Self { mean: 1 << (input.bits(4) as u32 + FRACTION), run: 0 }
    }

    /// Writes the first of `residuals`. The rest are those that will follow it.
    pub fn write(&mut self, out: &mut Writer, residuals: &[i32]) {
        let value = fold(residuals[0]);
        if self.run == 0 && self.mean < QUIET {
            let zeros = residuals.iter().take_while(|&&residual| residual == 0).count() as u32;
            out.count(zeros);
            self.run = zeros + 1;
        }
        match self.run {
            0 => self.write_plain(out, value),
            1 => self.write_plain(out, value - 1),
            _ => {}
        }
        self.learn(value);
    }

    #[inline]
    pub fn read(&mut self, input: &mut Reader) -> i32 {
        if self.run == 0 && self.mean < QUIET {
            self.run = input.count().saturating_add(1);
        }
        let value = if self.run > 1 { 0 } else { self.read_plain(input).wrapping_add(self.run) };
        self.learn(value);
        unfold(value)
    }

    fn write_plain(&self, out: &mut Writer, value: u32) {
        let (shift, quotient) = (self.shift(), (value >> self.shift()).min(ESCAPE));
        out.bits(1 << quotient, quotient + 1);
        if quotient == ESCAPE { out.wide(unfold(value)) } else { out.bits(value.into(), shift) }
    }

    #[inline]
    fn read_plain(&self, input: &mut Reader) -> u32 {
        let (shift, word) = (self.shift(), input.peek());
        let quotient = word.trailing_zeros();
        if quotient >= ESCAPE {
            input.skip(ESCAPE + 1);
            return fold(input.wide());
        }
        input.skip(quotient + 1 + shift);
        quotient << shift | (word >> (quotient + 1) & ((1 << shift) - 1)) as u32
    }

    #[inline]
    fn shift(&self) -> u32 {
        (((self.mean + QUIET) >> FRACTION) as u32 | 1).ilog2()
    }

    #[inline]
    fn learn(&mut self, value: u32) {
        self.run = self.run.saturating_sub(1);
        self.mean = self.mean - (self.mean >> ADAPTATION) + (u64::from(value) << (FRACTION - ADAPTATION));
    }
}
