//! Chooses what each actor of a new file does, and measures them.

use backlot_assets::{Bounds, Model};
use glam::Vec3;

/// Metres: a model that is taller or shorter than this was probably made in other units.
const LIFELIKE: std::ops::Range<f32> = 0.1..8.0;
/// Words in the names of idle clips, in order of preference.
pub(crate) const RESTFUL: [&str; 5] = ["idle", "stand", "breath", "survey", "wait"];

#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub clip: Option<usize>,
    pub scale: f32,
    /// Around the model throughout its clip, before scaling.
    bounds: Bounds,
}

impl Figure {
    /// A model that is `alone` in the cutscene keeps its own size, since there is nothing for it to match.
    pub fn new(model: &Model, alone: bool) -> Self {
        let has_size = |bounds: &Bounds| bounds.size().max_element() > 0.0;
        let rest = model.rest_bounds().filter(has_size).unwrap_or(Self::stand_in(1.0).bounds);
        let throughout = |clip: usize| {
            let poses = (0..8).map(|step| model.pose(clip, model.clips[clip].duration * step as f32 / 7.0));
            poses.filter_map(|pose| model.bounds(&pose)).reduce(Bounds::union).filter(has_size)
        };
        // A clip that travels would take the actor out of the picture.
        let stays = |bounds: &Bounds| bounds.size().max_element() < 2.0 * rest.size().max_element();
        let acted = choose_clip(model).and_then(|clip| Some((clip, throughout(clip).filter(stays)?)));
        let bounds = acted.map_or(rest, |(_, bounds)| bounds);
        let size = bounds.size().max_element();
        let scale = if alone || LIFELIKE.contains(&size) { 1.0 } else { 10f32.powf((1.7 / size).log10().round()) };
        Self { clip: acted.map(|(clip, _)| clip), scale, bounds }
    }

    /// Someone to frame an empty set by.
    pub fn stand_in(height: f32) -> Self {
        let bounds = Bounds { min: Vec3::new(-0.15, 0.0, -0.15) * height, max: Vec3::new(0.15, 1.0, 0.15) * height };
        Self { clip: None, scale: 1.0, bounds }
    }

    /// After scaling. A flat model is given some thickness.
    pub fn size(&self) -> Vec3 {
        let size = self.bounds.size() * self.scale;
        size.max(Vec3::splat(0.1 * size.max_element()))
    }

    /// The point under the model's middle, after scaling. It is the origin wherever that is near, since the maker's
    /// choice is better than a box that includes swords and capes.
    pub fn foot(&self) -> Vec3 {
        let foot = self.bounds.center().with_y(self.bounds.min.y) * self.scale;
        Vec3::select(foot.abs().cmplt(self.size() * Vec3::new(0.2, 0.1, 0.3)), Vec3::ZERO, foot)
    }
}

/// The most plainly named of the restful clips, or else the first.
fn choose_clip(model: &Model) -> Option<usize> {
    let clips = || model.clips.iter().enumerate().filter(|(_, clip)| clip.duration > 0.0);
    let named = |word| {
        let matching = clips().filter(move |(_, clip)| clip.name.to_lowercase().contains(word));
        matching.min_by_key(|(_, clip)| clip.name.len())
    };
    RESTFUL.into_iter().find_map(named).or_else(|| clips().next()).map(|(index, _)| index)
}
