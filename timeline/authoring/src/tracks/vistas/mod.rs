//! `[mirrors.NAME]`, `[water.NAME]` and `[portals.NAME]`.

mod passages;
mod schema;

use std::sync::Arc;

use backlot_timeline::compiled::{Parts, Vista, VistaKind, VistaTrack};

pub(crate) use self::schema::PROPERTIES;
use crate::Problem;
use crate::read::Reader;
use crate::tracks::acting::{Casting, switch};
use crate::tracks::worlds;

/// Adds the vistas and the worlds to parts that are otherwise whole, since the camera's path decides which portals
/// it goes through.
pub(crate) fn compile(top: &Reader, casting: &Casting, parts: &mut Parts) {
    // Portals come first, so that a partner's place among them is its place among all.
    let tables = ["portals", "mirrors", "water"].into_iter();
    let entries: Vec<_> = tables.flat_map(|table| top.get(table).entries().map(move |entry| (table, entry))).collect();
    let read = |(table, (name, vista)): &(&str, (&str, Reader))| {
        let kind = match *table {
            "portals" => portal(name, vista),
            "water" => water(vista),
            _ => Some(VistaKind::Mirror),
        };
        let mask = vista.get("mask").image();
        let track = Arc::new(track(vista, casting, kind)?);
        Some(Vista { name: name.to_string(), mask, worlds: worlds::membership(top, table, name), track })
    };
    let vistas: Vec<_> = entries.iter().map(read).collect();
    parts.vistas = vistas.into_iter().collect::<Option<_>>().unwrap_or_default();
    parts.worlds = Arc::new(worlds::compile(top, parts));
    if !top.has_errors() {
        passages::find(parts);
    }
    for nested in parts.nested.iter().filter(|nested| !nested.cutscene.parts().vistas.is_empty()) {
        let problem = Problem::warning("the mirrors, water and portals of a nested cutscene are left out");
        top.get("cutscenes").get(&nested.name).report(problem.with_help("move them to this file").on_key());
    }
}

fn track(vista: &Reader, casting: &Casting, kind: Option<VistaKind>) -> Option<VistaTrack> {
    Some(VistaTrack {
        mount: casting.target(&vista.get("mount")),
        position: vista.get("position").curve()?,
        rotation: vista.get("rotation").curve()?,
        size: vista.get("size").curve()?,
        is_round: vista.get("shape").text()? == "ellipse",
        visible: switch(&vista.get("visible")),
        color: vista.get("color").curve()?,
        kind: kind?,
    })
}

fn water(water: &Reader) -> Option<VistaKind> {
    Some(VistaKind::Water {
        clarity: water.get("clarity").curve()?,
        ripples: water.get("ripples").curve()?,
        wavelength: water.get("wavelength").number()? as f32,
        speed: water.get("speed").number()? as f32,
    })
}

fn portal(name: &str, portal: &Reader) -> Option<VistaKind> {
    let (partner, world) = (portal.get("partner"), portal.get("world"));
    let all = || portal.root().get("portals").entries();
    let index = if partner.is_set() || world.is_set() {
        partner.pick("portal", all().map(|(name, _)| name))
    } else {
        let named_by = all().position(|(_, other)| other.get("partner").text() == Some(name));
        if named_by.is_none() && portal.value()?.as_table().is_some() {
            let problem = Problem::error(format!("the portal `{name}` leads nowhere")).on_key();
            portal.report(problem.with_help("give it a `partner`, a `world` or both"));
        }
        named_by
    };
    Some(VistaKind::Portal {
        partner: index,
        world: worlds::pick(&world),
        passable: portal.get("passable").bool()?,
        rim: portal.get("rim").curve()?,
        rim_color: portal.get("rim_color").curve()?,
    })
}
