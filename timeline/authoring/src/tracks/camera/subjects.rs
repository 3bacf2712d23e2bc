//! From names such as `"knight/head"` to what a camera tracks.

use std::cell::RefCell;
use std::sync::Arc;

use backlot_camera_tracks::{Cue, Ease, Mark, Target};
use backlot_timeline::compiled::Nested;
use backlot_timeline::compiled::camera::{Anchor, Placement};
use backlot_timeline::{Cutscene, Role, Subject};
use glam::{Quat, Vec3};

use crate::read::{Reader, Same};
use crate::schema::{Kind, Referent};
use crate::tracks::acting::Casting;

pub(super) const SUBJECT: Kind = Kind::Reference(Referent::Target);
pub(super) const TARGET: Kind = Kind::OneOf(&[Kind::Vec3, SUBJECT]);

/// Everyone that a camera could name.
pub(super) struct Company<'a> {
    pub casting: &'a Casting,
    pub nested: &'a [Nested],
    /// Cutscenes that are placed but failed to compile, whose roles cannot be judged.
    missing: Vec<&'a str>,
    /// Stays the same `Arc` for as long as every name means the same joint of the same rig.
    roster: Arc<()>,
}

/// A role or cutscene that cameras were rehearsed against, compared by identity.
pub(super) enum Performer {
    Role(Role),
    Cutscene(Cutscene, Placement),
}

impl PartialEq for Performer {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Role(a), Self::Role(b)) => std::ptr::eq(a.part(), b.part()),
            (Self::Cutscene(a, here), Self::Cutscene(b, there)) => std::ptr::eq(a.parts(), b.parts()) && here == there,
            _ => false,
        }
    }
}

impl<'a> Company<'a> {
    pub fn new(top: &Reader<'a>, casting: &'a Casting, nested: &'a [Nested]) -> Self {
        let shape = |role: &Role| (role.name().to_owned(), Same(role.part().rig.clone()), role.bounds());
        let own: Vec<_> = casting.cast().roles().iter().map(shape).collect();
        let inner: Vec<_> = nested.iter().map(|nested| (nested.name.clone(), Performer::from(nested))).collect();
        // A role whose model failed to load is not in the cast, but naming it is no further error.
        let written: Vec<_> = ["sets", "actors", "cutscenes"]
            .into_iter()
            .flat_map(|table| top.get(table).entries())
            .map(|(name, _)| name.to_owned())
            .collect();
        let roster = top.get("format").memo((own, inner, written), Arc::default);
        let placed = top.get("cutscenes").entries().map(|(name, _)| name);
        let missing = placed.filter(|name| nested.iter().all(|nested| nested.name != *name)).collect();
        Self { casting, nested, missing, roster }
    }

    pub fn roster(&self) -> Same<()> {
        Same(self.roster.clone())
    }

    /// Everything whose motion moves one of the anchors.
    pub fn performers(&self, anchors: &[Anchor]) -> Vec<Performer> {
        let cast = self.casting.cast();
        let of = |anchor: &Anchor| match anchor.nested {
            Some(nested) => vec![Performer::from(&self.nested[nested])],
            None => cast.troupe(anchor.role).iter().map(|&role| Performer::Role(cast.roles()[role].clone())).collect(),
        };
        anchors.iter().flat_map(of).collect()
    }

    /// `"cutscene/actor"` and `"cutscene/actor/joint"` reach into a nested cutscene.
    fn find(&self, name: &Reader) -> Option<(Option<usize>, Subject)> {
        let written = name.text()?;
        let (first, rest) = written.split_once('/').unwrap_or((written, ""));
        let is_own = self.casting.cast().roles().iter().any(|role| role.name() == first);
        let Some(index) = self.nested.iter().position(|nested| nested.name == first && !is_own) else {
            return if self.missing.contains(&first) { None } else { Some((None, self.casting.target(name)?)) };
        };
        let roles = self.nested[index].cutscene.roles();
        let within =
            |role: &Role| rest.strip_prefix(role.name()).filter(|joint| joint.is_empty() || joint.starts_with('/'));
        let Some((role, joint)) = roles.iter().enumerate().find_map(|(index, role)| Some((index, within(role)?)))
        else {
            name.unknown("actor", written, roles.iter().map(|role| format!("{first}/{}", role.name())));
            return None;
        };
        let (rig, joint) = (roles[role].rig(), joint.strip_prefix('/'));
        if let Some(joint) = joint.filter(|joint| rig.joint(joint).is_none()) {
            name.unknown("joint", joint, rig.names());
            return None;
        }
        Some((Some(index), Subject { role, joint: joint.and_then(|joint| rig.joint(joint)) }))
    }
}

impl From<&Nested> for Performer {
    fn from(nested: &Nested) -> Self {
        Self::Cutscene(nested.cutscene.clone(), nested.placement)
    }
}

/// Which point of a subject is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The joint, or the middle of the actor.
    Aim,
    /// The top of the model at rest, carried by the joint or the actor.
    Headroom,
    /// As for aiming, with its heading.
    Follow,
    /// The joint, or the actor's origin, with its rotation.
    Mount,
    /// As for aiming, with a size: this radius, or else one that suits the model.
    Group(Option<f32>),
}

/// The subjects that one camera has named so far.
pub(super) struct Subjects<'a> {
    company: &'a Company<'a>,
    anchors: RefCell<Vec<Anchor>>,
}

impl<'a> Subjects<'a> {
    pub fn new(company: &'a Company<'a>) -> Self {
        Self { company, anchors: RefCell::default() }
    }

    pub fn into_anchors(self) -> Vec<Anchor> {
        self.anchors.into_inner()
    }

    /// The camera's number for the subject that is named here.
    pub fn subject(&self, name: &Reader, purpose: Purpose) -> Option<usize> {
        let (nested, Subject { role, joint }) = self.company.find(name)?;
        let mut anchor = Anchor { nested, role, joint, offset: Vec3::ZERO, upright: None, radius: 0.0 };
        let role = anchor.role(self.company.casting.cast(), self.company.nested)?;
        let ([low, high], rig) = (role.bounds(), role.rig());
        let rest = joint.map(|joint| rig.model_matrix(rig.rest(), joint));
        let place = rest.map_or(role.middle(), |rest| rest.translation.into());
        anchor.offset = match (purpose, rest) {
            (Purpose::Headroom, Some(rest)) => Some(rest.inverse().transform_point3(place.with_y(high.y)))
                .filter(|top| top.is_finite())
                .unwrap_or_default(),
            (Purpose::Headroom, None) => place.with_y(high.y),
            (Purpose::Mount, _) | (_, Some(_)) => Vec3::ZERO,
            (_, None) => place,
        };
        if matches!(purpose, Purpose::Follow | Purpose::Mount) {
            let ancestry = joint.into_iter().flat_map(|joint| rig.ancestry(joint));
            anchor.upright =
                Some(ancestry.fold(Quat::IDENTITY, |turn, joint| rig.rest()[joint].rotation * turn).inverse());
        }
        if let Purpose::Group(radius) = purpose {
            // A head is about an eighth of a figure, and its joint is at the neck.
            anchor.radius = radius.unwrap_or((high - low).max_element() / if joint.is_some() { 8.0 } else { 2.0 });
        }
        let mut anchors = self.anchors.borrow_mut();
        Some(anchors.iter().position(|known| *known == anchor).unwrap_or_else(|| {
            anchors.push(anchor);
            anchors.len() - 1
        }))
    }

    /// Reads a [`TARGET`], keyed or not. Keys that are all points make an ordinary curve.
    pub fn target(&self, written: &Reader, purpose: Purpose) -> Option<Target> {
        let keys = written.keys();
        if written.text().is_none() && keys.iter().all(|key| key.value.text().is_none()) {
            return written.curve().map(Target::Point);
        }
        let cue = |at: f64, value: &Reader, ease| {
            let mark = value.vec3().map(Mark::Point).or_else(|| self.subject(value, purpose).map(Mark::Subject))?;
            Some(Cue::new(at, mark, ease))
        };
        let mut cues: Vec<_> = keys.iter().map(|key| cue(key.at.seconds(), &key.value, key.ease)).collect();
        if cues.is_empty() {
            cues.push(cue(0.0, written, Ease::Step));
        }
        cues.into_iter().collect::<Option<_>>().map(Target::Cues)
    }
}
