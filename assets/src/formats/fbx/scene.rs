//! Nodes, and the meshes, skins, cameras and lights on them.

use std::collections::HashMap;
use std::f32::consts::PI;
use std::path::Path;

use glam::{Affine3A, Vec2};
use ufbx::{ElementType, Exporter, LightType, ProjectionMode};

use super::material::Materials;
use super::mesh::{self, morph_channels};
use super::{affine, node_index, quat, vec3};
use crate::error::Result;
use crate::formats::skinning::Influences;
use crate::limits::Budget;
use crate::{Camera, Light, LightKind, Model, Node, Skin, Transform};

pub(super) fn read_nodes(scene: &ufbx::Scene, path: &Path, budget: &Budget, model: &mut Model) -> Result<()> {
    let (mut materials, mut influences) = (Materials::new(path), Influences::default());
    let mut meshes = HashMap::new();
    let from_blender = matches!(scene.metadata.exporter, Exporter::BlenderBinary | Exporter::BlenderAscii);
    for source in scene.nodes.iter().filter(|node| !node.is_root) {
        let local = &source.local_transform;
        let mut node = Node {
            name: source.element.name.to_string(),
            parent: source.parent.as_deref().and_then(node_index),
            rest: Transform {
                translation: vec3(local.translation),
                rotation: quat(local.rotation),
                scale: vec3(local.scale),
            },
            camera: source.camera.as_deref().filter(|_| !is_viewport(source)).map(camera),
            light: source.light.as_deref().filter(|light| light.cast_light).map(|source| light(source, from_blender)),
            ..Node::default()
        };
        if let Some(geometry) = source.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0 && is_shown(source, model))
        {
            // Instances of a mesh may each have their own materials.
            let slots: Vec<_> = source.materials.iter().map(|material| material.element.typed_id).collect();
            let key = (geometry.element.typed_id, slots);
            if !meshes.contains_key(&key) {
                let mut material = |slot: usize, model: &mut Model| {
                    materials.index(source.materials.get(slot).map(|m| &**m), geometry, model)
                };
                let mesh = mesh::read(geometry, &mut material, &mut influences, budget, model);
                let mesh = mesh.map_err(|error| error.at(format!("the mesh of node {:?}", node.name)))?;
                model.meshes.push(mesh);
                meshes.insert(key.clone(), model.meshes.len() - 1);
            }
            node.mesh = Some(meshes[&key]);
            node.morph_weights = morph_channels(geometry).map(|channel| channel.weight as f32).collect();
            budget.spend(node.morph_weights.len(), 4)?;
            if let Some(deformer) = geometry.skin_deformers.first() {
                budget.spend(deformer.clusters.len(), 72)?;
                model.skins.push(skin(deformer, model.nodes.len(), mesh::has_loose_vertices(geometry)));
                node.skin = Some(model.skins.len() - 1);
            }
        }
        model.nodes.push(node);
    }
    if model.skins.is_empty() && !scene.bones.is_empty() {
        model.skins.push(bare_skeleton(scene));
    }
    influences.report(model);
    if !scene.nurbs_surfaces.is_empty() {
        model.warn("NURBS surfaces are ignored; convert them to polygons".into());
    }
    Ok(())
}

/// MotionBuilder saves its viewports as cameras.
pub(super) fn is_viewport(node: &ufbx::Node) -> bool {
    node.children.is_empty() && node.element.name.starts_with("Producer ")
}

/// False under a hidden node, and for all but the finest level of detail.
fn is_shown(mesh_node: &ufbx::Node, model: &mut Model) -> bool {
    for node in std::iter::successors(Some(mesh_node), |node| node.parent.as_deref()) {
        let levels = node.parent.as_deref().filter(|parent| parent.attrib_type == ElementType::LodGroup);
        if levels.is_some_and(|group| node_index(&group.children[0]) != node_index(node)) {
            return false;
        }
        // Riggers hide skeletons, and do not mean to hide the props on them.
        if !node.visible && node.bone.is_none() {
            model.warn(format!("node {:?} is hidden in the file, so its meshes are left out", node.element.name));
            return false;
        }
    }
    true
}

/// Vertices that no joint holds follow one more joint, the mesh's own node.
fn skin(deformer: &ufbx::SkinDeformer, own_node: usize, loose_vertices: bool) -> Skin {
    let clusters = deformer.clusters.iter().map(|cluster| match cluster.bone_node.as_deref().and_then(node_index) {
        Some(joint) => (joint, affine(&cluster.geometry_to_bone)),
        None => (own_node, Affine3A::IDENTITY),
    });
    let (joints, inverse_binds) = clusters.chain(loose_vertices.then_some((own_node, Affine3A::IDENTITY))).unzip();
    Skin { joints, inverse_binds }
}

/// A skin that no mesh uses, which tells the joints of a file with only a clip from its cameras and locators.
fn bare_skeleton(scene: &ufbx::Scene) -> Skin {
    let bones = scene.nodes.iter().filter(|node| node.bone.is_some());
    let bound = |bone: &ufbx::Node| Some((node_index(bone)?, affine(&ufbx::matrix_invert(&bone.node_to_world))));
    let (joints, inverse_binds) = bones.filter_map(|bone| bound(bone)).unzip();
    Skin { joints, inverse_binds }
}

fn camera(camera: &ufbx::Camera) -> Camera {
    let (near, far) = (camera.near_plane as f32, camera.far_plane as f32);
    if camera.projection_mode == ProjectionMode::Orthographic {
        let size = camera.orthographic_size;
        return Camera::Orthographic { half_size: Vec2::new(size.x as f32, size.y as f32) / 2.0, near, far };
    }
    let degrees = Some(camera.field_of_view_deg.y as f32).filter(|degrees| (0.01..179.9).contains(degrees));
    Camera::Perspective {
        vertical_fov: degrees.unwrap_or(40.0).to_radians(),
        aspect: Some(camera.aspect_ratio as f32).filter(|aspect| aspect.is_normal() && *aspect > 0.0),
        near: if near > 0.0 { near } else { 0.1 },
        far: (far > near).then_some(far),
    }
}

/// FBX intensities have no unit. Blender writes watts; elsewhere 1 makes a white surface a metre away read 1.
fn light(light: &ufbx::Light, from_blender: bool) -> Light {
    let half_angle = |degrees: f64| degrees.to_radians() as f32 / 2.0;
    let kind = match light.type_ {
        LightType::Directional => LightKind::Sun,
        LightType::Spot if light.outer_angle <= 0.0 => {
            LightKind::Spot { inner: half_angle(light.inner_angle), outer: half_angle(light.inner_angle) }
        }
        LightType::Spot => {
            LightKind::Spot { inner: half_angle(light.inner_angle), outer: half_angle(light.outer_angle) }
        }
        LightType::Area => LightKind::Spot { inner: 0.0, outer: PI / 2.0 },
        LightType::Point | LightType::Volume => LightKind::Point,
    };
    let unit = match (from_blender, light.type_) {
        (false, _) => PI,
        (true, LightType::Directional) => 1.0,
        (true, LightType::Area) => 1.0 / PI,
        (true, _) => 1.0 / (4.0 * PI),
    };
    Light::new(kind, vec3(light.color), light.intensity as f32 * unit)
}
