//! Models as Fyrox nodes.

mod geometry;
pub(crate) mod texture;

use std::collections::HashMap;

use backlot_assets::{Alpha, Material, Model, Node as ModelNode, Skin, Topology};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::material::MaterialResource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{BlendShape, Surface, SurfaceBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::transform::TransformBuilder;
use glam::{Affine3A, Mat4};

use self::geometry::{MORPH_LIMIT, Part};
use self::texture::Textures;
use crate::Lamp;
use crate::surface::{DUAL_QUATERNION_TAG, Features, material};

/// A model's meshes, materials and textures as Fyrox resources, which all its instances share. Making one needs no
/// graphics context and can be done on any thread.
pub struct Prefab {
    nodes: Vec<ModelNode>,
    skins: Vec<Skin>,
    meshes: Vec<PrefabMesh>,
    warnings: Vec<String>,
}

struct PrefabMesh {
    parts: Vec<(Part, MaterialResource)>,
    morph_names: Vec<String>,
}

/// A prefab's nodes in a graph. Removing `root` removes them all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    pub root: Handle<Node>,
    /// One for each of the model's nodes, with its name.
    pub nodes: Vec<Handle<Node>>,
}

impl Prefab {
    pub fn new(model: &Model) -> Self {
        let mut warnings = model.warnings.clone();
        let textures = Textures::decode(model, &mut warnings);
        let plain = Material::default();
        let mut materials = HashMap::new();
        let mut meshes = Vec::new();
        for mesh in &model.meshes {
            if mesh.morph_names.len() > MORPH_LIMIT {
                warnings.push(format!("only the first {MORPH_LIMIT} morphs of the mesh {} are drawn", mesh.name));
            }
            let mut parts = Vec::new();
            for primitive in &mesh.primitives {
                let source = primitive.material.map_or(&plain, |index| &model.materials[index]);
                let mut features = Features::default();
                features.insert(Features::TINTED, !primitive.colors.is_empty());
                features.insert(Features::LINES | Features::UNLIT, primitive.topology == Topology::Lines);
                features.insert(Features::POINTS | Features::UNLIT, primitive.topology == Topology::Points);
                let material = materials
                    .entry((primitive.material, features))
                    .or_insert_with(|| material::build(source, features, |map| textures.of(map), texture::swatch));
                let made = geometry::parts(primitive, source.alpha == Alpha::Blend);
                parts.extend(made.into_iter().map(|part| (part, material.clone())));
            }
            meshes
                .push(PrefabMesh { parts, morph_names: mesh.morph_names.iter().take(MORPH_LIMIT).cloned().collect() });
        }
        Self { nodes: model.nodes.clone(), skins: model.skins.clone(), meshes, warnings }
    }

    /// The model's own warnings, and what could not be drawn.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The model's nodes, in the order of [`Instance::nodes`].
    pub fn nodes(&self) -> &[ModelNode] {
        &self.nodes
    }

    /// Adds the model, at rest, under a new node called `name`.
    pub fn instantiate(&self, graph: &mut Graph, name: &str, parent: Handle<Node>) -> Instance {
        let root = add(graph, PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node(), parent);
        // A Fyrox node has one inverse bind matrix. It takes that of the first skin which uses it.
        let mut binds = vec![None; self.nodes.len()];
        for skin in self.skins.iter().rev() {
            skin.joints.iter().zip(&skin.inverse_binds).for_each(|(&joint, bind)| binds[joint] = Some(*bind));
        }
        let mut nodes: Vec<Handle<Node>> = Vec::with_capacity(self.nodes.len());
        for (node, bind) in self.nodes.iter().zip(&binds) {
            let handle = add(graph, self.node(node, *bind), node.parent.map_or(root, |parent| nodes[parent]));
            if let Some(light) = &node.light {
                let turned = TransformBuilder::new().with_local_rotation(Lamp::TURN.into()).build();
                add(graph, Lamp::node(light, BaseBuilder::new().with_local_transform(turned)), handle);
            }
            nodes.push(handle);
        }

        let mut bone = |(&joint, &bind): (&usize, &Affine3A)| match binds[joint] == Some(bind) {
            true => nodes[joint],
            false => add(graph, PivotBuilder::new(bound(BaseBuilder::new(), bind)).build_node(), nodes[joint]),
        };
        let skins: Vec<Vec<_>> = self
            .skins
            .iter()
            .map(|skin| skin.joints.iter().zip(&skin.inverse_binds).map(&mut bone).collect())
            .collect();
        for (node, &handle) in self.nodes.iter().zip(&nodes) {
            if let Some(mesh) = node.mesh {
                graph[handle]
                    .as_mesh_mut()
                    .set_surfaces(self.meshes[mesh].surfaces(node.skin.map(|skin| &skins[skin][..])));
            }
        }
        Instance { root, nodes }
    }

    fn node(&self, node: &ModelNode, bind: Option<Affine3A>) -> Node {
        let rest = TransformBuilder::new()
            .with_local_position(node.rest.translation.into())
            .with_local_rotation(node.rest.rotation.into())
            .with_local_scale(node.rest.scale.into());
        let base = bound(
            BaseBuilder::new().with_name(&node.name).with_local_transform(rest.build()),
            bind.unwrap_or_default(),
        );
        let Some(mesh) = node.mesh else { return PivotBuilder::new(base).build_node() };
        let morphs = self.meshes[mesh].morph_names.iter().zip(&node.morph_weights);
        // Fyrox's bounds do not follow a skin or a morph, so stock shading must not cull by them.
        MeshBuilder::new(base.with_frustum_culling(node.skin.is_none() && node.morph_weights.is_empty()))
            .with_blend_shapes(
                morphs.map(|(name, weight)| BlendShape { name: name.clone(), weight: weight * 100.0 }).collect(),
            )
            .build_node()
    }
}

impl PrefabMesh {
    fn surfaces(&self, bones: Option<&[Handle<Node>]>) -> Vec<Surface> {
        let surface = |(part, material): &(Part, MaterialResource)| {
            let bones = part.joints.iter().filter_map(|&joint| bones?.get(usize::from(joint)).copied()).collect();
            SurfaceBuilder::new(part.data.clone()).with_material(material.clone()).with_bones(bones).build()
        };
        self.parts.iter().map(surface).collect()
    }
}

impl Instance {
    /// Chooses dual quaternions, which keep a twisted limb's volume, over blended matrices. Stock shading ignores it.
    pub fn set_dual_quaternion(&self, graph: &mut Graph, wanted: bool) {
        for &node in &self.nodes {
            if let Ok(node) = graph.try_get_node_mut(node)
                && node.is_mesh()
            {
                node.set_tag(if wanted { DUAL_QUATERNION_TAG.into() } else { String::new() });
            }
        }
    }
}

fn bound(base: BaseBuilder, inverse_bind: Affine3A) -> BaseBuilder {
    base.with_inv_bind_pose_transform(Mat4::from(inverse_bind).into())
}

fn add(graph: &mut Graph, node: Node, parent: Handle<Node>) -> Handle<Node> {
    let handle = graph.add_node(node);
    graph.link_nodes(handle, parent);
    handle
}
