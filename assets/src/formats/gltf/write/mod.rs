//! Writes a model as GLB.

mod looks;

use bytemuck::{Pod, cast_slice};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::{Bounds, Clip, Error, Interpolation, Mesh, Model, Node, Primitive, Property, Skin, Topology, limits};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: Option<u32> = Some(34962);
const INDEX_BUFFER: Option<u32> = Some(34963);

/// Everything in the model as one GLB file. A model built by hand is [conformed](Model::conform) first, and fails as
/// that does.
pub fn write_glb(model: &Model) -> Result<Vec<u8>, Error> {
    let mut model = without_empty_parts(model.clone().conform()?)?;
    give_skins_one_root(&mut model);
    let mut data = Data::default();
    let mut root = json!({ "asset": { "version": "2.0", "generator": "Backlot" }, "scene": 0 });
    write_nodes(&model, &mut root);
    root["meshes"] = model.meshes.iter().map(|mesh| data.mesh(mesh)).collect();
    root["skins"] = model.skins.iter().map(|skin| data.skin(skin)).collect();
    root["animations"] =
        model.clips.iter().filter(|c| !c.channels.is_empty()).map(|clip| data.clip(clip, &model)).collect();
    looks::materials(&model, &mut root, |bytes| data.view(bytes, None))?;
    let Data { mut bytes, views, accessors } = data;
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    root["buffers"] = if bytes.is_empty() { Value::Null } else { json!([{ "byteLength": bytes.len() }]) };
    (root["bufferViews"], root["accessors"]) = (views.into(), accessors.into());
    prune(&mut root);
    let mut used = Vec::new();
    extensions_in(&root, &mut used);
    if !used.is_empty() {
        root["extensionsUsed"] = used.into();
    }
    glb(root.to_string().into_bytes(), bytes)
}

fn glb(mut text: Vec<u8>, bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
    text.resize(text.len().next_multiple_of(4), b' ');
    let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, chunk) in [(b"JSON", text), (b"BIN\0", bytes)].into_iter().filter(|(_, chunk)| !chunk.is_empty()) {
        file.extend((chunk.len() as u32).to_le_bytes());
        file.extend(kind);
        file.extend(chunk);
    }
    let length = file.len();
    limits::at_most(length, u32::MAX as usize, "bytes")?;
    file[8..12].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(file)
}

/// glTF has no mesh without a primitive, and no skin without a joint.
fn without_empty_parts(mut model: Model) -> Result<Model, Error> {
    let meshes = retain_renumbered(&mut model.meshes, |mesh| !mesh.primitives.is_empty());
    let skins = retain_renumbered(&mut model.skins, |skin| !skin.joints.is_empty());
    for node in &mut model.nodes {
        (node.mesh, node.skin) = (node.mesh.and_then(|mesh| meshes[mesh]), node.skin.and_then(|skin| skins[skin]));
    }
    // A mesh that has gone takes its morph weights and their keys with it.
    if meshes.contains(&None) { model.conform() } else { Ok(model) }
}

/// Returns each entry's new index.
fn retain_renumbered<T>(list: &mut Vec<T>, keep: impl Fn(&T) -> bool) -> Vec<Option<usize>> {
    let mut next = 0..;
    let indices = list.iter().map(|entry| if keep(entry) { next.next() } else { None }).collect();
    list.retain(keep);
    indices
}

/// glTF asks that a skin's joints have a common ancestor. The new one goes last, so that no index changes.
fn give_skins_one_root(model: &mut Model) {
    let root_of = |joint: &usize| std::iter::successors(Some(*joint), |&node| model.nodes[node].parent).last();
    if model.skins.iter().any(|skin| skin.joints.windows(2).any(|pair| root_of(&pair[0]) != root_of(&pair[1]))) {
        let root = model.nodes.len();
        model.nodes.iter_mut().for_each(|node| node.parent = node.parent.or(Some(root)));
        model.nodes.push(Node::default());
    }
}

/// glTF has no nulls and no empty lists.
fn prune(value: &mut Value) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(prune),
        Value::Object(fields) => fields.retain(|key, field| {
            prune(field);
            let empty_extensions = key == "extensions" && *field == json!({});
            !(field.is_null() || field.as_array().is_some_and(Vec::is_empty) || empty_extensions)
        }),
        _ => {}
    }
}

fn extensions_in(value: &Value, used: &mut Vec<String>) {
    for name in value["extensions"].as_object().into_iter().flat_map(|extensions| extensions.keys()) {
        if !used.contains(name) {
            used.push(name.clone());
        }
    }
    match value {
        Value::Array(entries) => entries.iter().for_each(|entry| extensions_in(entry, used)),
        Value::Object(fields) => fields.values().for_each(|field| extensions_in(field, used)),
        _ => {}
    }
}

fn write_nodes(model: &Model, root: &mut Value) {
    let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); model.nodes.len()]);
    for (index, node) in model.nodes.iter().enumerate() {
        node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
    }
    let (mut cameras, mut lights) = (Vec::new(), Vec::new());
    let nodes = model.nodes.iter().zip(children).map(|(node, children)| {
        let camera = node.camera.map(|camera| push(&mut cameras, looks::camera(&camera, &node.name)));
        let light = node.light.map(|light| push(&mut lights, looks::light(&light, &node.name)));
        let rest = node.rest;
        json!({
            "name": node.name, "children": children, "mesh": node.mesh, "skin": node.skin, "camera": camera,
            "translation": (rest.translation != Vec3::ZERO).then_some(rest.translation),
            "rotation": (rest.rotation != glam::Quat::IDENTITY).then_some(rest.rotation),
            "scale": (rest.scale != Vec3::ONE).then_some(rest.scale),
            "weights": node.morph_weights,
            "extensions": light.map(|light| json!({ "KHR_lights_punctual": { "light": light } })),
        })
    });
    root["nodes"] = nodes.collect();
    root["scenes"] = json!([{ "nodes": roots }]);
    root["cameras"] = cameras.into();
    if !lights.is_empty() {
        root["extensions"] = json!({ "KHR_lights_punctual": { "lights": lights } });
    }
}

fn push(list: &mut Vec<Value>, entry: Value) -> usize {
    list.push(entry);
    list.len() - 1
}

/// The binary chunk and what describes it.
#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let offset = self.bytes.len().next_multiple_of(4);
        self.bytes.resize(offset, 0);
        self.bytes.extend(bytes);
        push(&mut self.views, json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(), "target": target }))
    }

    /// `None` for no rows.
    fn accessor<T: Pod>(&mut self, rows: &[T], component: u32, shape: &str, target: Option<u32>) -> Option<usize> {
        let view = (!rows.is_empty()).then(|| self.view(cast_slice(rows), target))?;
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": rows.len() });
        Some(push(&mut self.accessors, accessor))
    }

    fn attribute<T: Pod>(&mut self, rows: &[T]) -> Option<usize> {
        self.accessor(rows, FLOAT, &format!("VEC{}", size_of::<T>() / 4), VERTEX_BUFFER)
    }

    fn positions(&mut self, positions: &[Vec3]) -> Option<usize> {
        let (index, bounds) = (self.attribute(positions)?, Bounds::around(positions.iter().copied())?);
        (self.accessors[index]["min"], self.accessors[index]["max"]) = (json!(bounds.min), json!(bounds.max));
        Some(index)
    }

    fn mesh(&mut self, mesh: &Mesh) -> Value {
        let primitives: Value = mesh.primitives.iter().map(|primitive| self.primitive(primitive)).collect();
        let extras = (!mesh.morph_names.is_empty()).then(|| json!({ "targetNames": mesh.morph_names }));
        json!({ "name": mesh.name, "primitives": primitives, "extras": extras })
    }

    fn primitive(&mut self, p: &Primitive) -> Value {
        let targets = p.morphs.iter().map(|morph| {
            // A target must hold something.
            let still = vec![Vec3::ZERO; if morph.positions.is_empty() { p.positions.len() } else { 0 }];
            json!({
                "POSITION": self.positions(if still.is_empty() { &morph.positions } else { &still }),
                "NORMAL": self.attribute(&morph.normals),
                "TANGENT": self.attribute(&morph.tangents),
            })
        });
        let targets: Value = targets.collect();
        let mode = match p.topology {
            Topology::Points => 0,
            Topology::Lines => 1,
            Topology::Triangles => 4,
        };
        json!({
            "mode": mode, "material": p.material, "targets": targets,
            "indices": self.accessor(&p.indices, UNSIGNED_INT, "SCALAR", INDEX_BUFFER),
            "attributes": {
                "POSITION": self.positions(&p.positions),
                "NORMAL": self.attribute(&p.normals),
                "TANGENT": self.attribute(&p.tangents),
                "TEXCOORD_0": self.attribute(&p.uvs[0]),
                "TEXCOORD_1": self.attribute(&p.uvs[1]),
                "COLOR_0": self.attribute(&p.colors),
                "JOINTS_0": self.accessor(&p.joints, UNSIGNED_SHORT, "VEC4", VERTEX_BUFFER),
                "WEIGHTS_0": self.attribute(&p.weights),
            },
        })
    }

    fn skin(&mut self, skin: &Skin) -> Value {
        let matrices: Vec<Mat4> = skin.inverse_binds.iter().map(|&bind| bind.into()).collect();
        json!({ "joints": skin.joints, "inverseBindMatrices": self.accessor(&matrices, FLOAT, "MAT4", None) })
    }

    fn clip(&mut self, clip: &Clip, model: &Model) -> Value {
        let mut samplers = Vec::new();
        let channels = clip.channels.iter().map(|channel| {
            let input = self.accessor(&channel.times, FLOAT, "SCALAR", None);
            if let Some(times) = input.map(|index| &mut self.accessors[index]) {
                (times["min"], times["max"]) = (json!([channel.times.first()]), json!([channel.times.last()]));
            }
            let values = &channel.values;
            let (path, output) = match channel.property {
                Property::Translation => ("translation", self.accessor(values.as_chunks::<3>().0, FLOAT, "VEC3", None)),
                Property::Rotation => ("rotation", self.accessor(values.as_chunks::<4>().0, FLOAT, "VEC4", None)),
                Property::Scale => ("scale", self.accessor(values.as_chunks::<3>().0, FLOAT, "VEC3", None)),
                Property::FieldOfView => ("pointer", self.accessor(values, FLOAT, "SCALAR", None)),
                Property::MorphWeights => ("weights", self.accessor(values, FLOAT, "SCALAR", None)),
            };
            let method = match channel.interpolation {
                Interpolation::Step => "STEP",
                Interpolation::Linear => "LINEAR",
                Interpolation::Cubic => "CUBICSPLINE",
            };
            let sampler = push(&mut samplers, json!({ "input": input, "output": output, "interpolation": method }));
            let target = if channel.property == Property::FieldOfView {
                let camera = model.nodes[..channel.node].iter().filter(|node| node.camera.is_some()).count();
                let pointer = format!("/cameras/{camera}/perspective/yfov");
                json!({ "path": path, "extensions": { "KHR_animation_pointer": { "pointer": pointer } } })
            } else {
                json!({ "node": channel.node, "path": path })
            };
            json!({ "sampler": sampler, "target": target })
        });
        let channels: Value = channels.collect();
        json!({ "name": clip.name, "channels": channels, "samplers": samplers })
    }
}
