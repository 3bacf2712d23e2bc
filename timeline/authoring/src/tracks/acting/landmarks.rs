//! The parts of a body that are watched and framed.

use backlot_assets::Model;
use backlot_timeline::Rig;

use super::humanoid::{Humanoid, Overrides, Side, head};
use crate::Value;

/// Joints of an actor's rig.
#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    pub head: Option<usize>,
    /// The ankle and the toes of each. Empty unless it is a humanoid.
    pub feet: Vec<[usize; 2]>,
}

impl Landmarks {
    /// `rig` has every node of the model, and `bones` is the actor's table of that name.
    pub fn find(model: &Model, rig: &Rig, bones: Option<&Value>) -> Self {
        if rig.len() != model.nodes.len() {
            return Self::default();
        }
        let has_mesh: Vec<_> = model.nodes.iter().map(|node| node.mesh.is_some()).collect();
        let Ok(body) = Humanoid::find(rig, &has_mesh, &Overrides::written(bones, model)) else {
            return Self { head: head(rig), ..Self::default() };
        };
        let foot = |side: &Side| {
            let ankle = side.loose_foot.unwrap_or(side.leg[2]);
            [ankle, side.toes.unwrap_or(ankle)]
        };
        Self { head: Some(body.head), feet: body.sides.iter().map(foot).collect() }
    }
}
