//! A loaded scene's nodes as a model's.

use std::collections::{BTreeSet, HashMap};

use backlot_assets::{Camera, Error, Mesh, Model, Node, Skin, Transform};
use backlot_render::Lamp;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{Camera as SceneCamera, Projection};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh as SceneMesh;
use fyrox::scene::node::Node as SceneNode;
use fyrox::scene::{Scene, decal::Decal, particle_system::ParticleSystem, sprite::Sprite, terrain::Terrain};
use glam::{Affine3A, Mat4, Quat, Vec2};

use super::material::Materials;
use super::project::Project;
use super::{damaged, geometry};
use crate::bound::ABOUT_TURN;

struct Conversion<'a> {
    graph: &'a Graph,
    model: Model,
    materials: Materials<'a>,
    /// By the keys of their surfaces' data and materials, so that the instances of a prefab share one.
    meshes: HashMap<Vec<(u64, u64)>, usize>,
    /// The bones of each of the model's skins.
    skins: Vec<Vec<Handle<SceneNode>>>,
    left_out: BTreeSet<&'static str>,
}

pub(super) fn model(scene: &Scene, resources: &ResourceManager, project: &Project) -> Result<Model, Error> {
    let graph = &scene.graph;
    let mut conversion = Conversion {
        graph,
        model: Model::default(),
        materials: Materials::new(resources, project),
        meshes: HashMap::new(),
        skins: Vec::new(),
        left_out: BTreeSet::new(),
    };
    let mut indices = HashMap::new();
    let mut waiting = vec![(graph.root(), None, true)];
    while let Some((handle, parent, parent_shows)) = waiting.pop() {
        let node = graph.try_get_node(handle).map_err(damaged)?;
        let shows = parent_shows && node.visibility() && node.is_enabled();
        let index = conversion.add(node, parent, shows);
        if indices.insert(handle, index).is_some() {
            return Err(damaged(format!("the node {} is its own ancestor, or has two parents", node.name())));
        }
        waiting.extend(node.children().iter().rev().map(|&child| (child, Some(index), shows)));
    }

    let Conversion { mut model, materials, skins, left_out, .. } = conversion;
    for bones in skins {
        let mut skin = Skin::default();
        for bone in bones {
            skin.joints.push(*indices.get(&bone).ok_or_else(|| damaged("a mesh's bone is not in the scene"))?);
            skin.inverse_binds.push(Affine3A::from_mat4(graph[bone].inv_bind_pose_transform().into()));
        }
        model.skins.push(skin);
    }
    materials.move_into(&mut model);
    if !left_out.is_empty() {
        model.warnings.push(format!("not drawn: its {}", Vec::from_iter(left_out).join(", ")));
    }
    Ok(model)
}

impl Conversion<'_> {
    fn add(&mut self, node: &SceneNode, parent: Option<usize>, shows: bool) -> usize {
        let index = self.model.nodes.len();
        let mut added = Node::default();
        (added.name, added.named, added.parent) = (node.name_owned(), !node.name().is_empty(), parent);
        added.rest = Transform::from_affine(Affine3A::from_mat4(Mat4::from(node.local_transform().matrix())));
        if let Some(mesh) = node.cast::<SceneMesh>().filter(|_| shows) {
            self.add_mesh(mesh, &mut added);
        } else if let Some(terrain) = node.cast::<Terrain>().filter(|_| shows) {
            self.add_terrain(terrain, &mut added);
        }
        self.model.nodes.push(added);

        // Fyrox's lights and cameras face other ways than a model's, so each goes on a turned child.
        let mut turned = |rotation: Quat| {
            let mut child = Node::default();
            (child.parent, child.rest.rotation) = (Some(index), rotation);
            self.model.nodes.push(child);
            self.model.nodes.len() - 1
        };
        if let Some(lamp) = Lamp::of(node).filter(|_| shows) {
            let child = turned(Lamp::TURN.inverse());
            self.model.nodes[child].light = Some(lamp.light);
        } else if let Some(camera) = node.cast::<SceneCamera>() {
            let child = turned(ABOUT_TURN);
            self.model.nodes[child].camera = Some(match camera.projection() {
                Projection::Perspective(lens) => Camera::Perspective {
                    vertical_fov: lens.fov,
                    aspect: None,
                    near: lens.z_near,
                    far: Some(lens.z_far),
                },
                Projection::Orthographic(lens) => Camera::Orthographic {
                    half_size: Vec2::splat(lens.vertical_size),
                    near: lens.z_near,
                    far: lens.z_far,
                },
            });
        }
        let effects = [
            (node.cast::<ParticleSystem>().is_some(), "particle systems"),
            (node.cast::<Sprite>().is_some(), "sprites"),
            (node.cast::<Decal>().is_some(), "decals"),
        ];
        self.left_out.extend(effects.into_iter().filter(|(is, _)| *is && shows).map(|(_, kind)| kind));
        index
    }

    fn add_mesh(&mut self, mesh: &SceneMesh, node: &mut Node) {
        let mut bones: Vec<_> = mesh.surfaces().iter().flat_map(|surface| surface.bones()).copied().collect();
        bones.retain(|&bone| self.graph.is_valid_handle(bone));
        bones.sort();
        bones.dedup();
        let key: Vec<_> =
            mesh.surfaces().iter().map(|surface| (surface.data_ref().key(), surface.material().key())).collect();
        node.mesh = self.meshes.get(&key).copied().filter(|_| bones.is_empty());
        if node.mesh.is_some() {
            return;
        }
        let mut made = Mesh::default();
        made.name = mesh.name_owned();
        for surface in mesh.surfaces() {
            let joints: Vec<_> =
                surface.bones().iter().map(|bone| bones.binary_search(bone).unwrap_or(0) as u16).collect();
            if let Some(mut primitive) =
                geometry::of_surface(surface.data_ref(), if bones.is_empty() { &[] } else { &joints })
            {
                primitive.material = self.materials.index_of(surface.material());
                made.primitives.push(primitive);
            }
        }
        node.mesh = Some(self.model.meshes.len());
        self.meshes.insert(key, self.model.meshes.len());
        self.model.meshes.push(made);
        if !bones.is_empty() {
            node.skin = Some(self.skins.len());
            self.skins.push(bones);
        }
    }

    fn add_terrain(&mut self, terrain: &Terrain, node: &mut Node) {
        let material = terrain.layers().first().and_then(|layer| self.materials.index_of(&layer.material));
        self.left_out.extend((terrain.layers().len() > 1).then_some("terrain layers after the first"));
        let mut mesh = Mesh::default();
        mesh.name = terrain.name_owned();
        mesh.primitives = geometry::of_terrain(terrain);
        mesh.primitives.iter_mut().for_each(|primitive| primitive.material = material);
        node.mesh = Some(self.model.meshes.len());
        self.model.meshes.push(mesh);
    }
}
