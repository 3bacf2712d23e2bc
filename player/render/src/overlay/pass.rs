//! Sets text for the picture's size, keeps the textures, and blends them in.

use backlot_text::Style;
use fyrox::core::math::Rect;
use fyrox::graphics::ScissorBox;
use fyrox::graphics::framebuffer::{GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{IVec2, UVec2, Vec2, Vec4};

use super::{Content, Overlay, Sprite};
use crate::gpu::cache::Recent;
use crate::gpu::{self, Result, blend, unit};
use crate::screen::{Screen, ScreenPass};

/// Textures kept beyond those of one picture, for other views that share the pipeline.
const SPARE: usize = 8;
/// Pixels. Every graphics card takes a viewport this large.
const LARGEST: f32 = 16_384.0;

#[derive(Default)]
pub(crate) struct Overlays {
    cels: Recent<Cel>,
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
            let fits = |cel: &Cel| cel.picture == picture && cel.content == overlay.content;
            let cel = self.cels.get(overlays.len() + SPARE, fits, |_| Cel::new(server, &overlay.content, picture))?;
            let size = (cel.size * overlay.scale).round();
            let top_left = (overlay.position * picture.as_vec2() - overlay.pivot * size).round();
            let shows = size.cmpge(Vec2::ONE).all() && top_left.abs().max(size).cmple(Vec2::splat(LARGEST)).all();
            let Some(colors) = cel.texture.as_ref().filter(|_| shows) else { continue };
            let program = screen.on_demand(server, "Backlot overlay", &[include_str!("overlay.glsl")])?;
            let (size, top_left) = (size.as_ivec2(), top_left.as_ivec2());
            let place = Rect::new(corner.x + top_left.x, corner.y + picture.y - top_left.y - size.y, size.x, size.y);
            screen.run(
                ScreenPass::within(&program, target, place)
                    .settings(&[Vec4::new(overlay.opacity.min(1.0), 0.0, 0.0, 0.0)])
                    .inputs(&[ResourceBinding::texture(colors, &screen.mipmapped, unit::SOURCE)])
                    .blend(blend::premultiplied_over())
                    .scissor(ScissorBox {
                        x: viewport.x(),
                        y: viewport.y(),
                        width: viewport.w(),
                        height: viewport.h(),
                    }),
            )?;
        }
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
    let mut texels = sprite.rgba.clone();
    gpu::premultiply(&mut texels);
    let texture = gpu::texture(server, PixelKind::RGBA8, sprite.size, &texels)?;
    server.generate_mipmap(&texture);
    Ok(texture)
}
