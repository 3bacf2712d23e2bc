//! `[stars]`, `[clouds.NAME]`, `[fog]`, `[particles.NAME]` and `[decals.NAME]`.

mod clouds;
pub(crate) mod daytime;
mod decals;
mod fog;
mod particles;
mod stars;

use std::sync::Arc;

use backlot_timeline::compiled::air::{AirTracks, Luck};
use backlot_timeline::compiled::{Membership, Worlds};

pub(crate) use self::fog::FOG;
pub(crate) use self::stars::STARS;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};
use crate::tracks::acting::Casting;
use crate::tracks::worlds::membership;

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("stars", Kind::Table(STARS), "An endless field of stars, over any kind of sky."),
    Property::new("clouds", Kind::Named(&Kind::Table(clouds::CLOUD)), "Layers, boxes and shells of cloud."),
    Property::new("fog", Kind::Table(FOG), "Fog that thins with height, and the shafts of light in it."),
    Property::new("particles", Kind::Named(&Kind::Table(particles::EMITTER)), "Sparks, smoke and dust."),
    Property::new("decals", Kind::Named(&Kind::Table(decals::DECAL)), "Images projected onto the set."),
];

const SEED: Property =
    Property::new("seed", Kind::Integer, "Another number gives another pattern.").default(Literal::Number(0.0));

pub(crate) fn compile(top: &Reader, casting: &Casting) -> AirTracks {
    daytime::warn_if_sunless(top);
    if let Some((_, extra)) = top.get("clouds").entries().nth(AirTracks::MOST_CLOUDS) {
        extra.error(format!("a cutscene has at most {} entries of `clouds`", AirTracks::MOST_CLOUDS));
    }
    AirTracks {
        stars: by_world(top, "stars", stars::read),
        fog: by_world(top, "fog", fog::read),
        clouds: entries(top, "clouds", |cloud| cloud.memo((), || clouds::read(cloud).map(Arc::new))),
        emitters: entries(top, "particles", |emitter| particles::compile(emitter, casting)),
        decals: entries(top, "decals", |decal| decal.memo((), || decals::read(decal).map(Arc::new))),
    }
}

fn entries<T>(top: &Reader, table: &str, compile: impl Fn(&Reader) -> Option<T>) -> Vec<(Membership, T)> {
    let entry = |(name, entry): (&str, Reader)| Some((membership(top, table, name), compile(&entry)?));
    top.get(table).entries().filter_map(entry).collect()
}

/// The worlds' own, and then the cutscene's.
fn by_world<T: Send + Sync + 'static>(
    top: &Reader,
    table: &str,
    read: fn(&Reader) -> Option<T>,
) -> Vec<(Membership, Arc<T>)> {
    let worlds = (0..Worlds::MOST).zip(top.get("worlds").entries()).map(|(index, (_, it))| (1 << index, it.get(table)));
    let written = worlds.chain([(0, top.get(table))]).filter(|(_, table)| table.is_set());
    written
        .filter_map(|(bits, table)| Some((Membership(bits), table.memo((), || read(&table).map(Arc::new))?)))
        .collect()
}

fn number(table: &Reader, name: &str) -> Option<f32> {
    table.get(name).number().map(|number| number as f32)
}

/// Mixed, so that seeds which are one apart share nothing.
fn seed(table: &Reader) -> Option<u64> {
    Some(Luck::new(table.get("seed").index()? as u64, 0).draw())
}
