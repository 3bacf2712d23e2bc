//! Gives every node, clip and morph a name of its own.

use std::collections::{HashMap, HashSet};

use crate::Model;

pub(super) fn assign(model: &mut Model) {
    let joints: HashSet<usize> = model.skins.iter().flat_map(|skin| &skin.joints).copied().collect();
    model.nodes.iter_mut().for_each(|node| node.named = !node.name.is_empty());
    make_unique(model.nodes.iter_mut().map(|node| &mut node.name), "node", |index| joints.contains(&index));
    make_unique(model.clips.iter_mut().map(|clip| &mut clip.name), "clip", |_| false);
    make_unique(model.materials.iter_mut().map(|material| &mut material.name), "material", |_| false);
    for mesh in &mut model.meshes {
        make_unique(mesh.morph_names.iter_mut(), "morph", |_| false);
    }
}

/// Of those that share a name, the first `favoured` one keeps it, or else the first. The rest get `_1`, `_2` and so
/// on, skipping names that the file uses. The unnamed are called after their place in the list.
fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>, noun: &str, favoured: impl Fn(usize) -> bool) {
    let mut names: Vec<_> = names.enumerate().collect();
    names.sort_by_key(|(index, _)| !favoured(*index));
    let mut taken = HashSet::with_capacity(names.len());
    names.retain(|(_, name)| name.is_empty() || !taken.insert(name.to_string()));
    let mut suffixes: HashMap<String, usize> = HashMap::new();
    for (index, name) in names {
        if name.is_empty() {
            *name = format!("{noun}_{index}");
        }
        let stem = name.clone();
        let suffix = suffixes.entry(stem.clone()).or_default();
        while !taken.insert(name.clone()) {
            *suffix += 1;
            *name = format!("{stem}_{suffix}");
        }
    }
}
