//! OBJ and MTL.

use backlot_assets::{Alpha, Map, Model, Topology};
use glam::{Vec2, Vec3, Vec4};

use crate::samples::{Folder, OBJ, assert_near, png};

fn read(text: &str) -> Model {
    Folder::new().load("shape.obj", text).unwrap()
}

#[test]
fn objects_become_nodes_with_their_faces_and_uvs() {
    let model = Folder::furnished().load("crate.obj", OBJ).unwrap();
    assert_eq!((model.report().nodes, model.report().triangles), (vec!["lid".into(), "side".into()], 4));
    let [lid, side] = [0, 1].map(|mesh| &model.meshes[mesh].primitives[0]);
    assert_eq!((lid.positions[2], lid.uvs[0][2]), (Vec3::new(2.0, 1.0, 1.5), Vec2::new(1.0, 0.75)));
    assert_eq!((side.positions[1], &side.normals[..]), (Vec3::new(0.0, 0.0, 1.5), &[Vec3::Z; 4][..]));
    assert_eq!((model.files.len(), model.warnings.len()), (3, 0));
}

#[test]
fn materials_convert_as_blender_converts_them() {
    let model = Folder::furnished().load("crate.obj", OBJ).unwrap();
    let [wood, glass] = &model.materials[..] else { panic!() };
    assert_eq!((wood.base_color, wood.roughness, wood.specular), (Vec4::ONE, 0.5, 1.0));
    // The file's (1, 1) goes to (2.5, 3.25); both with V turned over.
    assert_eq!(wood.base_color_map.unwrap().uv_transform.transform_point2(Vec2::X), Vec2::new(2.5, -2.25));
    assert_eq!((glass.base_color, glass.alpha), (Vec4::new(0.1, 0.2, 0.3, 0.25), Alpha::Blend));
    assert_eq!(glass.emissive, Vec3::new(0.0, 2.0, 0.0));
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_first_corner() {
    let comb = [(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    let vertices: String = comb.iter().map(|(x, z)| format!("v {x} 0 {z}\n")).collect();
    for first in 0..comb.len() {
        let face: String = (0..comb.len()).map(|step| format!(" {}", (first + step) % comb.len() + 1)).collect();
        let model = read(&format!("{vertices}f{face}"));
        let areas =
            model.triangles(&model.rest_pose(), |_| true).into_iter().map(|[a, b, c]| (b - a).cross(c - a).length());
        assert_eq!(areas.sum::<f32>() / 2.0, 11.0, "from corner {first}");
    }
}

#[test]
fn smoothing_groups_decide_where_an_edge_is_sharp() {
    let fold = |between: &str| read(&format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\n{between}\nf 1 3 4"));
    let half = 0.5f32.sqrt();
    assert_near(fold("").meshes[0].primitives[0].normals[0], [half, 0.0, half]);
    assert_near(fold("s 2").meshes[0].primitives[0].normals[0], [0.0, 0.0, 1.0]);
    assert_near(fold("s off").meshes[0].primitives[0].normals[3], [1.0, 0.0, 0.0]);
}

#[test]
fn groups_lines_continuations_and_vertex_colours_are_read() {
    let model = read("g wire\nl 1 2 \\\n 3\nv 0 0 0 1 0.5 0\nv 1 0 0\nv 1 1 0 # the last\n");
    let wire = &model.meshes[model.node("wire").unwrap()].primitives[0];
    assert_eq!((wire.topology, &wire.indices[..]), (Topology::Lines, &[0, 1, 1, 2][..]));
    assert_near(wire.colors[0].truncate(), [1.0, 0.21404, 0.0]);
}

#[test]
fn among_colours_up_to_255_a_one_is_nearly_black() {
    let model = read("v 0 0 0\nv 1 0 0 1 1 1\nv 0 1 0 255 0 0\nf 1 2 3\n");
    let colors = &model.meshes[0].primitives[0].colors;
    for (color, expected) in colors.iter().zip([[1.0; 3], [1.0 / 255.0 / 12.92; 3], [1.0, 0.0, 0.0]]) {
        assert_near(color.truncate(), expected);
    }
    assert_eq!(colors.len(), 3);
}

#[test]
fn a_missing_library_is_one_warning_and_grey() {
    let model = read(OBJ);
    assert!(matches!(&model.warnings[..], [warning] if warning.contains("crate.mtl")), "{:?}", model.warnings);
    assert_eq!(model.materials[0].base_color, Vec4::new(0.8, 0.8, 0.8, 1.0));
}

#[test]
fn separate_maps_are_packed_and_a_height_map_is_not_taken_for_normals() {
    let folder = Folder::furnished();
    folder.write("leaf mask.png", png(&[[0, 0, 0, 255], [255; 4]]));
    folder.write("rough.png", png(&[[70, 70, 70, 255]]));
    folder.write("normals.png", png(&[[128, 128, 255, 255]]));
    let wood = "newmtl wood\nmap_Kd wood.png\nmap_d leaf mask.png\nmap_Pr rough.png\nmap_Bump -bm 0.5 normals.png";
    folder.write("crate.mtl", format!("{wood}\nnewmtl glass\nbump rough.png"));
    let model = folder.load("crate.obj", OBJ).unwrap();
    let pixels = |map: Option<Map>| model.images[map.unwrap().image].decode().unwrap().rgba;
    let [wood, glass] = &model.materials[..] else { panic!() };
    assert_eq!((pixels(wood.base_color_map), wood.alpha), (vec![150, 100, 50, 0, 150, 100, 50, 255], Alpha::Mask(0.5)));
    assert_eq!((pixels(wood.metallic_roughness_map)[1], wood.roughness, wood.metallic), (70, 1.0, 0.0));
    assert_eq!((pixels(wood.normal_map)[2], wood.normal_scale, glass.normal_map), (255, 0.5, None));
    assert!(model.warnings[0].contains("rough.png is a height map"));
}

#[test]
fn a_number_in_any_spelling_has_the_value_that_rust_parses() {
    let spellings = ["-0.1", "7", "7.", ".5", "+2.5", "1e-3", "123456.789012", "0.30000001192092896", "00012.5000"];
    for (index, number) in spellings.iter().enumerate() {
        let gap = [" ", "\t", "  "][index % 3];
        let model = read(&format!("v {number}{gap}{number} {number} # note\nv 0 0 1\nv 0 1 0\nf 1 2 3\n"));
        assert_eq!(model.meshes[0].primitives[0].positions[0], Vec3::splat(number.parse().unwrap()), "{number}");
    }
}
