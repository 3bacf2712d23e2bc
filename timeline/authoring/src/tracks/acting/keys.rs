//! What sets and actors have in common: placement, visibility, and keys on their nodes and morphs.

use backlot_timeline::acting::{JointKeys, Part, Placement, Switch};

use super::puppet::{Puppet, matches, one_or_many};
use crate::read::Reader;

pub(super) fn placement(table: &Reader) -> Placement {
    let unset = Placement::default();
    Placement {
        position: table.get("position").curve().unwrap_or(unset.position),
        rotation: table.get("rotation").curve().unwrap_or(unset.rotation),
        scale: table.get("scale").curve().unwrap_or(unset.scale),
        route: None,
    }
}

pub(crate) fn switch(value: &Reader) -> Switch {
    let keys: Vec<_> = value.keys().iter().filter_map(|key| Some((key.at, key.value.bool()?))).collect();
    let first = keys.first().map(|key| key.1).or_else(|| value.bool());
    let flips = keys.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0);
    Switch { starts_off: first == Some(false), flips: flips.collect() }
}

/// On when both are.
pub(super) fn both(a: &Switch, b: &Switch) -> Switch {
    let mut flips = [a.flips.as_slice(), &b.flips].concat();
    flips.sort();
    let starts_off = a.starts_off || b.starts_off;
    let mut on = !starts_off;
    flips.retain(|&time| std::mem::replace(&mut on, a.at(time) && b.at(time)) != on);
    Switch { starts_off, flips }
}

/// For each puppet, the joints that `names` hides. A name is reported only if none of them has it.
pub(super) fn hidden_in_any(names: &Reader, puppets: &[&Puppet]) -> Vec<Vec<(usize, Switch)>> {
    let mut hidden = vec![Vec::new(); puppets.len()];
    for place in one_or_many(names) {
        let has = |puppet: &&Puppet| {
            place.text().is_some_and(|text| puppet.rig.names().iter().any(|name| matches(text, name)))
        };
        let unknown = !puppets.iter().any(has);
        for (index, puppet) in
            puppets.iter().enumerate().filter(|(index, puppet)| has(puppet) || (unknown && *index == 0))
        {
            let off = |joint| (joint, Switch { starts_off: true, flips: Vec::new() });
            hidden[index].extend(puppet.joints(&place).into_iter().map(off));
        }
    }
    hidden
}

/// Reads `position`, `rotation`, `scale`, `visible`, `hide`, `morphs` and `nodes`.
pub(super) fn read(table: &Reader, puppet: &Puppet, part: &mut Part) {
    let performance = &mut part.performance;
    performance.placement = placement(table);
    performance.visible = switch(&table.get("visible"));
    performance.shown = hidden_in_any(&table.get("hide"), &[puppet]).concat();

    let mut morphs = vec![(None, table.get("morphs"))];
    for (name, node) in table.get("nodes").entries() {
        let Some(joint) = puppet.joint(name, &node) else { continue };
        if node.get("visible").is_set() {
            performance.shown.push((joint, switch(&node.get("visible"))));
        }
        if ["position", "rotation", "scale", "blend"].iter().any(|key| node.get(key).is_set()) {
            let overrides = node.get("blend").text() == Some("override");
            let weight = node.get("weight").curve().unwrap_or(1.0.into());
            performance.joints.push(JointKeys { joint, offset: placement(&node), overrides, weight });
        }
        morphs.push((Some(joint), node.get("morphs")));
    }
    for (only, table) in morphs {
        let slots = puppet.morphs.iter().enumerate().filter(|(_, slot)| only.is_none_or(|joint| joint == slot.0));
        let named = slots.filter_map(|(slot, &(joint, morph))| {
            let mesh = &puppet.model.meshes[puppet.model.nodes[puppet.nodes[joint]].mesh?];
            Some((slot, mesh.morph_names.get(morph)?))
        });
        for (name, weight) in table.entries() {
            let mut found = named.clone().filter(|(_, known)| *known == name).peekable();
            if found.peek().is_none() {
                weight.unknown("morph", name, named.clone().map(|(_, name)| name));
            }
            if let Some(curve) = weight.curve() {
                performance.morphs.extend(found.map(|(slot, _)| (slot, curve.clone())));
            }
        }
    }
}
