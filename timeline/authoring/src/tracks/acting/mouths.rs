//! `[actors.NAME.mouth]`: what moves when an actor speaks.

use backlot_timeline::compiled::Mouth;
use glam::Vec3;

use super::Casting;
use super::puppet::{Puppet, one_or_many};
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property, Referent};

/// The open mouth in the usual sets of shapes, in lower case and without separators, best first.
const USUAL_MORPHS: [&str; 8] = ["jawopen", "mouthopen", "visemeaa", "vopen", "fclmtha", "mouth", "talk", "aa"];
const USUAL_JAWS: [&str; 3] = ["jaw", "jawroot", "lowerjaw"];

const FIELDS: &[Property] = &[
    Property::new(
        "morph",
        Kind::OneOf(&[Kind::Text, Kind::List(&Kind::Text)]),
        "The shape of an open mouth, or several.",
    ),
    Property::new("jaw", Kind::Reference(Referent::Joint), "A joint that drops."),
    Property::new("angle", Kind::Number, "How far the jaw drops.")
        .unit("°")
        .range(-90.0, 90.0)
        .default(Literal::Number(14.0)),
    Property::new("weight", Kind::Number, "How wide it opens. 0 keeps it still.")
        .range(0.0, 2.0)
        .default(Literal::Number(1.0)),
];

pub(super) const MOUTH: Property = Property::new(
    "mouth",
    Kind::Table(FIELDS),
    "What moves with its lines. A morph or a jaw is found by name if left out.",
);

impl Casting {
    /// Those of the actors who speak. The others' are only checked.
    pub fn mouths(&self, top: &Reader, speaks: impl Fn(usize) -> bool) -> Vec<Mouth> {
        let read = |(name, actor): (&str, Reader)| {
            let (role, table) = (self.roster.position(name)?, actor.get("mouth"));
            let mouth =
                (table.is_set() || speaks(role)).then(|| mouth(role, &table, &self.roster.members[role].puppet))??;
            (speaks(role) && (mouth.jaw.is_some() || !mouth.morphs.is_empty())).then_some(mouth)
        };
        top.get("actors").entries().filter_map(read).collect()
    }
}

fn mouth(role: usize, table: &Reader, puppet: &Puppet) -> Option<Mouth> {
    let name_of = |&(joint, morph): &(usize, usize)| {
        let mesh = puppet.model.nodes[puppet.nodes[joint]].mesh.map(|mesh| &puppet.model.meshes[mesh]);
        mesh.and_then(|mesh| mesh.morph_names.get(morph)).map_or("", String::as_str)
    };
    let names: Vec<_> = puppet.morphs.iter().map(name_of).collect();
    let called = |fits: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&slot| fits(names[slot])).collect::<Vec<_>>();
    let mut morphs = Vec::new();
    for place in one_or_many(&table.get("morph")) {
        morphs.extend(place.pick("morph", &names).into_iter().flat_map(|slot| called(&|name| name == names[slot])));
    }
    let mut jaw = table.get("jaw").text().and_then(|name| puppet.joint(name, &table.get("jaw")));
    if !table.get("morph").is_set() && !table.get("jaw").is_set() {
        let mut found = USUAL_MORPHS.iter().map(|usual| called(&|name| is(name, usual)));
        // With a prefix, this one could as well be an eye's.
        let plain = || called(&|name| name.eq_ignore_ascii_case("open"));
        morphs = found.find(|slots| !slots.is_empty()).unwrap_or_else(plain);
        let is_jaw = |name: &String| USUAL_JAWS.iter().any(|usual| is(name, usual));
        jaw = puppet.rig.names().iter().position(is_jaw).filter(|_| morphs.is_empty());
    }
    let weight = table.get("weight").number()? as f32;
    let angle = (table.get("angle").number()? as f32 * weight).to_radians();
    // An actor faces +Z, so a turn about the model's +X lowers the chin, whichever way the joint's own axes point.
    let axis = |joint: usize| {
        let turn = puppet.rest[joint].matrix3;
        (turn.inverse().mul_vec3(Vec3::X) * turn.determinant().signum()).normalize_or_zero()
    };
    Some(Mouth { role, morphs, weight, jaw: jaw.map(|joint| (joint, axis(joint) * angle)) })
}

/// Whether a name is `usual`, perhaps after a prefix as in `CC_Base_JawRoot`.
fn is(name: &str, usual: &str) -> bool {
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).collect();
    (0..words.len()).any(|first| words[first..].concat().eq_ignore_ascii_case(usual))
}
