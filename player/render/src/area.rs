//! Parts of a picture.

use fyrox::graphics::ScissorBox;
use glam::{UVec2, Vec2, Vec3Swizzles};

use crate::bounds::Bounds;

/// In pixels, from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn whole(size: UVec2) -> Self {
        Self { min: Vec2::ZERO, max: size.as_vec2() }
    }

    /// What [`Bounds::projected`] covers of a picture of this size.
    pub fn covered(projected: Bounds, size: UVec2) -> Self {
        let [min, max] = [projected.min, projected.max].map(|corner| (corner.xy() + 1.0) / 2.0 * size.as_vec2());
        Self { min, max }
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Grown on every side, and then out to whole pixels.
    pub fn padded(self, margin: f32) -> Self {
        Self { min: (self.min - margin).floor(), max: (self.max + margin).ceil() }
    }

    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn scissor(self) -> ScissorBox {
        self.scissor_in_blocks(1, 0)
    }

    /// In a target with one texel to each square of `block` pixels, with a margin of texels.
    pub fn scissor_in_blocks(self, block: u32, margin: u32) -> ScissorBox {
        let Self { min, max } =
            Self { min: self.min / block as f32, max: self.max / block as f32 }.padded(margin as f32);
        let corner = min.max(Vec2::ZERO);
        let size = (max - corner).max(Vec2::ZERO);
        ScissorBox { x: corner.x as i32, y: corner.y as i32, width: size.x as i32, height: size.y as i32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scissor_box_has_every_block_that_is_touched_and_never_a_negative_size() {
        let area = Area { min: Vec2::new(2.0, 10.0), max: Vec2::new(7.0, 12.0) };
        assert_eq!(area.scissor_in_blocks(3, 1), ScissorBox { x: 0, y: 2, width: 4, height: 3 });
        let outside = area.within(Area::whole(UVec2::splat(8)));
        assert!(outside.is_empty());
        assert_eq!(outside.scissor().height, 0);
    }
}
