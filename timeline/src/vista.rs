//! Flat surfaces that show another view: mirrors, water and portals.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::acting::Switch;
use crate::cutscene::Parts;
use crate::world::Membership;
use crate::{Cast, Clocks, Frame, RoleFrame, Subject, Transform};

/// What stays the same about a mirror, a sheet of water or a portal. The rest is in its [`VistaFrame`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vista {
    pub name: String,
    /// The path of an image that is white where the surface is.
    pub mask: Option<String>,
    pub worlds: Membership,
    pub track: Arc<VistaTrack>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VistaTrack {
    pub mount: Option<Subject>,
    pub position: Curve<Vec3>,
    /// Degrees.
    pub rotation: Curve<Vec3>,
    pub size: Curve<Vec2>,
    pub is_round: bool,
    pub visible: Switch,
    pub color: Curve<Vec3>,
    pub kind: VistaKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum VistaKind {
    Mirror,
    Water { clarity: Curve<f32>, ripples: Curve<f32>, wavelength: f32, speed: f32 },
    Portal { partner: Option<usize>, world: Option<usize>, passable: bool, rim: Curve<f32>, rim_color: Curve<Vec3> },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VistaFrame {
    /// It lies in the XY plane of this place, and faces +Z.
    pub place: Locus,
    /// Metres.
    pub size: Vec2,
    pub is_round: bool,
    /// In the frame's world.
    pub visible: bool,
    /// Linear RGB: water's own, or else what tints the view.
    pub color: Vec3,
    pub shows: Shows,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shows {
    #[default]
    Mirror,
    Water {
        /// Metres of water that hide two thirds of what is behind them.
        clarity: f32,
        /// The root mean square of the surface's slope.
        ripples: f32,
        /// Metres, of the longest.
        wavelength: f32,
        seconds: f32,
    },
    Portal {
        /// The partner's place. With none, the view goes straight on.
        exit: Option<Locus>,
        /// The world beyond, if the cutscene has any.
        world: Option<usize>,
        /// Metres.
        rim: f32,
        /// Radiance, after exposure.
        rim_color: Vec3,
    },
}

/// A turn and then a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Locus {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Locus {
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { position: rotation * -self.position, rotation }
    }

    /// `inner` is given in this one's space.
    pub fn holding(&self, inner: Self) -> Self {
        Self { position: self.point(inner.position), rotation: (self.rotation * inner.rotation).normalize() }
    }

    /// The place of a role or a joint, or else the origin.
    pub(crate) fn of(mount: Option<Subject>, cast: &Cast, roles: &[RoleFrame]) -> Self {
        let anchor = mount.map(|mount| cast.anchor(mount, roles)).unwrap_or_default();
        Self { position: anchor.translation, rotation: anchor.rotation }
    }
}

impl VistaFrame {
    /// Where a portal takes what goes into its front: out of its partner's front.
    pub fn carry(&self) -> Locus {
        let Shows::Portal { exit: Some(exit), .. } = self.shows else { return Locus::default() };
        let about_turn = Locus { position: Vec3::ZERO, rotation: Quat::from_rotation_y(PI) };
        exit.holding(about_turn).holding(self.place.inverse())
    }

    /// From the cutscene's space to one that has the cutscene's origin here.
    pub(crate) fn move_to(&mut self, origin: &Transform) {
        let origin = Locus { position: origin.translation, rotation: origin.rotation };
        self.place = origin.holding(self.place);
        if let Shows::Portal { exit: Some(exit), .. } = &mut self.shows {
            *exit = origin.holding(*exit);
        }
    }

    /// Whether a point of its plane, in its own space, is within its outline.
    pub fn covers(&self, point: Vec2) -> bool {
        let share = (2.0 * point / self.size).abs();
        if self.is_round { share.length_squared() <= 1.0 } else { share.cmple(Vec2::ONE).all() }
    }
}

/// Gives a frame, whose roles and camera are placed, its world and its vistas, and takes the camera through portals.
pub(crate) fn evaluate(parts: &Parts, clocks: Clocks, world: usize, frame: &mut Frame) {
    let around = Surroundings { parts, action: parts.coverage.action(clocks), roles: &frame.roles, world };
    frame.world = parts.worlds.exist().then_some(world);
    frame.vistas.clear();
    frame.vistas.extend(parts.vistas.iter().map(|vista| vista.evaluate(&around)));
    parts.worlds.carry(clocks.playhead, &mut frame.camera);
}

/// What the vistas of one frame are evaluated among.
struct Surroundings<'a> {
    parts: &'a Parts,
    action: Clocks,
    roles: &'a [RoleFrame],
    world: usize,
}

impl Vista {
    fn place(&self, around: &Surroundings) -> Locus {
        let (track, seconds) = (&*self.track, around.action.playhead.seconds());
        let mut rotation = euler_degrees(track.rotation.sample(seconds));
        if let VistaKind::Water { .. } = track.kind {
            rotation *= Quat::from_rotation_x(-FRAC_PI_2);
        }
        let own = Locus { position: track.position.sample(seconds), rotation };
        Locus::of(track.mount, &around.parts.cast, around.roles).holding(own)
    }

    fn evaluate(&self, around: &Surroundings) -> VistaFrame {
        let (track, time) = (&*self.track, around.action.playhead);
        let amount = |curve: &Curve<f32>| curve.sample(time.seconds()).max(0.0);
        let color = |curve: &Curve<Vec3>| curve.sample(time.seconds()).max(Vec3::ZERO);
        let shows = match &track.kind {
            VistaKind::Mirror => Shows::Mirror,
            VistaKind::Water { clarity, ripples, wavelength, speed } => Shows::Water {
                clarity: amount(clarity),
                ripples: amount(ripples),
                wavelength: *wavelength,
                seconds: around.action.ambient().seconds() as f32 * speed,
            },
            VistaKind::Portal { partner, world, rim, rim_color, .. } => {
                let partner = partner.map(|partner| &around.parts.vistas[partner]);
                Shows::Portal {
                    exit: partner.map(|partner| partner.place(around)),
                    world: self.world_beyond(*world, partner, around),
                    rim: amount(rim),
                    rim_color: color(rim_color),
                }
            }
        };
        let size = track.size.sample(time.seconds()).max(Vec2::ZERO);
        VistaFrame {
            place: self.place(around),
            size,
            is_round: track.is_round,
            visible: track.visible.at(time) && self.worlds.includes(around.world) && size.min_element() > 0.0,
            color: color(&track.color),
            shows,
        }
    }

    /// Seen from the world that it leads to, a portal with no partner leads back.
    fn world_beyond(&self, named: Option<usize>, partner: Option<&Self>, around: &Surroundings) -> Option<usize> {
        let (here, mut all) = (around.world, 0..around.parts.worlds.names.len());
        let beyond = match (named, partner) {
            (Some(world), None) if world == here => all.find(|&other| other != here && self.worlds.includes(other)),
            (None, Some(partner)) if !partner.worlds.includes(here) => {
                all.find(|&other| partner.worlds.includes(other))
            }
            _ => named,
        };
        around.parts.worlds.exist().then_some(beyond.unwrap_or(here))
    }

    pub(crate) fn validate(&self, cast: &Cast, vistas: usize, worlds: usize) -> Result<(), String> {
        let track = &*self.track;
        let (numbers, colors, is_sound) = match &track.kind {
            VistaKind::Mirror => (vec![], vec![], true),
            VistaKind::Water { clarity, ripples, wavelength, speed } => {
                (vec![clarity, ripples], vec![], wavelength.is_normal() && *wavelength > 0.0 && speed.is_finite())
            }
            VistaKind::Portal { partner, world, rim, rim_color, .. } => {
                let exist = partner.is_none_or(|it| it < vistas) && world.is_none_or(|it| it < worlds);
                (vec![rim], vec![rim_color], exist)
            }
        };
        let mut vectors = [&track.position, &track.rotation, &track.color].into_iter().chain(colors);
        let is_valid = is_sound
            && track.mount.is_none_or(|mount| cast.contains(mount))
            && track.size.validate().is_ok()
            && vectors.all(|curve| curve.validate().is_ok())
            && numbers.iter().all(|curve| curve.validate().is_ok());
        is_valid.then_some(()).ok_or_else(|| format!("the surface `{}` is out of range", self.name.escape_debug()))
    }
}
