//! Small models whose pictures have closed forms.

use std::path::Path;

use backlot_assets::{Material, Mesh, Model, Node, Primitive, Skin, write_glb};
use glam::{Affine3A, Vec2, Vec3, Vec4};

/// A square in the XY plane that faces +Z, with an image's top left at its own.
pub fn card(centre: Vec3, side: f32) -> Primitive {
    let uvs = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
    let mut card = Primitive::default();
    card.positions = uvs.iter().map(|uv| centre + Vec3::new(uv.x - 0.5, 0.5 - uv.y, 0.0) * side).collect();
    (card.uvs[0], card.indices) = (uvs.into(), vec![0, 1, 2, 0, 2, 3]);
    card
}

/// A grid of points, `at` a place from (0, 0) to (1, 1). Its front is where the first axis turns left to the second.
pub fn sheet(across: u32, along: u32, at: impl Fn(Vec2) -> Vec3) -> Primitive {
    let mut sheet = Primitive::default();
    for (row, column) in (0..=along).flat_map(|row| (0..=across).map(move |column| (row, column))) {
        sheet.positions.push(at(Vec2::new(column as f32 / across as f32, row as f32 / along as f32)));
        if column < across && row < along {
            let first = row * (across + 1) + column;
            sheet.indices.extend([0, 1, across + 2, 0, across + 2, across + 1].map(|corner| first + corner));
        }
    }
    sheet
}

/// Of radius 1, around the origin.
pub fn sphere() -> Primitive {
    let mut sphere = sheet(64, 32, |place| {
        let (around, up) =
            (Vec2::from_angle(place.x * std::f32::consts::TAU), Vec2::from_angle(place.y * std::f32::consts::PI));
        Vec3::new(around.y * up.y, -up.x, around.x * up.y)
    });
    sphere.normals = sphere.positions.clone();
    sphere
}

/// Lambertian.
pub fn matte(albedo: Vec3) -> Material {
    let mut material = Material::default();
    material.base_color = albedo.extend(1.0);
    material
}

/// It shows this radiance whatever the light.
pub fn unlit(color: Vec3) -> Material {
    let mut material = matte(color);
    material.unlit = true;
    material
}

/// A node for each part, called `part0` and so on.
pub fn model(parts: impl IntoIterator<Item = (Primitive, Material)>) -> Model {
    let mut model = Model::default();
    for (index, (mut primitive, material)) in parts.into_iter().enumerate() {
        let (mut mesh, mut node) = (Mesh::default(), Node::default());
        mesh.morph_names = (0..primitive.morphs.len()).map(|morph| format!("morph{morph}")).collect();
        (node.name, node.named, node.mesh) = (format!("part{index}"), true, Some(index));
        node.morph_weights = vec![0.0; primitive.morphs.len()];
        primitive.material = Some(index);
        mesh.primitives.push(primitive);
        model.meshes.push(mesh);
        model.nodes.push(node);
        model.materials.push(material);
    }
    model
}

/// Skins the first part to joints at the origin, called `joint0` and so on. `share` gives a vertex's two joints, and
/// the second one's weight.
pub fn skinned(mut model: Model, joints: usize, share: impl Fn(Vec3) -> ([u16; 2], f32)) -> Model {
    let mut skin = Skin::default();
    for joint in 0..joints {
        let mut node = Node::default();
        (node.name, node.named) = (format!("joint{joint}"), true);
        skin.joints.push(model.nodes.len());
        skin.inverse_binds.push(Affine3A::IDENTITY);
        model.nodes.push(node);
    }
    let primitive = &mut model.meshes[0].primitives[0];
    for ([first, second], weight) in primitive.positions.iter().map(|&position| share(position)) {
        primitive.joints.push([first, second, 0, 0]);
        primitive.weights.push(Vec4::new(1.0 - weight, weight, 0.0, 0.0));
    }
    (model.nodes[0].skin, model.skins) = (Some(0), vec![skin]);
    model
}

pub fn save(model: Model, path: &Path) {
    std::fs::write(path, write_glb(&model.conform().unwrap()).unwrap()).unwrap();
}
