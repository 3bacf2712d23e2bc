//! Text and sprites over the finished picture.

mod fonts;
pub(crate) mod pass;

use std::sync::Arc;

use backlot_text::Style;
use glam::{UVec2, Vec2};

pub use fonts::Fonts;

/// Something drawn after the tone curve and the fade, in the screen's own colours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    content: Content,
    /// Where its pivot is, as shares of the picture from the top left.
    pub position: Vec2,
    /// As shares of its own size from its top left.
    pub pivot: Vec2,
    pub opacity: f32,
    /// Stretches it about the pivot. Text is not set again, so this can change every frame at no cost.
    pub scale: f32,
}

#[derive(Clone, Debug)]
enum Content {
    Sprite { sprite: Arc<Sprite>, height: f32 },
    Text { text: Arc<str>, style: Arc<Style>, fonts: Fonts },
}

/// A picture in sRGB with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Sprite {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Overlay {
    /// In the middle of the picture. `height` is a share of the picture's shorter side.
    pub fn sprite(sprite: Arc<Sprite>, height: f32) -> Self {
        Self::of(Content::Sprite { sprite, height })
    }

    /// In the middle of the picture, and sharp at any size of it. Here the style's `size` is a share of the picture's
    /// shorter side, and its `width` a share of the picture's width.
    pub fn text(text: impl Into<Arc<str>>, style: impl Into<Arc<Style>>, fonts: &Fonts) -> Self {
        Self::of(Content::Text { text: text.into(), style: style.into(), fonts: fonts.clone() })
    }

    fn of(content: Content) -> Self {
        Self { content, position: Vec2::splat(0.5), pivot: Vec2::splat(0.5), opacity: 1.0, scale: 1.0 }
    }

    /// What it says, if it is text.
    pub fn words(&self) -> Option<&str> {
        if let Content::Text { text, .. } = &self.content { Some(text) } else { None }
    }
}

/// Sprites compare by identity, which is also how their textures are found again.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sprite { sprite, height }, Self::Sprite { sprite: other, height: as_high }) => {
                Arc::ptr_eq(sprite, other) && height == as_high
            }
            (Self::Text { text, style, fonts }, Self::Text { text: words, style: look, fonts: faces }) => {
                (text, style, fonts) == (words, look, faces)
            }
            _ => false,
        }
    }
}

impl Sprite {
    /// `None` unless there are four bytes for each pixel, and at least one pixel.
    pub fn new(size: UVec2, rgba: Vec<u8>) -> Option<Self> {
        let is_whole = !rgba.is_empty() && rgba.len().is_multiple_of(4);
        (is_whole && rgba.len() as u64 / 4 == size.as_u64vec2().element_product()).then_some(Self { size, rgba })
    }
}

impl std::fmt::Debug for Sprite {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Sprite").field("size", &self.size).finish_non_exhaustive()
    }
}
