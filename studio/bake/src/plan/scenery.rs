//! What stands still in an arrangement: parts of sets, and their own lights.

use std::sync::Arc;

use backlot_assets::{Material, Model, Transform};
use backlot_timeline::{Cutscene, Role, RoleFrame};
use glam::Vec3;

use super::looks::Dimmers;
use super::survey::{Arrangement, Standing};
use super::{Lamp, Look, Piece};

pub fn pieces(
    cutscene: &Cutscene,
    arrangement: &Arrangement,
    models: &[Option<Arc<Model>>],
    dimmers: &mut Dimmers,
) -> (Vec<Piece>, Vec<Lamp>) {
    let (mut pieces, mut lamps) = (Vec::new(), Vec::new());
    for (index, (set, model)) in arrangement.sets.iter().zip(models).enumerate() {
        let (Some(set @ Standing { has_moved: false, .. }), Some(model)) = (set, model) else { continue };
        let (role, materials) =
            (&cutscene.roles()[index], model.materials.iter().cloned().chain([Material::default()]));
        let looks = materials.map(|material| dimmers.look(arrangement, (index, role.name()), material)).collect();
        let piece = piece(role, &arrangement.first.roles[index], set, model, looks);
        for ((node, world), _) in
            model.nodes.iter().zip(model.world(&piece.pose)).zip(&piece.shown).filter(|(_, is)| **is)
        {
            let world = piece.transform * world;
            let is_replaced = || cutscene.lights().iter().any(|light| light.replaces() == Some((index, &node.name)));
            lamps.extend(node.light.filter(|_| !is_replaced()).map(|light| Lamp {
                light,
                position: world.translation.into(),
                direction: world.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Y),
                casts_shadows: true,
            }));
        }
        pieces.push(piece);
    }
    (pieces, lamps)
}

fn piece(role: &Role, frame: &RoleFrame, set: &Standing, model: &Arc<Model>, looks: Vec<Look>) -> Piece {
    let (mut pose, count) = (model.rest_pose(), model.nodes.len());
    let (mut is_hidden, mut is_restless) = (vec![false; count], vec![false; count]);
    let nodes: Vec<_> = role.rig().names().iter().map(|name| model.node(name)).collect();
    for (joint, node) in nodes.iter().enumerate().filter_map(|(joint, node)| Some((joint, (*node)?))) {
        let place = frame.pose[joint];
        pose.transforms[node] =
            Transform { translation: place.translation, rotation: place.rotation, scale: place.scale };
        (is_hidden[node], is_restless[node]) = (frame.hidden[joint], set.restless[joint]);
    }
    for (&(joint, morph), &weight) in role.morphs().iter().zip(&frame.morph_weights) {
        if let Some(slot) = nodes[joint].and_then(|node| pose.morph_weights[node].get_mut(morph)) {
            *slot = weight;
        }
    }
    for (index, parent) in model.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.parent?))) {
        is_hidden[index] |= is_hidden[parent];
        is_restless[index] |= is_restless[parent];
    }
    let is_bent = |skin: usize| model.skins[skin].joints.iter().any(|&joint| is_restless[joint]);
    let is_shown = |node: usize| !is_hidden[node] && !is_restless[node] && !model.nodes[node].skin.is_some_and(is_bent);
    Piece {
        model: model.clone(),
        transform: frame.transform.to_affine(),
        pose,
        shown: (0..count).map(is_shown).collect(),
        looks,
    }
}
