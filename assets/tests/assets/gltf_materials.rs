//! glTF's materials and textures.

use std::io::Cursor;

use backlot_assets::{Alpha, Image, Material, Model, Pixels, Wrap};
use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use crate::samples::{Folder, Gltf, data_uri, png};

/// The square with this material, and one texture whose image is at `uri`.
fn painted(material: Value, uri: &str) -> Gltf {
    let mut gltf = Gltf::square();
    gltf.primitive()["material"] = 0.into();
    gltf.json["materials"] = json!([material]);
    gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    gltf.json["samplers"] = json!([{ "wrapS": 33071, "wrapT": 33648, "magFilter": 9728 }]);
    gltf.json["images"] = json!([{ "uri": uri }]);
    gltf
}

fn material(json: Value) -> Material {
    painted(json, &data_uri(&png(&[[9; 4]]))).load().unwrap().materials.remove(0)
}

fn textured() -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "normalTexture": { "index": 0 } })
}

fn base_pixels(model: &Model) -> Pixels {
    model.images[model.materials[0].base_color_map.unwrap().image].decode().unwrap()
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(40, 24, [200, 100, 50].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn an_empty_material_is_gltfs_metal_and_none_is_matte_grey() {
    let empty = material(json!({}));
    assert_eq!((empty.metallic, empty.roughness, empty.specular, empty.alpha), (1.0, 1.0, 1.0, Alpha::Opaque));
    assert_eq!(Gltf::square().load().unwrap().meshes[0].primitives[0].material, None);
    assert_eq!((Material::default().base_color.x, Material::default().metallic), (0.8, 0.0));
}

#[test]
fn alpha_modes_sides_and_extensions_are_read() {
    assert_eq!(material(json!({ "alphaMode": "MASK" })).alpha, Alpha::Mask(0.5));
    let found = material(json!({
        "alphaMode": "BLEND", "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "extensions": {
            "KHR_materials_emissive_strength": { "emissiveStrength": 8 },
            "KHR_materials_specular": { "specularFactor": 0.5, "specularColorFactor": [1, 0.5, 0] },
            "KHR_materials_ior": { "ior": 3 },
            "KHR_materials_unlit": {},
        },
    }));
    assert_eq!((found.alpha, found.double_sided, found.unlit, found.specular), (Alpha::Blend, true, true, 0.5));
    assert_eq!(found.emissive, Vec3::new(8.0, 4.0, 0.0));
    // An index of 3 reflects a quarter.
    assert!((found.specular_color * 0.04).abs_diff_eq(Vec3::new(0.25, 0.125, 0.0), 1e-6));
}

#[test]
fn a_texture_keeps_its_sampler_set_and_transform() {
    let transform =
        json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25], "texCoord": 1 });
    let info = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    let map = material(json!({ "normalTexture": info })).normal_map.unwrap();
    assert_eq!((map.wrap, map.nearest, map.uv_set), ([Wrap::Clamp, Wrap::Mirror], true, 1));
    // A quarter turn counter-clockwise takes U to up, which is -V.
    assert!(map.uv_transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::new(0.25, 0.5), 1e-6));
}

#[test]
fn transmission_blends_and_unknown_extensions_warn() {
    let mut gltf = painted(json!({ "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } }), "");
    gltf.json["extensionsUsed"] = json!(["KHR_materials_transmission", "ACME_glitter"]);
    let model = gltf.load().unwrap();
    assert!(model.materials[0].alpha == Alpha::Blend && model.materials[0].base_color.w < 0.5);
    assert!(model.warnings[0].contains("ACME_glitter is ignored") && model.warnings[1].contains("blending"));
}

#[test]
fn a_webp_texture_needs_no_fallback() {
    let mut gltf = painted(textured(), &data_uri(&encoded(ImageFormat::WebP)));
    gltf.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    gltf.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_eq!(base_pixels(&gltf.load().unwrap()).rgba[..4], [200, 100, 50, 255]);
}

#[test]
fn every_image_format_is_known_by_its_content() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, Tiff, WebP};
    for format in [Png, Jpeg, WebP, Tga, Bmp, Tiff, Gif] {
        let image = Image::new("misnamed.png", encoded(format));
        assert_eq!(image.size().unwrap(), [40, 24], "{format:?}");
        assert!(image.decode().unwrap().rgba[0].abs_diff(200) < 3, "{format:?}");
    }
}

#[test]
fn a_missing_or_damaged_texture_is_a_warning_and_a_placeholder() {
    let cut = |format| encoded(format).split_last_chunk::<6>().unwrap().0.to_vec();
    let mut flipped = encoded(ImageFormat::Png);
    flipped[50] ^= 1;
    let lfs = b"version https://git-lfs.github.com/spec/v1\n".to_vec();
    for (bytes, cause) in [
        (None, "no such file"),
        (Some(Vec::new()), "empty"),
        (Some(lfs), "Git LFS"),
        (Some(flipped), "damaged"),
        (Some(cut(ImageFormat::Png)), "cut short"),
        (Some(cut(ImageFormat::Jpeg)), "cut short"),
        (Some(cut(ImageFormat::WebP)), "cut short"),
        (Some(cut(ImageFormat::Bmp)), "cut short"),
        (Some(b"DDS |".to_vec()), "DDS"),
        (Some(png(&vec![[0; 4]; 16_385])), "limit"),
    ] {
        let folder = Folder::new();
        let path = bytes.map_or(folder.path("skin.png"), |bytes| folder.write("skin.png", bytes));
        let model = folder.load("model.gltf", painted(textured(), "skin.png").text()).unwrap();
        let [warning] = &model.warnings[..] else { panic!("{cause}: {:?}", model.warnings) };
        assert!(warning.contains("skin.png") && warning.contains(cause), "{warning}");
        assert_eq!((base_pixels(&model), model.materials[0].normal_map), (Pixels::placeholder(), None));
        assert!(model.files.contains(&path) || model.missing_files.contains(&path));
    }
}

#[test]
fn the_warning_says_what_became_of_a_missing_texture() {
    let warning = |material| painted(material, "skin.png").load().unwrap().warnings.remove(0);
    assert!(warning(textured()).ends_with("a placeholder is used"));
    assert!(warning(json!({ "normalTexture": { "index": 0 } })).ends_with("it is left out"));
}
