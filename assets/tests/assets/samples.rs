//! Small models to read, and the means to make more.

use std::fs;
use std::path::PathBuf;

use backlot_assets::{Error, Image, Model, Pixels, load};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BVH: &str = include_str!("../samples/arm.bvh");
pub const OBJ: &str = include_str!("../samples/crate.obj");
pub const MTL: &str = include_str!("../samples/crate.mtl");
pub const FBX: &str = include_str!("../samples/sign.fbx");

pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const FLOAT: u32 = 5126;

/// A temporary folder of files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the library and texture that the OBJ and FBX samples name.
    pub fn furnished() -> Self {
        let folder = Self::new();
        folder.write("crate.mtl", MTL);
        folder.write("textures/wood.png", png(&[[150, 100, 50, 255]]));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, Error> {
        load(&self.write(name, bytes))
    }
}

/// One row of pixels.
pub fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let pixels = Pixels { width: pixels.len() as u32, height: 1, rgba: pixels.concat() };
    Image::from_pixels("", &pixels).unwrap().encoded.to_vec()
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

#[track_caller]
pub fn assert_near(found: impl Into<Vec3>, expected: [f32; 3]) {
    let found = found.into();
    assert!(found.abs_diff_eq(expected.into(), 1e-5), "{found} is not {expected:?}");
}

/// A glTF being put together.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub data: Vec<u8>,
}

impl Gltf {
    /// One node with a unit square in the XY plane, facing +Z. Accessor 0 has its positions and 1 its indices.
    pub fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "bufferViews": [], "accessors": [],
            "scenes": [{ "nodes": [0] }], "nodes": [{ "name": "square", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        });
        let mut gltf = Self { json, data: Vec::new() };
        gltf.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
        gltf.accessor(&[[0u16], [1], [2], [0], [2], [3]], UNSIGNED_SHORT);
        gltf
    }

    /// The square with a skin, a morph, a clip, a texture, a camera and a light.
    pub fn furnished() -> Self {
        let mut g = Self::square();
        g.primitive()["attributes"]["TEXCOORD_0"] = g.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
        g.primitive()["attributes"]["JOINTS_0"] = g.accessor(&[[0u8, 1, 0, 0]; 4], UNSIGNED_BYTE);
        g.primitive()["attributes"]["WEIGHTS_0"] = g.floats(&[[0.75, 0.25, 0.0, 0.0]; 4]);
        g.primitive()["targets"] = json!([{ "POSITION": g.floats(&[[0.0, 0.0, 1.0]; 4]) }]);
        g.primitive()["material"] = 0.into();
        g.json["meshes"][0]["extras"] = json!({ "targetNames": ["forward"] });
        g.json["scenes"][0]["nodes"] = json!([0, 1]);
        g.json["nodes"] = json!([
            { "name": "square", "mesh": 0, "skin": 0 },
            { "name": "hip", "children": [2, 3] },
            { "name": "knee", "translation": [0, 2, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
            { "name": "eye", "camera": 0, "rotation": [0, 0.6, 0, 0.8] },
        ]);
        g.json["skins"] = json!([{ "joints": [1, 2] }]);
        g.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } }]);
        let light = json!({ "type": "spot", "intensity": 40, "spot": { "outerConeAngle": 0.5 } });
        g.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [light] } });
        let texture =
            json!({ "index": 0, "extensions": { "KHR_texture_transform": { "rotation": 0.5, "scale": [2, 3] } } });
        g.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": texture } }]);
        g.json["textures"] = json!([{ "source": 0 }]);
        g.json["images"] = json!([{ "bufferView": g.view(&png(&[[1, 2, 3, 255]])), "mimeType": "image/png" }]);
        let times = g.floats(&[[0.0], [1.0]]);
        let outputs = [g.floats(&[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.6, 0.8]]), g.floats(&[[0.25], [1.0]])];
        let zoom = json!({ "KHR_animation_pointer": { "pointer": "/cameras/0/perspective/yfov" } });
        g.json["animations"] = json!([{
            "name": "lean",
            "samplers": outputs.map(|output| json!({ "input": times, "output": output })),
            "channels": [
                { "sampler": 0, "target": { "node": 1, "path": "rotation" } },
                { "sampler": 1, "target": { "node": 0, "path": "weights" } },
                { "sampler": 1, "target": { "path": "pointer", "extensions": zoom } },
            ],
        }]);
        g
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, entry: Value) -> Value {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        (list.len() - 1).into()
    }

    pub fn view(&mut self, bytes: &[u8]) -> Value {
        let offset = self.data.len();
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }))
    }

    pub fn accessor<T: Pod, const N: usize>(&mut self, rows: &[[T; N]], component: u32) -> Value {
        let view = self.view(cast_slice(rows.as_flattened()));
        let shape = if N == 1 { "SCALAR".into() } else { format!("VEC{N}") };
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": shape, "count": rows.len() }),
        )
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> Value {
        self.accessor(rows, FLOAT)
    }

    /// The accessor that was added last.
    pub fn last(&mut self) -> &mut Value {
        self.json["accessors"].as_array_mut().unwrap().last_mut().unwrap()
    }

    pub fn text_with_buffer(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": uri, "byteLength": self.data.len() }]);
        serde_json::to_string_pretty(&json).unwrap()
    }

    pub fn text(&self) -> String {
        self.text_with_buffer(&data_uri(&self.data))
    }

    pub fn load(&self) -> Result<Model, Error> {
        Folder::new().load("model.gltf", self.text())
    }
}
