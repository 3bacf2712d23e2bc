//! Nodes, with their cameras, lights, skins and instances.

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3};
use gltf::json::extensions::scene::khr_lights_punctual as punctual;
use gltf::json::{self, Root};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::{each, follow, valid};
use crate::error::{Result, damaged, item, place, require};
use crate::{Camera, Light, LightKind, Model, Node, Skin, Transform, limits};

pub(super) fn read_nodes(root: &Root, model: &mut Model) -> Result<()> {
    limits::at_most(root.nodes.len(), limits::NODES, "nodes")?;
    let weights = root.nodes.iter().map(|node| morph_weights(node, root).len()).sum();
    limits::at_most(weights, limits::MORPHS_IN_A_MODEL, "uses of morphs")?;
    model.nodes = each(&root.nodes, "node", |node| &node.name, |node| read_node(node, root))?;
    for (parent, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            follow(&root.nodes, *child, "child node")
                .map_err(|e| e.at(place("node", parent, &model.nodes[parent].name)))?;
            let node = &mut model.nodes[child.value()];
            let other = *node.parent.get_or_insert(parent);
            let child = || place("node", child.value(), &node.name);
            require!(
                other == parent,
                "{} has two parents or is in a cycle: nodes {other} and {parent} list it",
                child()
            );
        }
    }
    empty_other_scenes(root, model)
}

/// Nodes outside the default scene stay, since skins and clips may use them, but show nothing.
fn empty_other_scenes(root: &Root, model: &mut Model) -> Result<()> {
    let index = root.scene.map_or(0, |scene| scene.value());
    if root.scenes.iter().all(|scene| scene.nodes.is_empty()) {
        return Ok(());
    }
    let mut shown = vec![false; root.nodes.len()];
    let mut waiting = item(&root.scenes, index, "scene")?.nodes.clone();
    while let Some(node) = waiting.pop() {
        let children = &follow(&root.nodes, node, "the scene's node")?.children;
        if !std::mem::replace(&mut shown[node.value()], true) {
            waiting.extend(children.iter().flatten());
        }
    }
    for (node, _) in model.nodes.iter_mut().zip(shown).filter(|(_, shown)| !shown) {
        (node.mesh, node.skin, node.camera, node.light) = (None, None, None, None);
    }
    if root.scenes.len() > 1 {
        let scene = place("scene", index, root.scenes[index].name.as_deref().unwrap_or_default());
        model.warn(format!("of its {} scenes only the default, {scene}, is shown", root.scenes.len()));
    }
    Ok(())
}

fn read_node(node: &json::Node, root: &Root) -> Result<Node> {
    let rest = match &node.matrix {
        Some(matrix) => Transform::from_affine(Affine3A::from_mat4(Mat4::from_cols_array(matrix))),
        None => Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    node.mesh.map(|mesh| follow(&root.meshes, mesh, "mesh")).transpose()?;
    let lights = root.extensions.as_ref().and_then(|e| e.khr_lights_punctual.as_ref()).map_or(&[][..], |e| &e.lights);
    let light = node.extensions.as_ref().and_then(|e| e.khr_lights_punctual.as_ref());
    Ok(Node {
        name: node.name.clone().unwrap_or_default(),
        rest,
        mesh: node.mesh.map(|mesh| mesh.value()),
        skin: node.skin.map(|skin| skin.value()),
        morph_weights: morph_weights(node, root).to_vec(),
        camera: node.camera.map(|camera| follow(&root.cameras, camera, "camera").and_then(read_camera)).transpose()?,
        light: light.map(|used| follow(lights, used.light, "light").and_then(read_light)).transpose()?,
        ..Node::default()
    })
}

/// The node's own, or else its mesh's.
fn morph_weights<'a>(node: &'a json::Node, root: &'a Root) -> &'a [f32] {
    let of_mesh = || root.meshes.get(node.mesh?.value())?.weights.as_deref();
    node.weights.as_deref().or_else(of_mesh).unwrap_or_default()
}

fn read_camera(camera: &json::Camera) -> Result<Camera> {
    match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => Ok(Camera::Perspective {
            // A field of view beyond a half turn was written in degrees.
            vertical_fov: if lens.yfov >= std::f32::consts::PI { lens.yfov.to_radians() } else { lens.yfov },
            aspect: lens.aspect_ratio.filter(|aspect| *aspect > 0.0),
            near: lens.znear,
            far: lens.zfar,
        }),
        (_, Some(lens)) => {
            Ok(Camera::Orthographic { half_size: Vec2::new(lens.xmag, lens.ymag), near: lens.znear, far: lens.zfar })
        }
        _ => Err(damaged!("its camera is neither perspective nor orthographic")),
    }
}

fn read_light(light: &punctual::Light) -> Result<Light> {
    let kind = match (valid(&light.type_, "light's type")?, &light.spot) {
        (punctual::Type::Directional, _) => LightKind::Sun,
        (punctual::Type::Point, _) => LightKind::Point,
        (punctual::Type::Spot, None) => LightKind::Spot { inner: 0.0, outer: std::f32::consts::FRAC_PI_4 },
        (punctual::Type::Spot, Some(cone)) => {
            LightKind::Spot { inner: cone.inner_cone_angle, outer: cone.outer_cone_angle }
        }
    };
    Ok(Light { kind, color: light.color.into(), intensity: light.intensity, range: light.range })
}

pub(super) fn read_skin(skin: &json::Skin, buffers: &Buffers) -> Result<Skin> {
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => Accessor::open(buffers, accessor.value())?.floats::<16>(None)?,
        None => Vec::new(),
    };
    Ok(Skin {
        joints: skin.joints.iter().map(|joint| joint.value()).collect(),
        inverse_binds: matrices.iter().map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix))).collect(),
    })
}

/// Turns each instance of EXT_mesh_gpu_instancing into a child that shares the mesh.
pub(super) fn place_instances(buffers: &Buffers, model: &mut Model) -> Result<()> {
    for (index, node) in buffers.root.nodes.iter().enumerate() {
        if let Some(instancing) = node.extensions.as_ref().and_then(|e| e.others.get("EXT_mesh_gpu_instancing")) {
            let at = place("node", index, &model.nodes[index].name);
            let places = instances(&instancing["attributes"], buffers, model.nodes.len()).map_err(|e| e.at(at))?;
            let owner = &mut model.nodes[index];
            let (mesh, weights) = (owner.mesh.take(), std::mem::take(&mut owner.morph_weights));
            buffers.budget.spend(places.len(), weights.len() * 4)?;
            let instance =
                |rest| Node { parent: Some(index), rest, mesh, morph_weights: weights.clone(), ..Node::default() };
            model.nodes.extend(places.into_iter().map(instance));
        }
    }
    Ok(())
}

fn instances(attributes: &serde_json::Value, buffers: &Buffers, nodes: usize) -> Result<Vec<Transform>> {
    let open = |name: &str| attributes[name].as_u64().map(|index| Accessor::open(buffers, index as usize)).transpose();
    let accessors = [open("TRANSLATION")?, open("ROTATION")?, open("SCALE")?];
    let count = accessors.iter().flatten().map(|accessor| accessor.count).max().unwrap_or(0);
    limits::at_most(nodes.saturating_add(count), limits::NODES, "nodes")?;
    let mut places = vec![Transform::default(); count];
    let [translations, rotations, scales] = accessors;
    if let Some(accessor) = translations {
        places.iter_mut().zip(accessor.floats::<3>(None)?).for_each(|(place, v)| place.translation = v.into());
    }
    if let Some(accessor) = rotations {
        places.iter_mut().zip(accessor.floats::<4>(None)?).for_each(|(place, v)| place.rotation = Quat::from_array(v));
    }
    if let Some(accessor) = scales {
        places.iter_mut().zip(accessor.floats::<3>(None)?).for_each(|(place, v)| place.scale = v.into());
    }
    Ok(places)
}
