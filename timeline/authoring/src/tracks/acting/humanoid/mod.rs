//! Finds the parts of a human body in a rig. Names give the elbows, knees and head; the hierarchy gives the rest.

mod names;

use backlot_assets::Model;
use backlot_timeline::Rig;
use backlot_timeline::acting::Limb;
use glam::Vec3;

use self::names::Name;
use super::puppet::Puppet;
use crate::read::Reader;
use crate::schema::{Kind, Property, Referent};

macro_rules! bones {
    ($($name:literal),*; $($sided:literal),*) => {
        &[$(bone($name),)* $(bone(concat!("left_", $sided)), bone(concat!("right_", $sided)),)*]
    };
}

pub(super) const BONES: &[Property] = bones!(
    "hips", "chest", "neck", "head";
    "shoulder", "upper_arm", "lower_arm", "hand", "upper_leg", "lower_leg", "foot", "toes", "eye"
);

const fn bone(name: &'static str) -> Property {
    Property::new(name, Kind::Reference(Referent::Joint), "The joint that is this bone.")
}

const SIDES: [&str; 2] = ["left", "right"];
const FINGERS: [&[&str]; 5] = [&["thumb"], &["index"], &["middle", "mid"], &["ring"], &["pinky", "little"]];

/// The keys of a limb's three bones, and the names that each goes by.
type LimbNames = [(&'static str, &'static [&'static str]); 3];
const ARM: LimbNames = [
    ("upper_arm", &["upperarm", "uparm", "shldr", "humerus", "armupper", "arm"]),
    ("lower_arm", &["forearm", "lowerarm", "loarm", "lowarm", "elbow", "radius", "armlower"]),
    ("hand", &["hand", "wrist"]),
];
const LEG: LimbNames = [
    ("upper_leg", &["upperleg", "upleg", "thigh", "femur", "legupper"]),
    ("lower_leg", &["lowerleg", "loleg", "lowleg", "shin", "calf", "knee", "tibia", "leglower"]),
    ("foot", &["foot", "ankle"]),
];

/// A `bones` table: the joint for each key of [`BONES`] that is written.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Overrides(Vec<(&'static str, usize)>);

impl Overrides {
    pub fn read(table: &Reader, model: &Model) -> Self {
        let joint = |key| table.get(key).pick("joint", model.nodes.iter().map(|node| &node.name));
        Self(BONES.iter().filter_map(|bone| Some((bone.name, joint(bone.name)?))).collect())
    }

    /// As [`Self::read`], for a table that has been checked.
    pub fn written(table: Option<&crate::Value>, model: &Model) -> Self {
        Self(
            BONES.iter().filter_map(|bone| Some((bone.name, model.node(table?.get(bone.name)?.as_text()?)?))).collect(),
        )
    }

    fn get(&self, key: &str) -> Option<usize> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, joint)| *joint)
    }
}

pub(super) struct Humanoid {
    pub hips: usize,
    pub chest: usize,
    pub neck: Option<usize>,
    pub head: usize,
    /// Left, then right.
    pub sides: [Side; 2],
}

pub(super) struct Side {
    pub shoulder: Option<usize>,
    /// The upper bone, the lower bone, and the hand or foot.
    pub arm: [usize; 3],
    pub leg: [usize; 3],
    /// A foot that is not below its leg, as in rigs that were made with IK.
    pub loose_foot: Option<usize>,
    pub toes: Option<usize>,
    pub eye: Option<usize>,
    /// From the thumb to the little finger, each from its knuckle.
    pub fingers: [Vec<usize>; 5],
}

struct Search<'a> {
    rig: &'a Rig,
    names: Vec<Name>,
    /// Joints before nodes with meshes, which are often named after the joints that carry them.
    order: Vec<usize>,
    overrides: &'a Overrides,
}

impl Humanoid {
    /// The error is the key in [`BONES`] of the first bone that is missing.
    pub fn find(rig: &Rig, has_mesh: &[bool], overrides: &Overrides) -> Result<Self, String> {
        let mut order: Vec<usize> = (0..rig.len()).collect();
        order.sort_by_key(|&joint| has_mesh[joint]);
        let search =
            Search { rig, names: rig.names().iter().map(|name| Name::parse(name)).collect(), order, overrides };
        let arms = [search.limb(0, ARM, "arm")?, search.limb(1, ARM, "arm")?];
        let legs = [search.limb(0, LEG, "leg")?, search.limb(1, LEG, "leg")?];
        let chest = overrides.get("chest").or(search.fork(arms[0][0], arms[1][0])).ok_or("chest")?;
        let hips = overrides.get("hips").or_else(|| search.fork(search.fork(legs[0][0], legs[1][0])?, chest));
        let hips = hips.ok_or("hips")?;
        let named = |names: &'static [&str]| search.all(None, names).filter(|&joint| search.carries(hips, joint));
        let head = overrides.get("head").or_else(|| named(&["head"]).next()).or_else(|| named(&["neck"]).last());
        let head = head.ok_or("head")?;
        let neck = overrides.get("neck").or_else(|| search.between(chest, head).first().copied());
        let sides = [0, 1].map(|side| search.side(side, arms[side], legs[side], chest, head));
        Ok(Self { hips, chest, neck, head, sides })
    }

    /// From hip to ankle, in the model's units. Never zero.
    pub fn leg_length(&self, puppet: &Puppet) -> f32 {
        let bones = self.sides.iter().flat_map(|side| side.leg.windows(2));
        (bones.map(|bone| puppet.rest_position(bone[0]).distance(puppet.rest_position(bone[1]))).sum::<f32>() / 2.0)
            .max(1e-9)
    }
}

impl Search<'_> {
    fn all(&self, side: Option<usize>, names: &[&str]) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(move |&joint| self.names[joint].side == side && self.names[joint].is(names))
    }

    fn written(&self, side: usize, key: &str) -> Option<usize> {
        self.overrides.get(&format!("{}_{key}", SIDES[side]))
    }

    fn carries(&self, above: usize, joint: usize) -> bool {
        self.rig.ancestry(joint).skip(1).any(|ancestor| ancestor == above)
    }

    /// The lowest joint that is or carries both.
    fn fork(&self, a: usize, b: usize) -> Option<usize> {
        self.rig.ancestry(a).find(|&above| above == b || self.carries(above, b))
    }

    fn between(&self, above: usize, below: usize) -> Vec<usize> {
        between(self.rig, above, below)
    }

    fn first_child(&self, joint: usize) -> Option<usize> {
        self.order.iter().copied().find(|&child| self.rig.parents()[child] == Some(joint))
    }

    fn limb(&self, side: usize, [upper, lower, end]: LimbNames, plain: &str) -> Result<[usize; 3], String> {
        let missing = |key: &str| format!("{}_{key}", SIDES[side]);
        // Failing a name of its own, the lower bone is the second that is called a leg or an arm.
        let plain = [plain];
        let second = |&joint: &usize| self.all(Some(side), &plain).any(|above| self.carries(above, joint));
        let middle = (self.written(side, lower.0))
            .or_else(|| self.all(Some(side), lower.1).next())
            .or_else(|| self.all(Some(side), &plain).find(second))
            .or_else(|| self.all(Some(side), &plain).find(|&joint| self.first_child(joint).is_some()))
            .or_else(|| self.rig.parents()[self.written(side, end.0)?])
            .ok_or_else(|| missing(lower.0))?;
        let top = (self.written(side, upper.0))
            .or_else(|| self.all(Some(side), upper.1).find(|&joint| self.carries(joint, middle)))
            .or(self.rig.parents()[middle])
            .filter(|&joint| self.carries(joint, middle));
        let tip = (self.written(side, end.0))
            .or_else(|| self.all(Some(side), end.1).find(|&joint| self.carries(middle, joint)))
            .or_else(|| self.first_child(middle))
            .filter(|&joint| self.carries(middle, joint));
        Ok([top.ok_or_else(|| missing(upper.0))?, middle, tip.ok_or_else(|| missing(end.0))?])
    }

    fn side(&self, side: usize, arm: [usize; 3], leg: [usize; 3], chest: usize, head: usize) -> Side {
        let below = |key, above, names| {
            self.written(side, key).or_else(|| self.all(Some(side), names).find(|&joint| self.carries(above, joint)))
        };
        let finger = |names: &[&str]| {
            let is_finger = |name: &Name| name.mentions(names) && !name.mentions(&["in", "palm", "metacarpal"]);
            let mut joints: Vec<usize> = Vec::new();
            for joint in (0..self.rig.len()).filter(|&joint| is_finger(&self.names[joint])) {
                if joints.len() < 3 && self.carries(*joints.last().unwrap_or(&arm[2]), joint) {
                    joints.push(joint);
                }
            }
            joints
        };
        Side {
            shoulder: self.written(side, "shoulder").or_else(|| self.between(chest, arm[0]).first().copied()),
            arm,
            leg,
            loose_foot: (self.all(Some(side), LEG[2].1).next())
                .filter(|_| !self.names[leg[2]].is(LEG[2].1) && self.written(side, "foot").is_none()),
            toes: below("toes", leg[2], &["toe", "toes", "ball"]),
            eye: below("eye", head, &["eye"]),
            fingers: FINGERS.map(finger),
        }
    }
}

/// The joints below `above` and above `below`, from the top. Empty unless one carries the other.
pub(super) fn between(rig: &Rig, above: usize, below: usize) -> Vec<usize> {
    let mut path: Vec<usize> = rig.ancestry(below).skip(1).collect();
    path.truncate(path.iter().position(|&joint| joint == above).unwrap_or(0));
    path.reverse();
    path
}

/// The head of any creature.
pub(super) fn head(rig: &Rig) -> Option<usize> {
    (0..rig.len()).rev().find(|&joint| Name::parse(&rig.names()[joint]).is(&["head"]))
}

/// `None` if one of its bones has no length.
pub(super) fn limb(puppet: &Puppet, [upper, middle, end]: [usize; 3], is_leg: bool) -> Option<Limb> {
    let [root, joint, tip] = [upper, middle, end].map(|joint| puppet.rest_position(joint));
    let (first, second) = ((joint - root).try_normalize()?, (tip - joint).try_normalize()?);
    // A limb that is straight at rest bends as people's do: shins go back, forearms forward.
    let usual = first.cross(if is_leg { Vec3::NEG_Z } else { Vec3::Z }).normalize_or(Vec3::X);
    let hinge = if first.cross(second).length() > 0.2 { first.cross(second) } else { usual };
    let hinge = puppet.rest[upper].inverse().transform_vector3(hinge).try_normalize()?;
    Some(Limb { upper, middle, end, hinge })
}
