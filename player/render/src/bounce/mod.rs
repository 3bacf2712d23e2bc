//! Baked bounce light, mixed for one moment and laid out for the surface shader.

mod nodes;

use std::sync::Arc;

use backlot_assets::bounce::{FACES, Grid, Volume};
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::gpu_texture::{GpuTexture, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};

use crate::gpu::cache::Recent;
use crate::gpu::{self, Result, Uniforms, block, unit};
use crate::view::Viewing;

/// Texels in a row of either table, as in bounce.glsl.
const ROW: usize = 2048;
/// One for each world that a frame may show, and the two sides of a dissolve.
const MOST_KEPT: usize = 4;

/// GLSL that defines `bounceLight`.
pub(crate) const SOURCE: &str = include_str!("bounce.glsl");
/// Metres. Ambient occlusion adds only what is too small for the bake, or not in it.
pub(crate) const OCCLUSION_REACH: f32 = 0.5;

/// The bounce light of one picture.
#[derive(Clone)]
pub struct Bounce {
    pub volume: Arc<Volume>,
    /// One for each of its layers.
    pub weights: Vec<Vec3>,
    /// From the volume's space to the world's.
    pub origin: Affine3A,
}

impl PartialEq for Bounce {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.volume, &other.volume) && (&self.weights, self.origin) == (&other.weights, other.origin)
    }
}

impl std::fmt::Debug for Bounce {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Bounce").field("weights", &self.weights).finish_non_exhaustive()
    }
}

pub(crate) struct Bounces {
    kept: Recent<Mixed>,
    block: Uniforms,
}

struct Mixed {
    bounce: Bounce,
    nodes: GpuTexture,
    probes: GpuTexture,
}

impl Bounces {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        Ok(Self { kept: Recent::default(), block: Uniforms::new(server)? })
    }

    /// What `bounceLight` reads, until the next call. The probes are mixed again only when a weight changes.
    pub fn inputs(&mut self, viewing: Viewing) -> Result<Option<[ResourceBinding; 3]>> {
        let Viewing { server, screen, setup, view, .. } = viewing;
        let Some(bounce) = setup.bounce.as_ref().filter(|_| !setup.is_plain()) else { return Ok(None) };
        let Some(grid) = &bounce.volume.grid else { return Ok(None) };
        let mixed =
            self.kept.get(MOST_KEPT, |kept| kept.bounce == *bounce, |kept| Mixed::new(server, bounce, grid, kept))?;
        let to_world = bounce.origin * Affine3A::from_translation(grid.origin);
        let to_volume = Mat4::from_scale(Vec3::splat(1.0 / grid.size)) * to_world.inverse();
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = to_volume;
        let eye = to_volume.transform_point3(view.position).extend(grid.lift() / grid.size);
        self.block.write(&[x_axis, y_axis, z_axis, w_axis, eye, Vec4::splat(setup.gain())])?;
        Ok(Some([
            self.block.bound(block::BOUNCE),
            ResourceBinding::texture(&mixed.nodes, &screen.nearest, unit::BOUNCE_NODES),
            ResourceBinding::texture(&mixed.probes, &screen.nearest, unit::BOUNCE_PROBES),
        ]))
    }
}

impl Mixed {
    /// It shares its nodes with any of `others` that has the same volume.
    fn new(server: &dyn GraphicsServer, bounce: &Bounce, grid: &Grid, others: &[Self]) -> Result<Self> {
        let nodes = match others.iter().find(|kept| Arc::ptr_eq(&kept.bounce.volume, &bounce.volume)) {
            Some(kept) => kept.nodes.clone(),
            None => {
                let mut texels = nodes::texels(grid);
                texels.resize(texels.len().next_multiple_of(ROW), Vec4::ZERO);
                table(server, &texels)?
            }
        };
        let light = bounce.volume.mix(&bounce.weights, (grid.probes * FACES).next_multiple_of(ROW));
        Ok(Self { bounce: bounce.clone(), nodes, probes: table(server, &light)? })
    }
}

fn table(server: &dyn GraphicsServer, texels: &[Vec4]) -> Result<GpuTexture> {
    gpu::texture(server, PixelKind::RGBA32F, UVec2::new(ROW as u32, (texels.len() / ROW) as u32), texels)
}
