//! Trades resolution for time while the picture moves.

use std::time::Duration;

/// Shares of the full width and height. They are few and fixed, since each size needs targets of its own.
const STEPS: [f32; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];
/// A step is not worth its blur unless the one above it takes this much longer: geometry costs the same at any size.
const WORTHWHILE: f32 = 1.25;
/// Pictures after which the step above is tried again, since the shot may have become cheaper.
const PATIENCE: u32 = 45;

/// Learns what a picture costs at each step, and picks the sharpest that is in time.
#[derive(Clone, Debug, Default)]
pub struct Sharpness {
    step: usize,
    /// Seconds, smoothed.
    costs: [Option<f32>; STEPS.len()],
    drawn_at_step: u32,
}

impl Sharpness {
    /// The share of the full width and height for the next moving picture.
    pub fn share(&self) -> f32 {
        STEPS[self.step]
    }

    /// Takes note that a moving picture took `cost`, when it should take no more than `budget`.
    pub fn record(&mut self, cost: Duration, budget: Duration) {
        let (step, budget) = (self.step, budget.as_secs_f32());
        let known = self.costs[step].unwrap_or(cost.as_secs_f32());
        // One stall, such as a shader being compiled, must not blur what follows.
        let cost = known + (cost.as_secs_f32().min(2.0 * known) - known) * 0.3;
        self.costs[step] = Some(cost);
        self.drawn_at_step += 1;
        let below_helps = self.costs.get(step + 1).is_some_and(|below| below.is_none_or(|it| cost > it * WORTHWHILE));
        if cost > budget && below_helps {
            self.go_to(step + 1);
        } else if step > 0 {
            let at_worst = cost * (STEPS[step - 1] / STEPS[step]).powi(2);
            let above = self.costs[step - 1].map_or(at_worst, |above| above.min(at_worst));
            let settled = self.drawn_at_step > 2;
            if settled && (above < budget * 0.9 || above < cost * (1.0 + WORTHWHILE) / 2.0) {
                self.costs[step - 1] = Some(above);
                self.go_to(step - 1);
            } else if self.drawn_at_step > PATIENCE && cost < budget * 0.75 {
                self.costs[step - 1] = None;
                self.go_to(step - 1);
            }
        }
    }

    fn go_to(&mut self, step: usize) {
        (self.step, self.drawn_at_step) = (step, 0);
    }
}
