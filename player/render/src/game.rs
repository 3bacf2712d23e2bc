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
    cameras: Arc<Mutex<HashMap<SceneNodeId, Arc<Duty>>>>,
}

/// What we draw for one camera.
#[derive(Debug)]
enum Duty {
    Film(Box<Setup>),
    Overlay(Vec<Overlay>),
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
        self.cameras.lock().insert(camera.instance_id(), Arc::new(Duty::Film(Box::new(setup.clone()))));
    }

    /// From now on, these are drawn over the camera's stock picture.
    #[doc(hidden)]
    pub fn overlay(&self, camera: &Node, overlays: &[Overlay]) {
        self.cameras.lock().insert(camera.instance_id(), Arc::new(Duty::Overlay(overlays.to_vec())));
    }

    /// Gives a camera back to stock shading, with nothing over it.
    #[doc(hidden)]
    pub fn release(&self, camera: &Node) {
        self.cameras.lock().remove(&camera.instance_id());
    }
}

struct ShadingPass {
    pipeline: Pipeline,
    shading: Shading,
}

impl SceneRenderPass for ShadingPass {
    fn on_ldr_render(&mut self, context: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let (target, viewport) = (context.framebuffer, context.observer.viewport);
        let camera = context.scene.graph.try_get_node(context.observer.handle).ok();
        match camera.and_then(|camera| self.shading.cameras.lock().get(&camera.instance_id()).cloned()).as_deref() {
            Some(Duty::Film(setup)) => {
                let mut gpu =
                    Gpu::new(context.server, context.texture_cache, context.geometry_cache, context.resource_manager);
                self.pipeline.draw(&mut gpu, context.scene, setup, target, viewport)?;
            }
            Some(Duty::Overlay(overlays)) => self.pipeline.overlay(context.server, overlays, target, viewport)?,
            None => {}
        }
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
