//! `[worlds.NAME]`, and `look.world`, which switches between them.

use backlot_timeline::compiled::{Membership, Parts, Worlds};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{Kind, Property, Referent};

const fn members(table: &'static str, kind: &'static Kind) -> Property {
    Property::new(table, Kind::List(kind), "Those that are here. What no world lists is in all of them.")
}

const WORLD: &[Property] = &[
    members("sets", &Kind::Reference(Referent::Entry("sets"))),
    members("actors", &Kind::Reference(Referent::Entry("actors"))),
    members("extras", &Kind::Reference(Referent::Entry("extras"))),
    members("lights", &Kind::Reference(Referent::Entry("lights"))),
    members("mirrors", &Kind::Reference(Referent::Entry("mirrors"))),
    members("water", &Kind::Reference(Referent::Entry("water"))),
    members("portals", &Kind::Reference(Referent::Entry("portals"))),
    members("clouds", &Kind::Reference(Referent::Entry("clouds"))),
    members("particles", &Kind::Reference(Referent::Entry("particles"))),
    members("decals", &Kind::Reference(Referent::Entry("decals"))),
    Property::new("stars", Kind::Table(crate::tracks::air::STARS), "In place of the cutscene's."),
    Property::new("fog", Kind::Table(crate::tracks::air::FOG), "In place of the cutscene's."),
    Property::new("sky", Kind::Table(crate::tracks::look::SKY), "In place of the cutscene's."),
];

pub(crate) const PROPERTIES: &[Property] = &[Property::new(
    "worlds",
    Kind::Named(&Kind::Table(WORLD)),
    "Variants of the scene, each with its own sets, lights and bounce light.",
)];

pub(crate) const CURRENT: Property = Property::new(
    "world",
    Kind::Reference(Referent::Entry("worlds")),
    "The world that is seen. The first if left out.",
)
.keyed();

/// The index of the world that is named here.
pub(crate) fn pick(name: &Reader) -> Option<usize> {
    name.pick("world", name.root().get("worlds").entries().map(|(name, _)| name)).filter(|&it| it < Worlds::MOST)
}

/// The worlds that list an entry of a top-level table.
pub(crate) fn membership(top: &Reader, table: &str, name: &str) -> Membership {
    let lists = |world: &Reader| world.get(table).items().any(|item| item.text() == Some(name));
    let worlds = top.get("worlds").entries().take(Worlds::MOST).enumerate();
    Membership(worlds.filter(|(_, (_, world))| lists(world)).map(|(index, _)| 1 << index).sum())
}

/// `parts` has the cast, the lights and the edit.
pub(crate) fn compile(top: &Reader, parts: &Parts) -> Worlds {
    let current = top.get("look").get("world");
    let on_playhead = |at| parts.coverage.clock.playhead_of(at);
    let switches: Vec<_> =
        current.keys().iter().filter_map(|key| Some((on_playhead(key.at), pick(&key.value)?))).collect();
    let first = if current.is_keyed() { switches.first().map(|first| first.1) } else { pick(&current) };
    let all: Vec<_> = top.get("worlds").entries().collect();
    if all.is_empty() {
        return Worlds::default();
    }
    if let Some((_, extra)) = all.get(Worlds::MOST) {
        extra.report(Problem::error(format!("a cutscene may have at most {} worlds", Worlds::MOST)).on_key());
    }
    for (_, world) in &all {
        for table in WORLD.iter().filter(|property| matches!(property.kind, Kind::List(_))).map(|list| list.name) {
            let what = if table == "extras" { "crowd" } else { table.trim_end_matches('s') };
            world
                .get(table)
                .items()
                .for_each(|item| _ = item.pick(what, top.get(table).entries().map(|entry| entry.0)));
        }
    }
    // A set's pieces and a crowd's members are called `name.part`.
    let of_role = |name: &str| {
        let is_whole = ["sets", "actors"].iter().any(|table| top.get(table).get(name).is_set());
        let owners = name.match_indices('.').map(|(dot, _)| &name[..dot]).filter(|_| !is_whole).chain([name]);
        let each = owners.flat_map(|owner| ["sets", "actors", "extras"].map(|table| membership(top, table, owner).0));
        Membership(each.fold(0, |all, worlds| all | worlds))
    };
    let sky = |world: &Reader| world.get("sky").is_set().then(|| (*crate::tracks::look::sky(world)).clone());
    Worlds {
        names: all.iter().map(|(name, _)| name.to_string()).collect(),
        skies: all.iter().map(|(_, world)| sky(world)).collect(),
        roles: parts.cast.roles().iter().map(|role| of_role(role.name())).collect(),
        lights: parts.lights.iter().map(|light| membership(top, "lights", &light.name)).collect(),
        first: first.unwrap_or(0),
        switches,
        passages: Vec::new(),
    }
}
