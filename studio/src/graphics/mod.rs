//! A window with a graphics context, on the user's display or a private one.
//!
//! Fyrox's `Engine` is not used: it would open a sound device of its own and run its stock passes for every frame.

mod display;
mod offscreen;
pub mod window;
#[cfg(target_os = "linux")]
mod xvfb;

use std::sync::Arc;

use backlot_render::{Gpu, Pipeline};
use fyrox::application::ApplicationHandler;
use fyrox::asset::io::FsResourceIo;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::math::Rect;
use fyrox::dpi::PhysicalSize;
use fyrox::event::WindowEvent;
use fyrox::event_loop::ActiveEventLoop;
use fyrox::graphics::server::SharedGraphicsServer;
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::renderer::cache::{geometry::GeometryCache, texture::TextureCache};
use fyrox::scene::Scene;
use fyrox::scene::graph::GraphUpdateSwitches;
use fyrox::window::{Window, WindowAttributes, WindowId};
use glam::{UVec2, Vec2};

pub use display::Display;
pub use offscreen::Offscreen;

use crate::failure::Failure;

/// Fields drop in this order: what lives on the server, then the server, then its window.
pub struct Graphics {
    pub pipeline: Pipeline,
    pub textures: TextureCache,
    pub geometry: GeometryCache,
    /// Never asked to load anything; Fyrox's texture cache wants one to name textures by.
    pub resources: ResourceManager,
    pub server: SharedGraphicsServer,
    pub window: Window,
}

impl Graphics {
    fn new(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self, Failure> {
        let vsync = attributes.visible;
        let (window, server) = GlGraphicsServer::new(vsync, None, event_loop, attributes, false).map_err(|error| {
            Failure::input(format!(
                "cannot start OpenGL 3.3 (without a graphics card, install Mesa's drivers): {error}"
            ))
        })?;
        Ok(Self {
            pipeline: Pipeline::new(&*server)?,
            textures: TextureCache::default(),
            geometry: GeometryCache::default(),
            resources: ResourceManager::new(Arc::new(FsResourceIo), Default::default()),
            server,
            window,
        })
    }

    /// Runs `work` with a context whose window is never shown.
    pub fn hidden<T>(display: &Display, work: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        let (mut work, mut outcome) = (Some(work), None);
        let mut once = Once(|event_loop: &ActiveEventLoop| {
            let attributes = WindowAttributes::default().with_visible(false).with_inner_size(PhysicalSize::new(16, 16));
            if let Some(work) = work.take() {
                outcome = Some(Self::new(event_loop, attributes).and_then(|mut graphics| work(&mut graphics)));
            }
        });
        display
            .event_loop()?
            .run_app(&mut once)
            .map_err(|error| Failure::input(format!("the display failed: {error}")))?;
        outcome.unwrap_or_else(|| Err(Failure::input("the display closed before anything was drawn")))
    }

    pub fn parts(&mut self) -> (&mut Pipeline, Gpu<'_>) {
        (&mut self.pipeline, Gpu::new(&*self.server, &mut self.textures, &mut self.geometry, &self.resources))
    }

    /// The window's, in pixels.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
    }

    pub fn viewport(&self) -> Rect<i32> {
        let size = self.size().as_ivec2();
        Rect::new(0, 0, size.x, size.y)
    }
}

/// Brings a scene's global transforms up to date, as the engine's update would, with no time passing.
pub fn settle(scene: &mut Scene) {
    let switches = GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        node_overrides: Some(Default::default()),
        ..Default::default()
    };
    scene.graph.update(Vec2::ONE.into(), 0.0, switches);
}

struct Once<F>(F);

impl<F: FnMut(&ActiveEventLoop)> ApplicationHandler for Once<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        (self.0)(event_loop);
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
