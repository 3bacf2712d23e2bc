//! Sets text for the picture's size, keeps the textures, and blends them in.

use backlot_text::Style;
use fyrox::core::math::Rect;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_program::GpuProgram;
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, ScissorBox};
use glam::{IVec2, UVec2, Vec2, Vec4};

use super::{Content, Overlay, Sprite};
use crate::gpu::{Result, unit};
use crate::screen::{Screen, ScreenPass};

/// Textures kept beyond those of one picture, for other views that share the pipeline.
const SPARE: usize = 8;
/// Pixels. Every graphics card takes a viewport this large.
const LARGEST: f32 = 16_384.0;

#[derive(Default)]
pub(crate) struct Overlays {
    program: Option<GpuProgram>,
    /// The most recently drawn last.
    cels: Vec<Cel>,
}

/// Some content, made ready for a picture of one size.
struct Cel {
    content: Content,
    picture: IVec2,
    /// Pixels on the screen.
    size: Vec2,
    /// Blank text has none.
    texture: Option<GpuTexture>,
}

impl Overlays {
    /// `picture` is the size of the part in the middle of the viewport that is not black bars.
    pub fn draw(
        &mut self,
        server: &dyn GraphicsServer,
        screen: &Screen,
        overlays: &[Overlay],
        picture: UVec2,
        (target, viewport): (&GpuFrameBuffer, Rect<i32>),
    ) -> Result<()> {
        let picture = picture.as_ivec2();
        let corner = IVec2::new(viewport.x(), viewport.y()) + (IVec2::new(viewport.w(), viewport.h()) - picture) / 2;
        for overlay in overlays.iter().filter(|overlay| overlay.opacity > 0.0) {
            let known = self.cels.iter().position(|cel| cel.picture == picture && cel.content == overlay.content);
            let cel = match known {
                Some(index) => self.cels.remove(index),
                None => Cel::new(server, &overlay.content, picture)?,
            };
            let size = (cel.size * overlay.scale).round();
            let top_left = (overlay.position * picture.as_vec2() - overlay.pivot * size).round();
            let fits = size.cmpge(Vec2::ONE).all() && top_left.abs().max(size).cmple(Vec2::splat(LARGEST)).all();
            if let Some(colors) = cel.texture.as_ref().filter(|_| fits) {
                let program = match &mut self.program {
                    Some(program) => program,
                    empty => empty.insert(Screen::program(server, "Backlot overlay", include_str!("overlay.glsl"))?),
                };
                let (size, top_left) = (size.as_ivec2(), top_left.as_ivec2());
                let place =
                    Rect::new(corner.x + top_left.x, corner.y + picture.y - top_left.y - size.y, size.x, size.y);
                let func = BlendFunc::new_separate(
                    BlendFactor::One,
                    BlendFactor::OneMinusSrcAlpha,
                    BlendFactor::One,
                    BlendFactor::OneMinusSrcAlpha,
                );
                let (x, y, width, height) = (viewport.x(), viewport.y(), viewport.w(), viewport.h());
                screen.run(
                    ScreenPass::within(program, target, place)
                        .settings(&[Vec4::new(overlay.opacity.min(1.0), 0.0, 0.0, 0.0)])
                        .inputs(&[ResourceBinding::texture(colors, &screen.linear, unit::SOURCE)])
                        .state(|state| {
                            state.blend = Some(BlendParameters { func, ..Default::default() });
                            state.scissor_box = Some(ScissorBox { x, y, width, height });
                        }),
                )?;
            }
            self.cels.push(cel);
        }
        self.cels.drain(..self.cels.len().saturating_sub(overlays.len() + SPARE));
        Ok(())
    }
}

impl Cel {
    fn new(server: &dyn GraphicsServer, content: &Content, picture: IVec2) -> Result<Self> {
        let shorter = picture.min_element() as f32;
        let (size, texture) = match content {
            Content::Sprite { sprite, height } => {
                (sprite.size.as_vec2() * (height * shorter / sprite.size.y as f32), Some(upload(server, sprite)?))
            }
            Content::Text { text, style, fonts } => {
                let mut style = Style::clone(style);
                (style.size, style.width) = (style.size * shorter, style.width * picture.x as f32);
                let lettering = fonts.draw(text, &style);
                let size = UVec2::new(lettering.width, lettering.height);
                (size.as_vec2(), Sprite::new(size, lettering.rgba).map(|sprite| upload(server, &sprite)).transpose()?)
            }
        };
        Ok(Self { content: content.clone(), picture, size, texture })
    }
}

fn upload(server: &dyn GraphicsServer, sprite: &Sprite) -> Result<GpuTexture> {
    // Multiplied by alpha, so that filtering brings in no colour from clear texels.
    let weighted = |texel: &[u8]| {
        let weigh = |channel: usize| ((u16::from(texel[channel]) * u16::from(texel[3]) + 127) / 255) as u8;
        [weigh(0), weigh(1), weigh(2), texel[3]]
    };
    let texels: Vec<_> = sprite.rgba.chunks_exact(4).flat_map(weighted).collect();
    server.create_texture(GpuTextureDescriptor {
        name: "Backlot overlay",
        kind: GpuTextureKind::Rectangle { width: sprite.size.x as usize, height: sprite.size.y as usize },
        pixel_kind: PixelKind::RGBA8,
        data: Some(&texels),
        ..Default::default()
    })
}
