//! All that a cutscene's bounce light depends on, and nothing else.

mod key;
mod looks;
mod scenery;
mod sources;
mod survey;

use std::sync::Arc;

use backlot_assets::bounce::{Driver, SkyMap, Stance};
use backlot_assets::{Bounds, Light, Material, Model, Pose};
use backlot_timeline::{Cutscene, Frame};
use glam::{Affine3A, Vec3};

use self::survey::Survey;

/// At a detail of 1, a volume has at most this many cells, and fewer when it has so many layers that they would
/// exceed the second.
const MOST_CELLS: usize = 24_000;
const MOST_CELLS_IN_ALL_LAYERS: usize = 200_000;
const FEWEST_CELLS: usize = 10_000;

pub struct Plan {
    pub(crate) stages: Vec<Stage>,
}

/// One arrangement of the sets, and what lights it.
pub(crate) struct Stage {
    /// As in [`Volume`](backlot_assets::bounce::Volume).
    pub sets: Vec<(String, bool)>,
    pub pieces: Vec<Piece>,
    /// Where the cameras go, if the sets are too large to be treated alike all over.
    pub focus: Vec<Bounds>,
    pub sources: Vec<(Driver, Vec<Lighting>)>,
    pub detail: f32,
}

/// The still part of a set.
pub(crate) struct Piece {
    pub model: Arc<Model>,
    pub transform: Affine3A,
    pub pose: Pose,
    /// For each node.
    pub shown: Vec<bool>,
    /// For each of the model's materials, then for a primitive that has none.
    looks: Vec<Look>,
}

#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub material: Material,
    /// The number of its [`Lighting::Glow`], if its glow is keyed.
    pub dimmer: Option<u8>,
}

/// What one layer is lit by.
pub(crate) enum Lighting {
    /// These lamps, and every glow that has no dimmer.
    Steady(Vec<Lamp>),
    Glow(u8),
    Lamp(Lamp),
    Sky(SkyMap),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lamp {
    pub light: Light,
    pub position: Vec3,
    pub direction: Vec3,
    pub casts_shadows: bool,
}

impl Plan {
    /// `models` has one for each role, of which only the sets' are needed. `sky` gives a frame's.
    pub fn new(cutscene: &Cutscene, models: &[Option<Arc<Model>>], mut sky: impl FnMut(&Frame) -> SkyMap) -> Self {
        let (survey, detail) = (Survey::new(cutscene), cutscene.parts().look.gi_detail.clamp(0.1, 4.0));
        let stage = |arrangement| {
            let mut dimmers = looks::Dimmers::default();
            let (pieces, steady) = scenery::pieces(cutscene, arrangement, models, &mut dimmers);
            let sources = sources::of(&survey, arrangement, &pieces, (steady, dimmers), &mut sky);
            Stage { sets: survey.sets_in(arrangement), focus: arrangement.focus(cutscene), pieces, sources, detail }
        };
        Self { stages: survey.arrangements.iter().map(stage).collect() }
    }
}

impl Stage {
    pub fn lightings(&self) -> impl Iterator<Item = &Lighting> {
        self.sources.iter().flat_map(|(_, lightings)| lightings)
    }

    /// In coarse steps, so that one more layer seldom calls for another layout.
    pub fn most_cells(&self) -> usize {
        let cells = MOST_CELLS_IN_ALL_LAYERS / self.lightings().count().next_power_of_two();
        (cells.clamp(FEWEST_CELLS, MOST_CELLS) as f32 * self.detail) as usize
    }
}

impl Piece {
    pub fn look(&self, material: Option<usize>) -> Look {
        self.looks[material.unwrap_or(self.looks.len() - 1)].clone()
    }
}

impl Lighting {
    pub fn lamps(&self) -> &[Lamp] {
        match self {
            Self::Steady(lamps) => lamps,
            Self::Lamp(lamp) => std::slice::from_ref(lamp),
            Self::Glow(_) | Self::Sky(_) => &[],
        }
    }

    pub fn stance(&self) -> Stance {
        match self {
            Self::Lamp(lamp) => Stance::of_light(&lamp.light, lamp.position, lamp.direction),
            Self::Sky(sky) => sky.stance,
            Self::Steady(_) | Self::Glow(_) => Stance::default(),
        }
    }
}
