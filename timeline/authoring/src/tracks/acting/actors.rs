//! Compiles what each of `[actors]` does on its own.

use std::sync::Arc;

use backlot_timeline::{RoleKind, Skinning, Time};

use super::movement::{self, terrain::Terrain};
use super::puppet::Wardrobe;
use super::{Member, Roster, keys, takes};
use crate::read::{Reader, Same};

pub(super) fn compile(top: &Reader, wardrobe: &Wardrobe, terrain: &Arc<Terrain>, end: Time, roster: &mut Roster) {
    for (name, table) in top.get("actors").entries() {
        let terrain = Some(terrain).filter(|_| movement::may_use_ground(&table));
        let compile = || actor(name, &table, wardrobe, terrain.map(Arc::as_ref), end);
        roster.add(name, &table, table.memo((terrain.cloned().map(Same), end), compile));
    }
}

fn actor(name: &str, table: &Reader, wardrobe: &Wardrobe, terrain: Option<&Terrain>, end: Time) -> Option<Member> {
    let (file, model) = table.get("model").model()?;
    let puppet = wardrobe.whole(&model, &table.get("bones"));
    let mut part = puppet.part(name, RoleKind::Actor, &file.relative);
    part.skinning = skinning(table);
    keys::read(table, &puppet, &mut part);
    let root_motion = table.get("root_motion").bool() == Some(true);
    let (takes, carries) = takes::carrying(&table.get("clips"), &puppet, &mut part, root_motion);
    part.performance.takes = takes;
    for layer in table.get("layers").items() {
        let layer = takes::layer(&layer, &puppet, &mut part);
        part.performance.layers.extend(layer);
    }
    movement::direct(table, &puppet, &mut part, &carries, terrain, end);
    Some(Member { role: part.into(), puppet })
}

pub(super) fn skinning(table: &Reader) -> Skinning {
    if table.get("skinning").text() == Some("dual_quaternion") { Skinning::DualQuaternion } else { Skinning::Linear }
}
