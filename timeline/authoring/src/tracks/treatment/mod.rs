//! The picture's treatment: the film's keys in `[look]`, transitions, `[[titles]]`, `[effects]`, `cel` and `materials`.

mod cel;
mod declarations;
mod effects;
pub(crate) mod film;
mod materials;
mod titles;
pub(crate) mod transitions;

use std::ops::Range;
use std::sync::Arc;

use backlot_camera_tracks::Curve;
use backlot_timeline::treatment::{Curves, TreatmentTrack};
use backlot_timeline::{Role, RoleKind};

pub(crate) use self::cel::CEL;
pub(crate) use self::declarations::Declarations;
pub(crate) use self::effects::shader_homes;
pub(crate) use self::materials::MATERIALS;
use crate::read::{Keyable, Reader};
use crate::schema::{FileKind, Kind, Literal, Property};
use crate::tracks::acting::Casting;

pub(crate) const PROPERTIES: &[Property] = &[titles::TITLES, effects::EFFECTS];

const IMAGE_FILE: Kind = Kind::File(FileKind::Image);

/// A number with a range and a default.
pub(super) const fn share(name: &'static str, [least, default, most]: [f64; 3], help: &'static str) -> Property {
    Property::new(name, Kind::Number, help).range(least, most).default(Literal::Number(default))
}

/// The same, keyed.
const fn dial(name: &'static str, numbers: [f64; 3], help: &'static str) -> Property {
    share(name, numbers, help).keyed()
}

impl<T: Keyable> Curves<T> for Reader<'_> {
    fn named(&self, name: &str) -> Curve<T> {
        self.get(name).curve().unwrap_or_default()
    }
}

pub(crate) fn compile(top: &Reader, casting: &Casting) -> Arc<TreatmentTrack> {
    let look = top.get("look");
    let mut track = TreatmentTrack {
        film: film::read(&look),
        lut: film::lut(&look),
        wipes: transitions::wipes(top),
        titles: titles::compile(top),
        effects: effects::compile(top),
        cel: cel::read(&look.get("cel")),
        ..Default::default()
    };
    for (holder, roles) in holders(top, casting.cast().roles()) {
        track.cels.extend(cel::read(&holder.get("cel")).map(|cel| (roles.clone(), cel)));
        track.coats.extend(materials::compile(&holder, roles));
    }
    let effects = track.effects.iter().chain(track.coats.iter().flat_map(|coat| &coat.shader));
    effects.for_each(|effect| top.document().declarations.learn(&effect.shader));
    Arc::new(track)
}

/// The sets, pieces, actors and crowds that are dressed, each with its roles. A set comes before its pieces.
fn holders<'a>(top: &Reader<'a>, roles: &[Role]) -> Vec<(Reader<'a>, Range<usize>)> {
    let mut holders = Vec::new();
    let mut add = |holder: &Reader<'a>, is_its: &dyn Fn(&Role) -> bool| {
        if holder.get("cel").is_set() || holder.get("materials").is_set() {
            let span = roles.iter().position(is_its).zip(roles.iter().rposition(is_its));
            holders.extend(span.map(|(first, last)| (holder.clone(), first..last + 1)));
        }
    };
    let is_part = |role: &Role, table: &str, name: &str| {
        role.name().strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
            && (role.kind() == RoleKind::Set) == (table == "sets")
            && ["sets", "actors"].iter().all(|own| !top.get(own).get(role.name()).is_set())
    };
    for table in ["sets", "actors", "extras"] {
        for (name, holder) in top.get(table).entries() {
            add(&holder, &|role| role.name() == name || (table != "actors" && is_part(role, table, name)));
            for (index, piece) in holder.get("pieces").items().enumerate() {
                let label = piece.get("name").text().map_or_else(|| index.to_string(), String::from);
                add(&piece, &|role| role.name() == format!("{name}.{label}"));
            }
        }
    }
    holders
}
