//! The meter that fills while the skip button is held.

use std::f32::consts::TAU;

use backlot_assets::Image as ImageFile;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::image::{Image, ImageBuilder};
use fyrox::gui::screen::ScreenBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{HorizontalAlignment, Thickness, UserInterface, VerticalAlignment};
use fyrox::resource::texture::{
    Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource, TextureWrapMode,
};
use glam::{Vec2, Vec4};

use crate::Error;

/// The share of the gradient over which a pixel fills, which smooths the moving edge.
const EDGE: f32 = 0.015;
/// The share of the way over which the meter fades in, so that a tap does not flash it.
const APPEARING: f32 = 0.06;
const RING_SIDE: u32 = 64;

/// A picture that fills along a gradient. The mask's alpha is the shape, and its red says when each pixel fills: black
/// first and white last.
#[derive(Debug)]
pub struct SkipMeter {
    /// For each pixel, when it fills and how opaque it is.
    mask: Vec<Vec2>,
    size: Vec2,
    /// Empty and filled.
    colors: [Vec4; 2],
    progress: Option<f32>,
    texture: TextureResource,
    widget: Handle<Image>,
}

/// A ring that fills clockwise from the top.
impl Default for SkipMeter {
    fn default() -> Self {
        let middle = RING_SIDE as f32 / 2.0;
        let pixel = |index: u32| {
            let from_middle = Vec2::new((index % RING_SIDE) as f32, (index / RING_SIDE) as f32) + 0.5 - middle;
            let inside = middle * 0.14 - (from_middle.length() - middle * 0.8).abs();
            Vec2::new((from_middle.x.atan2(-from_middle.y) / TAU).rem_euclid(1.0), (inside + 0.5).clamp(0.0, 1.0))
        };
        Self::of(RING_SIDE, RING_SIDE, (0..RING_SIDE * RING_SIDE).map(pixel).collect())
    }
}

impl SkipMeter {
    /// From the bytes of a PNG, or of any other picture that a model's texture may be.
    pub fn from_mask(file: &[u8]) -> Result<Self, Error> {
        let pixels = ImageFile::new("the skip meter's mask", file.to_vec()).decode()?;
        let mask = pixels.rgba.chunks_exact(4).map(|pixel| Vec2::new(pixel[0].into(), pixel[3].into()) / 255.0);
        Ok(Self::of(pixels.width, pixels.height, mask.collect()))
    }

    fn of(width: u32, height: u32, mask: Vec<Vec2>) -> Self {
        let (kind, clear) = (TextureKind::Rectangle { width, height }, vec![0; mask.len() * 4]);
        let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, clear).expect("four bytes a pixel");
        texture.set_minification_filter(TextureMinificationFilter::Linear);
        texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
        texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
        Self {
            mask,
            size: Vec2::new(width as f32, height as f32),
            colors: [Vec4::new(0.2, 0.2, 0.2, 0.6), Vec4::ONE],
            progress: None,
            texture: TextureResource::new_embedded(texture),
            widget: Handle::NONE,
        }
    }

    /// It is translucent grey and white by default.
    #[must_use]
    pub fn with_colors(self, empty: Color, filled: Color) -> Self {
        Self { colors: [empty, filled].map(|color| color.as_frgba().into()), progress: None, ..self }
    }

    /// Shows it in the bottom right corner of an interface, always the same one. At 0 nothing is seen.
    pub fn show(&mut self, progress: f32, ui: &mut UserInterface) {
        if !ui.is_valid_handle(self.widget) {
            let widget = WidgetBuilder::new()
                .with_width(self.size.x)
                .with_height(self.size.y)
                .with_margin(Thickness::uniform(32.0))
                .with_horizontal_alignment(HorizontalAlignment::Right)
                .with_vertical_alignment(VerticalAlignment::Bottom);
            self.widget = ImageBuilder::new(widget).with_texture(self.texture.clone()).build(&mut ui.build_ctx());
            let screen = WidgetBuilder::new().with_hit_test_visibility(false).with_child(self.widget);
            ScreenBuilder::new(screen).build(&mut ui.build_ctx());
            self.progress = None;
        }
        if self.progress.map(|before| before > 0.0) != Some(progress > 0.0) {
            ui.send(self.widget, WidgetMessage::Visibility(progress > 0.0));
        }
        self.fill(progress);
    }

    /// The picture at a progress from 0 to 1, for a widget or a material of the game's own. It is always the same texture.
    pub fn fill(&mut self, progress: f32) -> &TextureResource {
        if self.progress.replace(progress) != Some(progress) {
            let mut texture = self.texture.data_ref();
            for (pixel, mask) in texture.modify().data_mut().chunks_exact_mut(4).zip(&self.mask) {
                let filled = ((progress * (1.0 + EDGE) - mask.x) / EDGE).clamp(0.0, 1.0);
                let mut color = self.colors[0].lerp(self.colors[1], filled);
                color.w *= mask.y * (progress / APPEARING).clamp(0.0, 1.0);
                pixel.copy_from_slice(&(color * 255.0).round().to_array().map(|channel| channel as u8));
            }
        }
        &self.texture
    }
}
