//! Sums a channel's moves into its values. The compressor runs this too, so rounding never builds up.

use glam::{DMat3, DQuat, DVec3, DVec4, Vec4};

use crate::acting::{Interpolation, Property, Rig};

/// A basis is stored as a turn in these units.
pub const BASIS_UNIT: f64 = 1.0 / 65536.0;

/// Grades are eighths of an octave: `2^(grade / 8)`, from a table so that every platform gets the same bits.
pub fn step_size(grade: i32) -> f32 {
    const EIGHTHS: [f32; 8] =
        [1.0, 1.090_507_7, 1.189_207_1, 1.296_839_6, std::f32::consts::SQRT_2, 1.542_210_8, 1.681_792_9, 1.834_008];
    let grade = grade.clamp(-480, 480);
    EIGHTHS[(grade & 7) as usize] * f32::from_bits((((grade >> 3) + 127) as u32) << 23)
}

/// The turn whose axis, scaled by the tangent of a quarter of its angle, is `vector`. It needs no trigonometry.
#[inline]
pub fn turn_from_vector(vector: DVec3) -> DQuat {
    let scale = 2.0 / (1.0 + vector.length_squared());
    DQuat::from_vec4((vector * scale).extend(scale - 1.0))
}

/// The short way round.
pub fn vector_from_turn(turn: DQuat) -> DVec3 {
    turn.xyz() * (turn.w.signum() / (1.0 + turn.w.abs()))
}

/// The value of one channel, or of one of a cubic channel's tangents.
#[derive(Clone, Copy)]
pub enum Runner {
    /// Each move is a turn about three axes that are fixed to the joint.
    Turn { value: DQuat, basis: DMat3 },
    /// Each move is added to this many components.
    Plain { value: DVec4, lanes: usize },
}

impl Runner {
    /// One for each value of a key, in the order of a block's rows. Turns and places start from rest, scales from 1.
    pub fn for_block(
        interpolation: Interpolation,
        targets: &[Vec<u32>; 4],
        bases: &[[i32; 3]],
        rig: &Rig,
    ) -> Option<Vec<Self>> {
        let (cubic, mut runners) = (interpolation == Interpolation::Cubic, Vec::new());
        for is_tangent in if cubic { &[true, false, true][..] } else { &[false] } {
            for (property, targets) in Property::ALL.into_iter().zip(targets) {
                for (column, &target) in targets.iter().enumerate() {
                    let rest = || rig.rest().get(target as usize);
                    let value = match property {
                        _ if *is_tangent => DVec4::ZERO,
                        Property::Rotation => Vec4::from(rest()?.rotation).as_dvec4().normalize_or(DVec4::W),
                        Property::Translation => rest()?.translation.as_dvec3().extend(0.0),
                        Property::Scale => DVec3::ONE.extend(0.0),
                        Property::MorphWeight => DVec4::ZERO,
                    };
                    runners.push(if property == Property::Rotation && !cubic {
                        let basis = DVec3::from(bases.get(column)?.map(f64::from)) * BASIS_UNIT;
                        Self::Turn { value: DQuat::from_vec4(value), basis: DMat3::from_quat(turn_from_vector(basis)) }
                    } else {
                        Self::Plain { value, lanes: property.components() }
                    });
                }
            }
        }
        Some(runners)
    }

    #[inline]
    pub fn lanes(&self) -> usize {
        match self {
            Self::Turn { .. } => 3,
            Self::Plain { lanes, .. } => *lanes,
        }
    }

    /// `distances` starts with one for each of its lanes. Returns the new value.
    #[inline]
    pub fn advance(&mut self, distances: &[f64]) -> Vec4 {
        match self {
            Self::Turn { value, basis } => {
                *value *= turn_from_vector(*basis * DVec3::from_slice(distances));
                DVec4::from(*value).as_vec4()
            }
            Self::Plain { value, lanes } => {
                let along = |lane: usize| if lane < *lanes { distances[lane] } else { 0.0 };
                *value += DVec4::new(along(0), along(1), along(2), along(3));
                value.as_vec4()
            }
        }
    }
}
