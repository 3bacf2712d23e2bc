//! Baked bounce light: what the baker writes and the renderer reads. docs/bounce.md has the method.
//!
//! Light adds up, so a [`Volume`] keeps what each source gives apart, at an output of 1, and a frame's light is their
//! weighted sum.

mod file;
mod grid;
mod layer;
mod sky_map;
mod stance;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

pub use grid::{Grid, Node, Place, face_cosines, face_shares};
pub use layer::Layer;
pub use sky_map::SkyMap;
pub use stance::Stance;

use crate::{Error, read_file};

/// A probe holds irradiance over pi for surfaces that face +X, -X, +Y, -Y, +Z and -Z.
pub const FACES: usize = 6;

/// The bounce light of one cutscene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bake {
    /// One for each arrangement of the sets.
    pub volumes: Vec<Arc<Volume>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    /// The sets that come and go, and whether each is here.
    pub sets: Vec<(String, bool)>,
    /// `None` when nothing stands still, and so the sky's light is all there is.
    pub grid: Option<Grid>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub driver: Driver,
    /// One for each stance in which it was baked.
    pub layers: Vec<Layer>,
}

/// What sets a source's output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Driver {
    /// Glowing surfaces and lights that never change, baked at their own output.
    Steady,
    Sky,
    /// The cutscene's light of this name.
    Light(String),
    /// The keyed glow of a set's material, whose model gives it `own`.
    Glow {
        set: String,
        material: String,
        own: Vec3,
    },
}

impl Bake {
    /// Where an export's is: beside it, under the same name.
    pub fn path_beside(export: &Path) -> PathBuf {
        export.with_extension("gi")
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::from_bytes(&read_file(path)?).map_err(|error| error.in_file(path))
    }

    /// The volume whose sets are most like those that are shown.
    pub fn volume(&self, is_shown: impl Fn(&str) -> bool) -> Option<&Arc<Volume>> {
        self.volumes.iter().min_by_key(|volume| volume.sets.iter().filter(|(set, here)| is_shown(set) != *here).count())
    }
}

impl std::fmt::Display for Bake {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let probes: usize = self.volumes.iter().flat_map(|volume| &volume.grid).map(|grid| grid.probes).sum();
        let layers: usize = self.volumes.iter().flat_map(|volume| &volume.sources).map(|it| it.layers.len()).sum();
        let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let counts =
            [(self.volumes.len(), "volume"), (probes, "probe"), (layers, "layer")].map(|(n, it)| counted(n, it));
        write!(out, "{}, {:.1} kB", counts.join(", "), self.to_bytes().len() as f64 / 1000.0)
    }
}

impl Volume {
    /// With nothing for light to bounce off.
    pub fn open(sets: Vec<(String, bool)>) -> Self {
        Self { sets, grid: None, sources: Vec::new() }
    }

    /// A weight for each layer. `state` gives a source's output and stance, or nothing if it is off.
    pub fn weigh(&self, mut state: impl FnMut(&Driver) -> Option<(Vec3, Stance)>) -> Vec<Vec3> {
        let mut weights = Vec::new();
        for Source { driver, layers } in &self.sources {
            let first = weights.len();
            weights.resize(first + layers.len(), Vec3::ZERO);
            let Some((output, stance)) = state(driver).filter(|(output, _)| output.is_finite()) else { continue };
            for (layer, share) in stance.between(layers.iter().map(|layer| &layer.stance)).into_iter().flatten() {
                weights[first + layer] += output * share;
            }
        }
        weights
    }

    /// The weighted sum of the layers, [`FACES`] values a probe, and then zeros up to `length`.
    pub fn mix(&self, weights: &[Vec3], length: usize) -> Vec<Vec4> {
        let mut light = vec![Vec4::ZERO; length];
        let layers = self.sources.iter().flat_map(|source| &source.layers).zip(weights);
        layers
            .filter(|(_, weight)| **weight != Vec3::ZERO)
            .for_each(|(layer, weight)| layer.add_to(&mut light, *weight));
        light
    }
}
