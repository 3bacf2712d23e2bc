use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Dialogue;
use crate::{Cast, RoleFrame, Time};

/// What moves when an actor speaks. It adds to whatever the clips and keys have made of the face.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mouth {
    pub role: usize,
    /// Indices into the role's morphs.
    pub morphs: Vec<usize>,
    /// What their weights gain when it is wide open.
    pub weight: f32,
    /// A joint, and its turn when wide open: its own axis, as long as the angle in radians.
    pub jaw: Option<(usize, Vec3)>,
}

impl Mouth {
    pub(super) fn is_valid(&self, cast: &Cast) -> bool {
        cast.roles().get(self.role).is_some_and(|role| {
            self.morphs.iter().all(|&morph| morph < role.morphs().len())
                && (0.0..=10.0).contains(&self.weight)
                && self.jaw.is_none_or(|(joint, turn)| joint < role.rig().len() && turn.length() < 10.0)
        })
    }
}

impl Dialogue {
    pub(crate) fn move_mouths(&self, time: Time, roles: &mut [RoleFrame]) {
        for mouth in &self.mouths {
            let spoken = self.lines_at(time).filter(|line| line.role == Some(mouth.role));
            let opening = spoken.map(|line| line.opening(time)).fold(0.0, f32::max);
            if opening > 0.0 {
                let frame = &mut roles[mouth.role];
                mouth.morphs.iter().for_each(|&morph| frame.morph_weights[morph] += mouth.weight * opening);
                if let Some((joint, turn)) = mouth.jaw {
                    frame.pose[joint].rotation *= Quat::from_scaled_axis(turn * opening);
                }
            }
        }
    }
}
