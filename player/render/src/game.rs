//! Our pipeline inside a game's Fyrox renderer.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use fyrox::core::parking_lot::Mutex;
use fyrox::graph::SceneGraph;
use fyrox::graphics::error::FrameworkError;
use fyrox::renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext};
use fyrox::scene::base::SceneNodeId;
use fyrox::scene::node::Node;

use crate::{Gpu, Overlay, Pipeline, Setup};

/// Says which of a game's cameras Backlot draws for. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Shading {
    setups: Arc<Mutex<HashMap<SceneNodeId, Setup>>>,
    overlays: Arc<Mutex<HashMap<SceneNodeId, Vec<Overlay>>>>,
}

impl Shading {
    /// Adds the pass to a renderer. Call it once, when the graphics context is made.
    pub fn install(renderer: &mut Renderer) -> Result<Self, FrameworkError> {
        let shading = Self::default();
        let pass = ShadingPass { pipeline: Pipeline::new(&*renderer.server)?, shading: shading.clone() };
        renderer.add_render_pass(Rc::new(RefCell::new(pass)));
        Ok(shading)
    }

    /// From now on, the camera's picture is this setup's in place of the stock one.
    #[doc(hidden)]
    pub fn film(&self, camera: &Node, setup: &Setup) {
        self.setups.lock().insert(camera.instance_id(), setup.clone());
        self.overlays.lock().remove(&camera.instance_id());
    }

    /// From now on, these are drawn over the camera's stock picture.
    #[doc(hidden)]
    pub fn overlay(&self, camera: &Node, overlays: &[Overlay]) {
        overlays.clone_into(self.overlays.lock().entry(camera.instance_id()).or_default());
    }

    /// Gives a camera back to stock shading, with nothing over it.
    #[doc(hidden)]
    pub fn release(&self, camera: &Node) {
        self.setups.lock().remove(&camera.instance_id());
        self.overlays.lock().remove(&camera.instance_id());
    }
}

struct ShadingPass {
    pipeline: Pipeline,
    shading: Shading,
}

impl SceneRenderPass for ShadingPass {
    fn on_ldr_render(&mut self, context: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let camera = context.scene.graph.try_get_node(context.observer.handle).ok();
        if let Some(setup) = camera.and_then(|camera| self.shading.setups.lock().get(&camera.instance_id()).cloned()) {
            let mut gpu =
                Gpu::new(context.server, context.texture_cache, context.geometry_cache, context.resource_manager);
            self.pipeline.draw(&mut gpu, context.scene, &setup, context.framebuffer, context.observer.viewport)?;
        }
        if let Some(overlays) =
            camera.and_then(|camera| self.shading.overlays.lock().get(&camera.instance_id()).cloned())
        {
            let gpu = Gpu::new(context.server, context.texture_cache, context.geometry_cache, context.resource_manager);
            self.pipeline.overlay(&gpu, &overlays, context.framebuffer, context.observer.viewport)?;
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
