//! A model in a scene of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use backlot_assets::{Alpha, Bounds, Material, Model, Pose, Transform};
use backlot_render::{Channel, Instance, Lamp, Prefab, Setup};
use backlot_session::viewport::FreeCamera;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};

use super::{Lighting, skeleton};
use crate::failure::Failure;
use crate::graphics::settle;

/// What the model's surfaces show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Surface {
    #[default]
    Lit,
    /// The bones, inside a faint model
    Skeleton,
    Wireframe,
    Normals,
    BaseColor,
    Metallic,
    Roughness,
    Occlusion,
    Emissive,
}

pub struct Stand {
    pub model: Arc<Model>,
    pub camera: FreeCamera,
    pub lighting: Lighting,
    pub surface: Surface,
    pub clip: Option<usize>,
    pub seconds: f32,
    /// Weights that take the place of the clip's, by node and morph.
    pub morphs: BTreeMap<(usize, usize), f32>,
    scene: Scene,
    /// What is in the scene, and whether that is the faint model with its bones.
    shown: Option<(Instance, Option<Instance>)>,
    suns: Option<(Lighting, Vec<Handle<Node>>)>,
    bones: Vec<[usize; 2]>,
}

impl Stand {
    pub fn new(model: Arc<Model>) -> Self {
        let mut camera = FreeCamera::default();
        (camera.yaw, camera.pitch, camera.focal_length) = (0.5, -0.32, 50.0);
        Self {
            bones: skeleton::bones(&model),
            model,
            camera,
            lighting: Lighting::default(),
            surface: Surface::default(),
            clip: None,
            seconds: 0.0,
            morphs: BTreeMap::new(),
            scene: Scene::new(),
            shown: None,
            suns: None,
        }
    }

    /// Shows another version of the model, from the same place and in the clip of the same name.
    pub fn replace(&mut self, model: Arc<Model>) {
        let clip =
            self.clip.and_then(|old| model.clips.iter().position(|clip| clip.name == self.model.clips[old].name));
        *self = Self {
            camera: self.camera,
            lighting: self.lighting,
            surface: self.surface,
            clip,
            seconds: self.seconds,
            ..Self::new(model)
        };
    }

    /// Seconds; 0 at rest.
    pub fn clip_length(&self) -> f32 {
        self.clip.map_or(0.0, |clip| self.model.clips[clip].duration)
    }

    pub fn pose(&self) -> Pose {
        let mut pose = self.clip.map_or_else(|| self.model.rest_pose(), |clip| self.model.pose(clip, self.seconds));
        for (&(node, morph), &weight) in &self.morphs {
            pose.morph_weights[node][morph] = weight;
        }
        pose
    }

    /// Fits the model, as it is posed now, in a picture of this width over height.
    pub fn frame(&mut self, aspect: f32) {
        let Some(Bounds { min, max }) = self.model.bounds(&self.pose()) else { return };
        self.camera.frame(min, max, aspect);
        // That leaves room to turn the box any way. From this side it can come closer.
        let (half_width, inverse) = (self.camera.lens().half_width() * 0.9, self.camera.rotation().inverse());
        let corners = (0..8)
            .map(|corner| Vec3::select(glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), max, min));
        let seen = corners.map(|corner| inverse * (corner - self.camera.pivot()));
        let distance =
            seen.map(|corner| corner.z + corner.x.abs().max(corner.y.abs() * aspect) / half_width).fold(0.0, f32::max);
        if distance > 0.0 {
            self.camera.position = self.camera.pivot() - self.camera.forward() * distance;
            self.camera.distance = distance;
        }
    }

    /// Brings the scene up to date with the public fields.
    pub fn show(&mut self) -> Result<(&Scene, Setup), Failure> {
        self.light();
        let pose = self.pose();
        let (model, bones) = self.dress()?;
        let graph = &mut self.scene.graph;
        place(graph, &model, &pose.transforms);
        for ((&handle, weights), node) in model.nodes.iter().zip(&pose.morph_weights).zip(&self.model.nodes) {
            if let Some(mesh) = graph[handle].cast_mut::<Mesh>() {
                mesh.blend_shapes_mut()
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(morph, weight)| morph.weight = weight * 100.0);
            }
            // A node's light is its first child.
            if let Some(&light) = graph[handle].children().first().filter(|_| node.light.is_some()) {
                graph[light].set_visibility(self.lighting == Lighting::Own);
            }
        }
        if let Some(bones) = bones {
            let widest = self.model.rest_bounds().map_or(f32::MAX, |bounds| bounds.size().max_element() / 70.0);
            place(graph, &bones, &skeleton::places(&self.bones, &self.model.world(&pose), widest));
        }
        settle(&mut self.scene);
        Ok((&self.scene, self.setup()))
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.position, setup.rotation, setup.lens) =
            (self.camera.position, self.camera.rotation(), self.camera.lens());
        setup.sky = self.lighting.sky();
        setup.channel = match self.surface {
            Surface::Lit | Surface::Skeleton => Channel::Lit,
            Surface::Wireframe => Channel::Wireframe,
            Surface::Normals => Channel::Normals,
            Surface::BaseColor => Channel::BaseColor,
            Surface::Metallic => Channel::Metallic,
            Surface::Roughness => Channel::Roughness,
            Surface::Occlusion => Channel::Occlusion,
            Surface::Emissive => Channel::Emissive,
        };
        if setup.channel != Channel::Lit {
            setup.sky = backlot_render::Sky::uniform(Vec3::new(0.02, 0.024, 0.034));
        }
        setup
    }

    /// The instances of the model and, if they are to be seen, of its bones.
    fn dress(&mut self) -> Result<(Instance, Option<Instance>), Failure> {
        let boned = self.surface == Surface::Skeleton || self.model.meshes.is_empty();
        let graph = &mut self.scene.graph;
        if let Some((model, bones)) = self.shown.take_if(|(_, bones)| bones.is_some() != boned) {
            bones.into_iter().chain([model]).for_each(|instance| graph.remove_node(instance.root));
        }
        if let Some(shown) = &self.shown {
            return Ok(shown.clone());
        }
        let mut add = |model: &Model| Prefab::new(model).instantiate(graph, "", graph.root());
        let shown = if boned {
            (add(&faint(&self.model)), Some(add(&skeleton::model(self.bones.len())?)))
        } else {
            (add(&self.model), None)
        };
        Ok(self.shown.insert(shown).clone())
    }

    fn light(&mut self) {
        let graph = &mut self.scene.graph;
        if let Some((_, suns)) = self.suns.take_if(|(lighting, _)| *lighting != self.lighting) {
            suns.into_iter().for_each(|sun| graph.remove_node(sun));
        }
        self.suns.get_or_insert_with(|| {
            let add = |(light, from, shadows): super::lighting::Sun| {
                let mut node = Lamp::node(&light, BaseBuilder::new().with_cast_shadows(shadows));
                node.set_rotation((Quat::from_rotation_arc(Vec3::Z, from.normalize()) * Lamp::TURN).into());
                graph.add_node(node)
            };
            (self.lighting, self.lighting.suns().into_iter().map(add).collect())
        });
    }
}

fn place(graph: &mut Graph, instance: &Instance, transforms: &[Transform]) {
    for (&node, transform) in instance.nodes.iter().zip(transforms) {
        let local = graph[node].local_transform_mut();
        local
            .set_position(transform.translation.into())
            .set_rotation(transform.rotation.into())
            .set_scale(transform.scale.into());
    }
}

/// The same model in one see-through material.
fn faint(model: &Model) -> Model {
    let (mut faint, mut material) = (model.clone(), Material::default());
    (material.alpha, material.base_color.w) = (Alpha::Blend, 0.16);
    faint.materials = vec![material];
    faint.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives).for_each(|primitive| primitive.material = Some(0));
    faint
}
