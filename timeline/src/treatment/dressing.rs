//! What a cutscene changes about its models' surfaces: cel shading, keyed materials and flipbooks.

use std::ops::Range;
use std::sync::Arc;

use backlot_camera_tracks::{Curve, Value};
use glam::{UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::keyed::{keyed, within};
use super::{Effect, EffectTrack};
use crate::{Clocks, Time};

keyed! {
    Cel, CelTrack {
        /// 0 is physical shading.
        weight: f32 = 0.0, 1.0;
        /// Tones, the unlit one included.
        bands: f32 = 2.0, 16.0;
        softness: f32 = 0.0, 1.0;
        specular: f32 = 0.0, 100.0;
        specular_size: f32 = 0.0, 1.0;
        rim: f32 = 0.0, 100.0;
        rim_width: f32 = 0.0, 1.0;
        rim_color: Vec3 = 0.0, 1e4;
        fill: f32 = 0.0, 100.0;
        fill_color: Vec3 = 0.0, 1e4;
        /// Pixels, in a picture 1,080 high.
        outline: f32 = 0.0, 64.0;
        outline_color: Vec3 = 0.0, 1.0;
    }
}

keyed! {
    /// What acts on top of a material's own values.
    Trim, TrimTrack {
        emissive_strength: f32 = 0.0, 1e9;
        uv_offset: Vec2 = -1e9, 1e9;
        uv_scale: Vec2 = -1e9, 1e9;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AlphaMode {
    /// The model's own, but blended while anything asks to be seen through.
    Auto,
    Opaque,
    Mask,
    Blend,
}

/// Changes to some materials. What is `None` stays as the model has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Coat {
    /// Indices for [`Cutscene::roles`](crate::Cutscene::roles).
    pub roles: Range<usize>,
    /// `None` means all.
    pub names: Option<Arc<[String]>>,
    pub color: Option<Vec3>,
    pub emissive: Option<Vec3>,
    pub opacity: Option<f32>,
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    pub unlit: Option<bool>,
    pub alpha: AlphaMode,
    pub trim: Trim,
    pub flipbook: Option<Flipbook>,
    pub shader: Option<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoatTrack {
    pub roles: Range<usize>,
    pub names: Option<Arc<[String]>>,
    pub color: Option<Curve<Vec3>>,
    pub emissive: Option<Curve<Vec3>>,
    pub opacity: Option<Curve<f32>>,
    pub roughness: Option<Curve<f32>>,
    pub metallic: Option<Curve<f32>>,
    pub unlit: Option<bool>,
    pub alpha: AlphaMode,
    pub trim: TrimTrack,
    pub flipbook: Option<FlipbookTrack>,
    pub shader: Option<EffectTrack>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flipbook {
    pub image: Arc<str>,
    /// Columns and rows.
    pub grid: UVec2,
    /// The frame that is showing and the next, counted along the rows from the top left.
    pub frames: [u32; 2],
    /// How far it is toward the next.
    pub share: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlipbookTrack {
    pub image: Arc<str>,
    pub grid: UVec2,
    pub count: u32,
    pub start: Time,
    pub fps: f32,
    /// In place of `start` and `fps`.
    pub frame: Option<Curve<f32>>,
    pub loops: bool,
    pub blends: bool,
}

impl CoatTrack {
    pub(super) fn sample(&self, action: Clocks, first_role: usize) -> Coat {
        fn sampled<T: Value>(curve: &Option<Curve<T>>, action: Clocks, most: f32) -> Option<T> {
            curve.as_ref().map(|curve| within(curve.sample(action.playhead.seconds()), 0.0, most))
        }
        Coat {
            roles: first_role + self.roles.start..first_role + self.roles.end,
            names: self.names.clone(),
            color: sampled(&self.color, action, 1e9),
            emissive: sampled(&self.emissive, action, 1e9),
            opacity: sampled(&self.opacity, action, 1.0),
            roughness: sampled(&self.roughness, action, 1.0),
            metallic: sampled(&self.metallic, action, 1.0),
            unlit: self.unlit,
            alpha: self.alpha,
            trim: self.trim.sample(action.playhead.seconds()),
            flipbook: self.flipbook.as_ref().map(|flipbook| flipbook.sample(action)),
            shader: self.shader.as_ref().map(|shader| shader.sample(action, true)).filter(|it| it.weight > 0.0),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        let colors = [&self.color, &self.emissive].into_iter().flatten().map(Curve::validate);
        let numbers = [&self.opacity, &self.roughness, &self.metallic].into_iter().flatten().map(Curve::validate);
        colors.chain(numbers).chain([self.trim.validate()]).all(|check| check.is_ok())
            && self.flipbook.as_ref().is_none_or(FlipbookTrack::is_valid)
            && self.shader.as_ref().is_none_or(EffectTrack::is_valid)
    }
}

impl FlipbookTrack {
    pub const WIDEST: u32 = 256;
    /// Frames. It keeps a time that is a whole frame, but for rounding, from showing the frame before.
    const SLACK: f64 = 1e-5;

    fn sample(&self, action: Clocks) -> Flipbook {
        // A loop plays on through holds.
        let now = if self.loops && action.playhead >= self.start { action.ambient() } else { action.playhead };
        let played = (now - self.start).seconds().max(0.0) * f64::from(self.fps) + Self::SLACK;
        let place = self.frame.as_ref().map_or(played, |frame| frame.sample(action.playhead.seconds()).into());
        let count = f64::from(self.count);
        let place = if self.loops { place.rem_euclid(count) } else { place.clamp(0.0, count - 1.0) };
        let frame = (place as u32).min(self.count - 1);
        Flipbook {
            image: self.image.clone(),
            grid: self.grid,
            frames: [frame, (frame + 1) % self.count],
            share: if self.blends { place.fract() as f32 } else { 0.0 },
        }
    }

    fn is_valid(&self) -> bool {
        self.grid.max_element() <= Self::WIDEST
            && (1..=self.grid.element_product()).contains(&self.count)
            && self.start.is_within_limit()
            && self.fps.is_finite()
            && self.frame.as_ref().is_none_or(|frame| frame.validate().is_ok())
    }
}
