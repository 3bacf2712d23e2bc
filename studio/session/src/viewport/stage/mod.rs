//! Ties what is seen in a frame to its place in the document.

pub(super) mod fixtures;
pub(super) mod path;
pub(super) mod scenery;

use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::compiled::{Shows, Vista, VistaFrame, VistaKind};
use backlot_timeline::{CameraFrame, Clocks, Cutscene, Frame, RoleKind, Subject, Time, Transform};
use glam::{Affine3A, Quat, Vec3};

use self::fixtures::Fixture;
use self::scenery::Scenery;
use crate::{Keying, Session};

/// A camera has one of each of these groups, and a take that has one replaces the camera's.
pub(crate) const BASES: &[&str] = &["position", "rail", "follow", "orbit"];
pub(crate) const AIMS: &[&str] = &["aim", "aim_rail", "aim_along_rail", "group", "rotation"];
pub(crate) const FOCUSES: &[&str] = &["focus", "focus_distance"];

/// A document, what it compiled to, and the frame at the playhead.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub document: &'a Document,
    pub cutscene: &'a Cutscene,
    pub frame: &'a Frame,
    pub clocks: Clocks,
    pub keying: Keying,
    pub scenery: &'a Scenery,
}

/// Something that stands in the world, by its index in the cutscene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Role(usize),
    Light(usize),
    Camera(usize),
    Trigger(usize),
    /// A mirror, a sheet of water or a portal.
    Vista(usize),
    Fixture(Fixture),
}

impl Session {
    /// `None` until the document has compiled once.
    pub(crate) fn stage(&self) -> Option<Stage<'_>> {
        Some(Stage {
            document: self.document(),
            cutscene: self.cutscene()?,
            frame: self.frame(),
            clocks: self.transport().clocks(),
            keying: self.keying(),
            scenery: &self.viewport.scenery,
        })
    }
}

impl Stage<'_> {
    /// `None` for what a nested cutscene or a crowd brought along.
    pub fn address(&self, owner: Owner) -> Option<Address> {
        let entry = |table: &str, name: &str| Some(Address::default().key(table).key(name)).filter(|it| self.has(it));
        match owner {
            Owner::Light(light) => entry("lights", &self.cutscene.lights()[light].name),
            Owner::Vista(vista) => {
                let vista = &self.cutscene.parts().vistas[vista];
                entry(table_of(vista), &vista.name)
            }
            Owner::Trigger(trigger) => entry("triggers", &self.cutscene.triggers()[trigger].name),
            Owner::Fixture(fixture) => self.fixtures().into_iter().find(|(it, _)| *it == fixture).map(|(_, own)| own),
            Owner::Camera(camera) => entry("cameras", self.cutscene.camera_name(camera)),
            Owner::Role(role) => {
                let role = &self.cutscene.roles()[role];
                if role.kind() == RoleKind::Actor {
                    return entry("actors", role.name());
                }
                entry("sets", role.name()).or_else(|| {
                    role.name().match_indices('.').find_map(|(dot, _)| {
                        let (pieces, label) =
                            (entry("sets", &role.name()[..dot])?.key("pieces"), &role.name()[dot + 1..]);
                        let named = |piece: &Value| piece.get("name").and_then(Value::as_text) == Some(label);
                        let index = self.list(&pieces).iter().position(named).or_else(|| label.parse().ok())?;
                        Some(pieces.index(index))
                    })
                })
            }
        }
    }

    pub fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        let cameras = (0..self.cutscene.camera_count()).take_while(|&index| self.is_own_camera(index));
        let (roles, lights) = (0..self.cutscene.roles().len(), 0..self.cutscene.lights().len());
        let triggers = (0..self.cutscene.triggers().len()).map(Owner::Trigger);
        let vistas = (0..self.frame.vistas.len()).map(Owner::Vista);
        (0..cameras.count())
            .map(Owner::Camera)
            .chain(lights.map(Owner::Light))
            .chain(triggers)
            .chain(vistas)
            .chain(self.fixtures().into_iter().map(|(fixture, _)| Owner::Fixture(fixture)))
            .chain(roles.map(Owner::Role))
    }

    /// What an address is part of, with that thing's own address.
    pub fn owner(&self, address: &Address) -> Option<(Owner, Address)> {
        let steps = address.steps();
        let [Step::Key(table), Step::Key(name), rest @ ..] = steps.as_slice() else { return None };
        // While the file has errors, the cutscene may still have what the document has lost.
        let own = Some(Address::default().key(table).key(name)).filter(|own| self.has(own))?;
        let role = |name: &str| self.cutscene.roles().iter().position(|role| role.name() == name).map(Owner::Role);
        let owner = match (&**table, rest) {
            ("sets", [Step::Key(key), Step::Index(index), ..]) if &**key == "pieces" => {
                let piece = own.key("pieces").index(*index);
                let label = self.text(&piece.key("name")).map_or_else(|| index.to_string(), str::to_owned);
                return Some((role(&format!("{name}.{label}"))?, piece));
            }
            ("sets" | "actors", _) => role(name)?,
            ("lights", _) => Owner::Light(self.cutscene.lights().iter().position(|light| light.name == **name)?),
            ("mirrors" | "water" | "portals", _) => {
                let is_it = |vista: &Vista| table_of(vista) == &**table && vista.name == **name;
                Owner::Vista(self.cutscene.parts().vistas.iter().position(is_it)?)
            }
            ("triggers", _) => Owner::Trigger(self.cutscene.triggers().iter().position(|it| it.name == **name)?),
            ("cameras", _) => Owner::Camera(self.camera_named(name)?),
            _ => Owner::Fixture(self.fixtures().into_iter().find(|(_, it)| *it == own)?.0),
        };
        Some((owner, own))
    }

    /// Whether an address is an actor's, or in one.
    pub fn is_actor(&self, address: &Address) -> bool {
        let roles = self.cutscene.roles();
        matches!(self.owner(address), Some((Owner::Role(role), _)) if roles[role].kind() == RoleKind::Actor)
    }

    pub fn camera_named(&self, name: &str) -> Option<usize> {
        let index = (0..self.cutscene.camera_count()).find(|&index| self.cutscene.camera_name(index) == name)?;
        self.is_own_camera(index).then_some(index)
    }

    /// Not a nested cutscene's, nor the one that stands in at the origin when the file has none.
    pub fn is_own_camera(&self, index: usize) -> bool {
        self.cutscene.camera(index).is_some() && self.address(Owner::Camera(index)).is_some()
    }

    pub fn has_camera(&self) -> bool {
        self.is_own_camera(0) || self.cutscene.camera(0).is_none()
    }

    /// The role and the joint that `…nodes.NAME`, or anything in it, is about.
    pub fn joint(&self, address: &Address) -> Option<(usize, usize)> {
        let (Owner::Role(role), own) = self.owner(address)? else { return None };
        match &address.steps()[own.steps().len()..] {
            [Step::Key(key), Step::Key(name), ..] if &**key == "nodes" => {
                Some((role, self.cutscene.roles()[role].rig().joint(name)?))
            }
            _ => None,
        }
    }

    pub fn view(&self, camera: usize) -> CameraFrame {
        self.cutscene.camera(camera).map_or(self.frame.camera, |finder| finder.view(self.clocks, self.frame))
    }

    pub fn transform(&self, owner: Owner) -> Transform {
        let (translation, rotation) = match owner {
            Owner::Role(role) => return self.frame.roles[role].transform,
            Owner::Vista(vista) => {
                // Water that is not turned lies level.
                let VistaFrame { place, shows, .. } = self.frame.vistas[vista];
                let tilt = if matches!(shows, Shows::Water { .. }) { std::f32::consts::FRAC_PI_2 } else { 0.0 };
                (place.position, place.rotation * Quat::from_rotation_x(tilt))
            }
            Owner::Trigger(trigger) => return self.cutscene.triggers()[trigger].transform,
            Owner::Fixture(fixture) => return self.fixture_transform(fixture),
            Owner::Light(light) => (self.frame.lights[light].position, self.frame.lights[light].rotation),
            Owner::Camera(camera) => (self.view(camera).position, self.view(camera).rotation),
        };
        Transform { translation, rotation, scale: Vec3::ONE }
    }

    /// Where a property is read from: a camera's active take, if that replaces it.
    pub fn property(&self, own: &Address, name: &str) -> Address {
        let rivals = [BASES, AIMS, FOCUSES].into_iter().find(|rivals| rivals.contains(&name));
        let take = self.text(&own.key("take")).map(|take| own.key("takes").key(take));
        let replaces = |take: &Address| rivals.unwrap_or(&[name]).iter().any(|rival| self.has(&take.key(rival)));
        take.filter(replaces).as_ref().unwrap_or(own).key(name)
    }

    /// Which of some properties that exclude each other is written.
    pub fn chosen(&self, own: &Address, rivals: &[&'static str]) -> Option<&'static str> {
        let written =
            |name: &&str| self.document.get(&self.property(own, name)).is_some_and(|it| it.as_bool() != Some(false));
        rivals.iter().copied().find(written)
    }

    /// The property that sets a camera's focus and the place that it gives, unless that is a name.
    pub fn focus(&self, owner: Owner, own: &Address) -> Option<(Address, Vec3)> {
        let Owner::Camera(camera) = owner else { return None };
        let (name, view) = (self.chosen(own, FOCUSES)?, self.view(camera));
        let property = self.property(own, name);
        let ahead = view.position + view.rotation * Vec3::NEG_Z * view.lens.focus_distance;
        let place = if name == "focus" { self.vector(&property)? } else { ahead };
        Some((property, place))
    }

    /// From the space of an owner's `position` or `rail` to the world: a piece's set, or a mount.
    pub fn space(&self, owner: Owner, own: &Address) -> Affine3A {
        match owner {
            Owner::Role(role) => {
                let within = &self.cutscene.roles()[role].part().performance.within;
                within.as_ref().map_or(Affine3A::IDENTITY, |set| set.at(self.action()).to_affine())
            }
            Owner::Camera(_) | Owner::Light(_) | Owner::Vista(_) => {
                let mount = self.anchor(&self.property(own, "mount")).or_else(|| self.anchor(&own.key("replaces")));
                mount.map_or(Affine3A::IDENTITY, |it| Affine3A::from_rotation_translation(it.rotation, it.translation))
            }
            Owner::Trigger(_) => Affine3A::IDENTITY,
            Owner::Fixture(_) => self.fixture_space(own),
        }
    }

    /// What the `"actor"` or `"actor/joint"` at an address names.
    pub fn subject(&self, address: &Address) -> Option<Subject> {
        let text = self.text(address)?;
        let (name, joint) = text.split_once('/').map_or((text, None), |(name, joint)| (name, Some(joint)));
        let role = self.cutscene.roles().iter().position(|role| role.name() == name)?;
        Some(Subject { role, joint: joint.and_then(|joint| self.cutscene.roles()[role].rig().joint(joint)) })
    }

    pub fn anchor(&self, address: &Address) -> Option<Transform> {
        Some(self.cutscene.parts().cast.anchor(self.subject(address)?, &self.frame.roles))
    }

    /// Slow motion sets the time of actors and lights apart from the playhead.
    pub fn action(&self) -> Time {
        self.cutscene.parts().coverage.action(self.clocks).playhead
    }

    /// A property's value now. A scale of one number is given three times.
    pub fn vector(&self, property: &Address) -> Option<Vec3> {
        Some(self.document.vector_curve(property)?.sample(self.keying.time_of(self.document, property).seconds()))
    }

    pub fn has(&self, address: &Address) -> bool {
        self.document.get(address).is_some()
    }

    pub fn text(&self, address: &Address) -> Option<&str> {
        self.document.get(address)?.as_text()
    }

    pub fn list(&self, address: &Address) -> &[Value] {
        self.document.get(address).and_then(Value::as_list).unwrap_or_default()
    }
}

/// The top-level table that it is written in.
pub(crate) fn table_of(vista: &Vista) -> &'static str {
    match vista.track.kind {
        VistaKind::Mirror => "mirrors",
        VistaKind::Water { .. } => "water",
        VistaKind::Portal { .. } => "portals",
    }
}

pub(crate) fn vector_of(value: &Value) -> Option<Vec3> {
    let [x, y, z] = value.as_list()? else { return None };
    Some(Vec3::new(x.as_number()? as f32, y.as_number()? as f32, z.as_number()? as f32))
}

/// To three decimals, which is a millimetre or less than anyone can see of a turn, so that files stay readable.
pub(crate) fn tidy(number: f32) -> Value {
    Value::Number((f64::from(number) * 1000.0).round() / 1000.0 + 0.0)
}

/// The name of a table's entry that an address ends in.
pub(crate) fn last_key(address: &Address) -> Option<&str> {
    match address.split_last()? {
        (_, Step::Key(name)) => Some(name),
        _ => None,
    }
}
