//! Compiles what each of `[actors]` does on its own.

use backlot_timeline::{RoleKind, Skinning};

use super::puppet::Wardrobe;
use super::{Member, Roster, keys, takes};
use crate::read::Reader;

pub(super) fn compile(top: &Reader, wardrobe: &Wardrobe, roster: &mut Roster) {
    for (name, table) in top.get("actors").entries() {
        roster.add(name, &table, table.memo((), || actor(name, &table, wardrobe)));
    }
}

fn actor(name: &str, table: &Reader, wardrobe: &Wardrobe) -> Option<Member> {
    let (file, model) = table.get("model").model()?;
    let puppet = wardrobe.whole(&model, &table.get("bones"));
    let mut part = puppet.part(name, RoleKind::Actor, &file.relative);
    part.skinning = skinning(table);
    keys::read(table, &puppet, &mut part);
    part.performance.takes = takes::takes(&table.get("clips"), &puppet, &mut part);
    for layer in table.get("layers").items() {
        let layer = takes::layer(&layer, &puppet, &mut part);
        part.performance.layers.extend(layer);
    }
    Some(Member { role: part.into(), puppet })
}

pub(super) fn skinning(table: &Reader) -> Skinning {
    if table.get("skinning").text() == Some("dual_quaternion") { Skinning::DualQuaternion } else { Skinning::Linear }
}
