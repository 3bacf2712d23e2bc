//! How a game wants one showing of a cutscene.

use backlot_timeline::{Role, RoleKind, Time, Transform};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};

/// Which of the game's nodes play which roles, and where. By default the player spawns every role, at the world's
/// origin, and blends and keeps as the source says.
///
/// A role's name here also stands for the pieces of a set, and for roles of that name in nested cutscenes.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    pub(crate) bound: Vec<(String, Handle<Node>)>,
    pub(crate) kept: Vec<(String, bool)>,
    pub(crate) dimmed: Vec<Handle<Node>>,
    pub(crate) origin: Transform,
    pub(crate) blends: Option<[Time; 2]>,
    pub(crate) camera: Option<Handle<Node>>,
}

impl Staging {
    /// Has one of the game's nodes play a role. Its joints are found below it, by name.
    #[must_use]
    pub fn bind<T>(mut self, role: impl Into<String>, node: Handle<T>) -> Self {
        self.bound.push((role.into(), node.transmute()));
        self
    }

    /// Overrules the source's `after`: the role stays as the cutscene leaves it, or is put back.
    #[must_use]
    pub fn keep(mut self, role: impl Into<String>, is_kept: bool) -> Self {
        self.kept.push((role.into(), is_kept));
        self
    }

    /// Fades out the game's lights at or below a node as the cutscene's fade in, so that there are never two suns.
    #[must_use]
    pub fn dim<T>(mut self, lights: Handle<T>) -> Self {
        self.dimmed.push(lights.transmute());
        self
    }

    /// Plays with the cutscene's origin here in the world.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        self.origin =
            Transform { translation: position.into(), rotation: rotation.into().normalize(), scale: Vec3::ONE };
        self
    }

    /// Overrules the source's `blend_in` and `blend_out`, in seconds.
    #[must_use]
    pub fn blend(mut self, blend_in: f32, blend_out: f32) -> Self {
        self.blends = Some([blend_in, blend_out].map(|seconds| Time::from_seconds(seconds.into()).max(Time::ZERO)));
        self
    }

    /// The camera to blend from and back to, where the game has several that draw to the screen.
    #[must_use]
    pub fn camera<T>(mut self, camera: Handle<T>) -> Self {
        self.camera = Some(camera.transmute());
        self
    }
}

/// How a name that the game gives applies to a role. The closest comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Naming<'a> {
    /// With the piece's own name.
    PieceOf(&'a str),
    Nested,
    Exact,
}

impl<'a> Naming<'a> {
    pub fn of(given: &str, role: &'a Role) -> Option<Self> {
        let name = role.name();
        let mut endings = [name].into_iter().chain(name.match_indices('/').map(|(slash, _)| &name[slash + 1..]));
        endings.find_map(|ending| match ending.strip_prefix(given)? {
            "" if ending == name => Some(Self::Exact),
            "" => Some(Self::Nested),
            rest => rest.strip_prefix('.').filter(|_| role.kind() == RoleKind::Set).map(Self::PieceOf),
        })
    }

    /// The entry that names a role most closely; of equals, the last.
    pub fn closest<T: Copy>(entries: &[(String, T)], role: &'a Role) -> Option<(Self, T)> {
        entries.iter().filter_map(|(given, value)| Some((Self::of(given, role)?, *value))).max_by_key(|(how, _)| *how)
    }
}
