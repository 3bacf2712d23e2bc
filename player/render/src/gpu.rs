//! Programs, uniform blocks and render targets on Fyrox's graphics server.

use bytemuck::Pod;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::math::Rect;
use fyrox::graphics::buffer::{BufferKind, BufferUsage, GpuBuffer, GpuBufferDescriptor};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, BufferDataUsage, GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::gpu_program::{GpuProgram, ShaderKind, ShaderResourceDefinition, ShaderResourceKind};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::renderer::cache::{geometry::GeometryCache, texture::TextureCache};
use glam::UVec2;

pub(crate) type Result<T> = std::result::Result<T, FrameworkError>;

/// The server to draw with, and its caches. A resource remembers its place in one cache only, so a process that has a
/// Fyrox renderer must pass that renderer's.
#[non_exhaustive]
pub struct Gpu<'a> {
    pub server: &'a dyn GraphicsServer,
    pub textures: &'a mut TextureCache,
    pub geometry: &'a mut GeometryCache,
    pub resources: &'a ResourceManager,
    /// Called with each pass's name once the pass has been drawn. Waiting for that slows the frame.
    pub on_lap: Option<&'a dyn Fn(&'static str)>,
}

impl<'a> Gpu<'a> {
    pub fn new(
        server: &'a dyn GraphicsServer,
        textures: &'a mut TextureCache,
        geometry: &'a mut GeometryCache,
        resources: &'a ResourceManager,
    ) -> Self {
        Self { server, textures, geometry, resources, on_lap: None }
    }

    /// Ends a pass, for whoever is timing them.
    pub fn lap(&self, pass: &'static str) {
        if let Some(on_lap) = self.on_lap {
            self.server.finish();
            on_lap(pass);
        }
    }
}

/// A module with a constant for each binding point, and the names that GLSL has for them.
macro_rules! bindings {
    ($(#[$doc:meta])* $module:ident { $($constant:ident = $point:literal $name:literal,)* } unnamed { $($other:literal $glsl:literal,)* }) => {
        $(#[$doc])*
        pub(crate) mod $module {
            $(pub const $constant: usize = $point;)*
            pub(super) const NAMES: &[(usize, &str)] = &[$(($constant, $name),)* $(($other, $glsl),)*];
        }
    };
}

bindings! {
    /// Texture units. A material's maps take the first eight, in the order of `surface::material::SLOTS`, and a pass
    /// that draws no mesh may use those again. Unit 31 must stay free: Fyrox needs one to make textures.
    unit {
        MORPHS = 8 "morphOffsets",
        SHADOWS = 9 "shadowAtlas",
        OCCLUSION = 10 "ambientOcclusion",
        LOBE_ALBEDO = 11 "lobeAlbedo",
        SOURCE = 12 "source",

        // Reflections and second views.
        SKY_MAP = 13 "skyMap",
        PROBE_MAP = 14 "probeMap",
        BACKDROP = 15 "backdrop",
        VIEW_DEPTH = 16 "viewDepth",
        OUTLINE = 17 "outline",
        SURVEY_SHAPE = 0 "surveyShape",
        SURVEY_GLOW = 1 "surveyGlow",

        BOUNCE_NODES = 20 "bounceNodes",
        BOUNCE_PROBES = 21 "bounceProbes",

        // The air. Fog takes over a decal's unit once the opaque surfaces are drawn.
        ATMOSPHERE = 19 "atmosphereTable",
        CLOUD_SHADOWS = 23 "cloudShadows",
        DECAL_PAINT = 24 "decalPaint",
        FOG_LIGHT = 24 "fogLight",
        DECAL_GLOW = 25 "decalGlow",
        CLOUD_VEIL = 26 "cloudVeil",
        CLOUD_SPANS = 27 "cloudSpans",
        BILLOWS = 2 "billowNoise",
        WEATHER = 3 "weatherNoise",
        AIR_IMAGE = 4 "airImage",

        // The other inputs of a pass over the screen, and a user's shader's image.
        SECOND = 1 "second",
        THIRD = 2 "third",
        FOURTH = 3 "fourth",
        OWN_IMAGE = 28 "given_map",
    }
    unnamed {
        0 "baseColorMap",
        1 "metallicMap",
        2 "roughnessMap",
        3 "normalMap",
        4 "occlusionMap",
        5 "emissiveMap",
        6 "specularMap",
        7 "specularColorMap",
    }
}

bindings! {
    /// Binding points of uniform blocks. In GLSL a block's name has a `U` in front, which is how Fyrox looks for it.
    block {
        VIEW = 0 "view",
        OBJECT = 1 "object",
        MATERIAL = 2 "material",
        BONES = 3 "bones",
        LIGHTING = 4 "lighting",
        SETTINGS = 5 "settings",
        BOUNCE = 7 "bounce",
        AIR = 8 "air",
        ATMOSPHERE = 9 "atmosphere",
        DRESSING = 10 "dressing",
    }
    unnamed {}
}

/// Links a program whose GLSL declares its own samplers and blocks, under the names above.
pub(crate) fn program(server: &dyn GraphicsServer, name: &str, vertex: String, fragment: String) -> Result<GpuProgram> {
    let texture = || ShaderResourceKind::Texture { kind: Default::default(), fallback: Default::default() };
    let textures = unit::NAMES.iter().map(|&(binding, name)| (binding, name, texture()));
    let blocks = block::NAMES.iter().map(|&(binding, name)| (binding, name, Default::default()));
    let declared = |name: &str| [&vertex, &fragment].iter().any(|source| source.contains(&format!("U{name} ")));
    let resources: Vec<_> = textures
        .chain(blocks.filter(|(_, name, _)| declared(name)))
        .map(|(binding, name, kind)| ShaderResourceDefinition { name: name.into(), kind, binding })
        .collect();
    let vertex = server.create_shader(format!("{name} (vertex)"), ShaderKind::Vertex, vertex, &[], 0)?;
    let fragment = server.create_shader(format!("{name} (fragment)"), ShaderKind::Fragment, fragment, &[], 0)?;
    server.create_program_from_shaders(name, &vertex, &fragment, &resources)
}

/// A texture of one level, from its texels.
pub(crate) fn texture<T: Pod>(
    server: &dyn GraphicsServer,
    pixel_kind: PixelKind,
    size: UVec2,
    texels: &[T],
) -> Result<GpuTexture> {
    server.create_texture(GpuTextureDescriptor {
        name: "Backlot table",
        kind: GpuTextureKind::Rectangle { width: size.x as usize, height: size.y as usize },
        pixel_kind,
        data: Some(bytemuck::cast_slice(texels)),
        ..Default::default()
    })
}

/// A uniform buffer. What is written to it holds only vectors and matrices of four, so that it is already std140.
pub(crate) struct Uniforms(GpuBuffer);

impl Uniforms {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self> {
        let (kind, usage) = (BufferKind::Uniform, BufferUsage::StreamDraw);
        server.create_buffer(GpuBufferDescriptor { name: "Backlot uniforms", size: 0, kind, usage }).map(Self)
    }

    pub fn write<T: Pod>(&self, values: &[T]) -> Result<()> {
        self.0.write_data(bytemuck::cast_slice(values))
    }

    pub fn bound(&self, binding: usize) -> ResourceBinding {
        ResourceBinding::buffer(&self.0, binding, BufferDataUsage::UseEverything)
    }

    pub fn part_bound(&self, binding: usize, offset: usize, size: usize) -> ResourceBinding {
        ResourceBinding::buffer(&self.0, binding, BufferDataUsage::UseSegment { offset, size })
    }
}

/// A texture, and the frame buffer that draws to it.
#[derive(Clone)]
pub(crate) struct Target {
    pub buffer: GpuFrameBuffer,
    pub texture: GpuTexture,
    pub size: UVec2,
}

impl Target {
    pub fn color(server: &dyn GraphicsServer, kind: PixelKind, size: UVec2, depth: Option<&Target>) -> Result<Self> {
        let texture = server.create_2d_render_target("Backlot colour", kind, size.x as usize, size.y as usize)?;
        let depth = depth.map(|depth| Attachment::depth(depth.texture.clone()));
        let buffer = server.create_frame_buffer(depth, vec![Attachment::color(texture.clone())])?;
        Ok(Self { buffer, texture, size })
    }

    pub fn depth(server: &dyn GraphicsServer, size: UVec2) -> Result<Self> {
        let texture =
            server.create_2d_render_target("Backlot depth", PixelKind::D32F, size.x as usize, size.y as usize)?;
        let buffer = server.create_frame_buffer(Some(Attachment::depth(texture.clone())), Vec::new())?;
        Ok(Self { buffer, texture, size })
    }

    /// The colour target in `slot`, made anew if it is missing or of another size.
    pub fn sized<'a>(
        slot: &'a mut Option<Self>,
        server: &dyn GraphicsServer,
        kind: PixelKind,
        size: UVec2,
    ) -> Result<&'a Self> {
        let kept = slot.take().filter(|target| target.size == size);
        Ok(slot.insert(kept.map_or_else(|| Self::color(server, kind, size, None), Ok)?))
    }

    pub fn viewport(&self) -> Rect<i32> {
        Rect::new(0, 0, self.size.x as i32, self.size.y as i32)
    }
}
