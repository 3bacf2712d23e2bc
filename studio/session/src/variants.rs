//! Tables that come in several kinds, such as skies and lights, of which each uses only some of the properties.

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Step};
use backlot_timeline::Time;

use crate::places::kind_at;

struct Variants {
    /// The property that such tables are, or are in.
    table: &'static str,
    /// The key that says which kind one is.
    chooser: &'static str,
    /// Properties, with the only kinds that use them.
    uses: &'static [(&'static [&'static str], &'static [&'static str])],
}

/// The compiler warns of these properties under any other kind, and a test holds the two together.
const ALL: &[Variants] = &[
    Variants {
        table: "sky",
        chooser: "kind",
        uses: &[
            (&["intensity"], &["uniform", "gradient", "hdri", "atmosphere"]),
            (&["color"], &["uniform"]),
            (&["zenith", "horizon"], &["gradient"]),
            (&["ground"], &["gradient", "atmosphere"]),
            (&["file", "rotation"], &["hdri"]),
            (&["haze", "night", "disc"], &["atmosphere"]),
        ],
    },
    Variants {
        table: "lights",
        chooser: "kind",
        uses: &[
            (&["angle"], &["sun"]),
            (&["aim", "rotation"], &["sun", "spot"]),
            (&["range", "radius"], &["point", "spot"]),
            (&["inner_angle", "outer_angle"], &["spot"]),
        ],
    },
    Variants {
        table: "clouds",
        chooser: "shape",
        uses: &[
            (&["base"], &["layer"]),
            (&["thickness"], &["layer", "shell"]),
            (&["scale"], &["box"]),
            (&["radius"], &["shell"]),
        ],
    },
    Variants {
        table: "shots",
        chooser: "transition",
        uses: &[(&["mask", "mask_softness", "mask_angle", "mask_reverse"], &["wipe"])],
    },
    Variants { table: "layers", chooser: "blend", uses: &[(&["reference"], &["additive"])] },
];

/// Whether a property is left out and would have no effect in its table's kind, so that it is not worth offering.
/// One that is written always shows, so that it can be removed; so does everything while the kind is unknown.
pub(crate) fn is_idle(document: &Document, property: &Address) -> bool {
    let Some((holder, Step::Key(name))) = property.split_last() else { return false };
    let is_unused = || {
        let table = document.slot(holder)?.property().name;
        let variants = ALL.iter().find(|variants| variants.table == table)?;
        let (_, users) = variants.uses.iter().find(|(properties, _)| properties.contains(&&**name))?;
        let chooser = holder.key(variants.chooser);
        let Kind::Choice(kinds) = kind_at(document, &chooser)? else { return None };
        let chosen = document.value_at(&chooser, Time::ZERO)?;
        let chosen = chosen.as_text()?;
        let kind = kinds.iter().find(|kind| kind.eq_ignore_ascii_case(chosen))?;
        Some(!users.contains(kind))
    };
    document.get(property).is_none() && is_unused() == Some(true)
}
