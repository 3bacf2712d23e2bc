//! The actors of a first cut: their sizes, and which of their clips serve for what.

use backlot_assets::Model;
use backlot_timeline::Role;
use glam::{Quat, Vec3};

use super::screenplay::plain;
use crate::starter::casting::{Figure as Sizing, RESTFUL};
use crate::supervisor::shape::Figure;
use crate::supervisor::stage::Stage;

/// Metres: actors of other heights are scaled to `PERSON`, so that they can look each other in the eye.
const COMPANIONABLE: std::ops::Range<f32> = 0.9..2.7;
const PERSON: f32 = 1.9;
/// In order of preference.
const TALKING: [&str; 6] = ["talk", "speak", "convers", "explain", "argu", "dialog"];
/// What passes for talking when played once.
const GESTURES: [&str; 4] = ["gesture", "nod", "yes", "interact"];
const NOT_STANDING: [&str; 6] = ["sit", "crouch", "lie", "kneel", "swim", "phone"];

/// An actor on a mark. Lengths are metres.
#[derive(Clone)]
pub(super) struct Performer {
    pub name: String,
    pub role: usize,
    /// As a target, such as `knight/head`, if it has one.
    pub head: Option<String>,
    pub mark: Vec3,
    /// Degrees.
    pub yaw: f32,
    pub scale: f32,
    /// Whether the file gives the mark.
    pub is_placed: bool,
    /// The rest are before scaling, and from the model's origin.
    head_centre: Vec3,
    head_size: Vec3,
    sole: f32,
    /// Half the width or length of whatever is no humanoid, and so has no arms to lower.
    bulk: f32,
    pub middle: Vec3,
}

impl Performer {
    /// Measured in the first pose of its idle clip, so that the answer does not depend on the cutscene.
    pub fn new(stage: &Stage, index: usize, role: &Role, figure: &Figure, is_placed: bool) -> Self {
        let (model, head) = (&figure.model, stage.head_bounds(index));
        let idling = idle_clip(model)
            .zip(figure.landmarks.head)
            .map(|(clip, joint)| model.world(&model.pose(clip, 0.0))[joint] * figure.shape.unposed[joint]);
        let head_centre = idling.map(|carry| carry.transform_point3(head.center())).filter(|centre| centre.is_finite());
        let transform = stage.frame.roles[index].transform;
        let (facing, size) = (transform.rotation * Vec3::Z, role.bounds()[1] - role.bounds()[0]);
        Self {
            name: role.name().into(),
            role: index,
            head: figure.landmarks.head.map(|joint| format!("{}/{}", role.name(), role.rig().names()[joint])),
            mark: transform.translation,
            yaw: facing.x.atan2(facing.z).to_degrees().round(),
            scale: transform.scale.y.abs().max(1e-6),
            is_placed,
            head_centre: head_centre.unwrap_or(head.center()),
            head_size: head.size().max(Vec3::splat(1e-3)),
            sole: role.bounds()[0].y,
            bulk: if figure.landmarks.feet.is_empty() { size.x.max(size.z) / 2.0 } else { 0.0 },
            middle: role.middle(),
        }
    }

    pub fn facing(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw.to_radians()) * Vec3::Z
    }

    /// From the model's space to the world.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.mark + Quat::from_rotation_y(self.yaw.to_radians()) * point * self.scale
    }

    pub fn face(&self) -> Vec3 {
        self.place(self.head_centre)
    }

    pub fn foot(&self) -> Vec3 {
        self.place(Vec3::Y * self.sole)
    }

    pub fn head_height(&self) -> f32 {
        self.head_size.y * self.scale
    }

    pub fn head_radius(&self) -> f32 {
        self.head_size.x.max(self.head_size.z) * self.scale / 2.0
    }

    pub fn height(&self) -> f32 {
        ((self.head_centre.y - self.sole) * self.scale + self.head_height() / 2.0).max(self.head_height())
    }

    /// Of the body with its arms down.
    pub fn radius(&self) -> f32 {
        self.head_radius().max(0.16 * self.height()).max(self.bulk * self.scale)
    }

    /// A model whose soles are near its origin stands on that, as its maker meant.
    pub fn stand_at(&mut self, floor: Vec3) {
        let lift = -self.sole * self.scale;
        self.mark = super::rounded(floor + Vec3::Y * if lift.abs() < 0.02 * self.height() { 0.0 } else { lift });
    }
}

/// The factor that gives a model a person's height, if it needs one.
pub(super) fn scale_for(model: &Model) -> Option<f32> {
    let height = Sizing::new(model, true).size().y;
    let digits = |number: f32| format!("{number:.1e}").parse().unwrap_or(number);
    (!COMPANIONABLE.contains(&height)).then(|| digits(PERSON / height))
}

/// The names of the things that a model offers to choose from, as a knight's five shields, all in one hand.
pub(super) fn spare_props(model: &Model) -> Vec<&str> {
    let is_slot =
        |node: usize| ["slot", "socket"].iter().any(|word| model.nodes[node].name.to_lowercase().contains(word));
    let props = || {
        model.nodes.iter().filter(|node| node.mesh.is_some() && node.skin.is_none() && node.parent.is_some_and(is_slot))
    };
    props()
        .filter(|node| props().filter(|other| other.parent == node.parent).count() > 1)
        .map(|node| &*node.name)
        .collect()
}

/// The most plainly named of the clips with one of these words.
fn clip_for(model: &Model, words: &[&str]) -> Option<usize> {
    let clips = || model.clips.iter().enumerate().filter(|(_, clip)| clip.duration > 0.0);
    let named = |word: &&str| {
        let fits = |name: String| name.contains(word) && !NOT_STANDING.iter().any(|pose| name.starts_with(pose));
        clips().filter(|(_, clip)| fits(clip.name.to_lowercase())).min_by_key(|(_, clip)| clip.name.len())
    };
    words.iter().find_map(named).map(|(index, _)| index)
}

pub(super) fn idle_clip(model: &Model) -> Option<usize> {
    clip_for(model, &RESTFUL)
}

pub(super) fn talk_clip(model: &Model) -> Option<usize> {
    clip_for(model, &TALKING)
}

pub(super) fn gesture_clip(model: &Model) -> Option<usize> {
    clip_for(model, &GESTURES)
}

/// The clip that a parenthetical asks for: `(waving)` is `Wave`.
pub(super) fn directed_clip(model: &Model, direction: &str) -> Option<usize> {
    const ENDINGS: [&str; 8] = ["", "e", "s", "es", "ed", "ing", "ging", "ding"];
    let words: Vec<_> = direction.split_whitespace().map(plain).chain([plain(direction)]).collect();
    model.clips.iter().position(|clip| {
        let name = plain(&clip.name);
        let stem = name.strip_suffix('e').unwrap_or(&name);
        let asks = |word: &String| word.strip_prefix(stem).is_some_and(|ending| ENDINGS.contains(&ending));
        clip.duration > 0.0 && stem.len() >= 3 && words.iter().any(asks)
    })
}
