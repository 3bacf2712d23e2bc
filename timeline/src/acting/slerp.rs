//! Spherical interpolation of many pairs by one share, without trigonometry for the usual small angles.

use glam::{Quat, Vec4};

/// Below this cosine (turns of more than 51°) the series would be off by more than `f32` rounding.
const SERIES_FROM: f32 = 0.9;

/// `sin(tθ) / sin θ` as a power series in `cos θ - 1`, whose coefficients depend on `t` alone.
#[derive(Clone, Copy)]
pub(super) struct Slerp {
    share: f32,
    /// For each power, the coefficients of the start's weight and of the end's.
    terms: [[f32; 2]; 5],
}

impl Slerp {
    #[inline]
    pub fn new(share: f32) -> Self {
        let mut terms = [[1.0 - share, share]; 5];
        let squares = terms[0].map(|t| t * t);
        for power in 1..terms.len() {
            let n = power as f32;
            terms[power] = [0, 1].map(|end| terms[power - 1][end] * (squares[end] - n * n) / (n * (2.0 * n + 1.0)));
        }
        Self { share, terms }
    }

    /// The two must be unit quaternions on the same side of the sphere.
    #[inline]
    pub fn aligned(&self, from: Vec4, to: Vec4) -> Quat {
        let cosine = from.dot(to);
        let [a, b] = if cosine > SERIES_FROM {
            let (x, terms) = (cosine - 1.0, &self.terms);
            let sum = |end: usize| {
                terms[0][end] + x * (terms[1][end] + x * (terms[2][end] + x * (terms[3][end] + x * terms[4][end])))
            };
            [sum(0), sum(1)]
        } else {
            self.wide(cosine)
        };
        Quat::from_vec4(from * a + to * b)
    }

    /// Takes the short way round.
    #[inline]
    pub fn between(&self, from: Quat, to: Quat) -> Quat {
        self.aligned(from.into(), if from.dot(to) < 0.0 { -to } else { to }.into())
    }

    #[cold]
    fn wide(&self, cosine: f32) -> [f32; 2] {
        let cosine = cosine.max(0.0);
        let (angle, sine) = (cosine.acos(), (1.0 - cosine * cosine).sqrt());
        [1.0 - self.share, self.share].map(|share| (share * angle).sin() / sine)
    }
}
