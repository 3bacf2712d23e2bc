//! What is inside a model, for people (`Display`) and scripts (`Serialize`).

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::{Bounds, Model, Node, Topology};

/// Counts of triangles and vertices include every placed copy of a mesh.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub triangles: usize,
    pub vertices: usize,
    pub meshes: usize,
    /// At rest, in metres.
    pub bounds: Option<Bounds>,
    pub nodes: Vec<String>,
    /// As [`Model::joints`].
    pub joints: Vec<String>,
    /// Each as `node/morph`.
    pub morphs: Vec<String>,
    pub cameras: Vec<String>,
    pub lights: Vec<String>,
    pub materials: Vec<String>,
    pub images: Vec<ImageSummary>,
    pub clips: Vec<ClipSummary>,
    pub files: Vec<String>,
    pub warnings: Vec<String>,
}

/// An image in a [`Report`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ImageSummary {
    pub name: String,
    pub width: u32,
    pub height: u32,
}

/// A clip in a [`Report`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClipSummary {
    pub name: String,
    /// Seconds.
    pub duration: f32,
    pub channels: usize,
    pub keys: usize,
}

impl Model {
    /// What `backlot inspect` prints.
    pub fn report(&self) -> Report {
        let names = |has: fn(&Node) -> bool| self.nodes.iter().filter(|n| has(n)).map(|n| n.name.clone()).collect();
        let placed = || self.nodes.iter().filter_map(|node| Some((node, &self.meshes[node.mesh?])));
        let primitives = || placed().flat_map(|(_, mesh)| &mesh.primitives);
        let images = self.images.iter().map(|image| {
            let [width, height] = image.stated_size().unwrap_or_default();
            ImageSummary { name: image.name.clone(), width, height }
        });
        let clips = self.clips.iter().map(|clip| ClipSummary {
            name: clip.name.clone(),
            duration: clip.duration,
            channels: clip.channels.len(),
            keys: clip.channels.iter().map(|channel| channel.times.len()).sum(),
        });
        Report {
            triangles: primitives().filter(|p| p.topology == Topology::Triangles).map(|p| p.indices.len() / 3).sum(),
            vertices: primitives().map(|primitive| primitive.positions.len()).sum(),
            meshes: self.meshes.len(),
            bounds: self.rest_bounds(),
            nodes: names(|_| true),
            joints: self.joints().into_iter().map(|joint| self.nodes[joint].name.clone()).collect(),
            morphs: placed()
                .flat_map(|(node, mesh)| mesh.morph_names.iter().map(|morph| format!("{}/{morph}", node.name)))
                .collect(),
            cameras: names(|node| node.camera.is_some()),
            lights: names(|node| node.light.is_some()),
            materials: self.materials.iter().map(|material| material.name.clone()).collect(),
            images: images.collect(),
            clips: clips.collect(),
            files: self.files.iter().map(|file| file.display().to_string()).collect(),
            warnings: self.warnings.clone(),
        }
    }
}

/// Warnings are left out: they belong on standard error.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "triangles: {}\nvertices: {}\nmeshes: {}", self.triangles, self.vertices, self.meshes)?;
        if let Some(bounds) = self.bounds {
            let size = bounds.size();
            writeln!(
                f,
                "size: {:.3} x {:.3} x {:.3} m, from {:.3} to {:.3}",
                size.x, size.y, size.z, bounds.min, bounds.max
            )?;
        }
        let joints: BTreeSet<_> = self.joints.iter().collect();
        let others: Vec<_> = self.nodes.iter().filter(|node| !joints.contains(node)).cloned().collect();
        paragraph(f, "joints", &self.joints)?;
        paragraph(f, if joints.is_empty() { "nodes" } else { "other nodes" }, &others)?;
        paragraph(f, "morphs", &self.morphs)?;
        paragraph(f, "cameras", &self.cameras)?;
        paragraph(f, "lights", &self.lights)?;
        paragraph(f, "materials", &self.materials)?;
        let width = self.clips.iter().map(|clip| clip.name.chars().count()).max().unwrap_or(0).min(80);
        let clips = self.clips.iter().enumerate();
        list(f, "clips", clips.map(|(i, clip)| format!("{i:>3}  {:width$}  {:7.3} s", clip.name, clip.duration)))?;
        list(
            f,
            "images",
            self.images.iter().map(|image| format!("{} ({}x{})", image.name, image.width, image.height)),
        )?;
        list(f, "files", self.files.iter().cloned())
    }
}

fn list(f: &mut fmt::Formatter, title: &str, mut lines: impl ExactSizeIterator<Item = String>) -> fmt::Result {
    if lines.len() > 0 {
        writeln!(f, "{title}: {}", lines.len())?;
    }
    lines.try_for_each(|line| writeln!(f, "  {line}"))
}

/// Names with commas between them, wrapped for a terminal.
fn paragraph(f: &mut fmt::Formatter, title: &str, names: &[String]) -> fmt::Result {
    const COLUMNS: usize = 96;
    if names.is_empty() {
        return Ok(());
    }
    write!(f, "{title}: {}", names.len())?;
    let mut column = COLUMNS;
    for (index, name) in names.iter().enumerate() {
        let length = name.chars().count() + 2;
        if column + length > COLUMNS {
            write!(f, "\n ")?;
            column = 0;
        }
        write!(f, " {name}{}", if index + 1 < names.len() { "," } else { "" })?;
        column += length;
    }
    writeln!(f)
}
