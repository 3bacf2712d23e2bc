//! Scenes saved by Fyrox, as models.

use std::path::Path;

use backlot_assets::{Error, LightKind, Model};
use backlot_tests::{resource_manager, shared};
use fyrox::core::algebra::{Matrix4, Vector2, Vector3};
use fyrox::core::color::Color;
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::Visitor;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::model::{Model as Prefab, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::spot::SpotLightBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox::scene::transform::TransformBuilder;
use glam::{Vec3, Vec4};

/// Fyrox's log would go around the test runner's capture.
fn load_model(file: &Path) -> Result<Model, Error> {
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    backlot_player::load_model(file)
}

fn saved(mut scene: Scene, file: &Path) -> &Path {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(file).unwrap();
    file
}

/// Two red unit cubes, one of them hidden, and a spot light that shines straight down.
fn yard() -> Scene {
    let mut scene = Scene::new();
    let mut red = Material::standard();
    red.set_property("diffuseColor", Color::RED);
    let cube = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity())));
    let cube = cube.with_material(MaterialResource::new_embedded(red)).build();
    for (name, x, visible) in [("crate", 3.0, true), ("ghost", -9.0, false)] {
        let place = TransformBuilder::new().with_local_position(Vector3::new(x, 0.5, 0.0)).build();
        let base = BaseBuilder::new().with_name(name).with_local_transform(place).with_visibility(visible);
        MeshBuilder::new(base).with_surfaces(vec![cube.clone()]).build(&mut scene.graph);
    }
    SpotLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new()))
        .with_hotspot_cone_angle(1.0)
        .build(&mut scene.graph);
    scene
}

#[test]
fn a_scenes_meshes_colours_and_lights_come_through_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let model = load_model(saved(yard(), &folder.path().join("yard.rgs"))).unwrap();
    let bounds = model.rest_bounds().unwrap();
    assert_eq!((bounds.min, bounds.max), (Vec3::new(2.5, 0.0, -0.5), Vec3::new(3.5, 1.0, 0.5)));
    assert!(model.node("crate").is_some());
    assert_eq!(model.materials[0].base_color, Vec4::new(1.0, 0.0, 0.0, 1.0));

    let (node, light) = model.nodes.iter().enumerate().find_map(|(index, node)| Some((index, node.light?))).unwrap();
    assert!(matches!(light.kind, LightKind::Spot { inner: 0.5, .. }));
    assert!(model.rest_world()[node].transform_vector3(Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_Y, 1e-6));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_terrain_becomes_a_mesh_of_its_heights() {
    let (folder, mut scene) = (tempfile::tempdir().unwrap(), Scene::new());
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_chunk_size(Vector2::new(8.0, 8.0))
        .with_height_map_size(Vector2::new(11, 11))
        .with_width_chunks(0..2)
        .with_length_chunks(0..1)
        .build(&mut scene.graph);
    scene.graph[terrain].for_each_height_map_pixel(|height, place| *height = place.x / 4.0);
    let model = load_model(saved(scene, &folder.path().join("hill.rgs"))).unwrap();

    let triangles = model.triangles(&model.rest_pose(), |_| true);
    let area: f32 = triangles.iter().map(|[a, b, c]| (*b - *a).cross(*c - *a).y / 2.0).sum();
    assert_eq!(area, 16.0 * 8.0, "it covers its chunks once, facing up");
    assert!(triangles.iter().flatten().all(|corner| (corner.y - corner.x / 4.0).abs() < 1e-5));
}

#[test]
fn a_scene_that_is_cut_short_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("yard.rgs");
    let whole = std::fs::read(saved(yard(), &file)).unwrap();
    for tenths in 1..10 {
        std::fs::write(&file, &whole[..whole.len() * tenths / 10]).unwrap();
        let message = load_model(&file).unwrap_err().to_string();
        assert!(message.contains("yard.rgs") && message.contains("cut short"), "{message}");
    }
}

#[test]
fn prefabs_are_loaded_unless_they_contain_each_other() {
    let (folder, resources) = (tempfile::tempdir().unwrap(), resource_manager());
    let [town, yard_file, shed] = ["town", "yard", "shed"].map(|name| folder.path().join(format!("{name}.rgs")));
    let holding = |file: &Path| {
        let (prefab, mut scene) = (block_on(resources.request::<Prefab>(file)).unwrap(), Scene::new());
        let metadata = format!("(resource_id: \"{}\")", prefab.resource_uuid());
        std::fs::write(file.with_extension("rgs.meta"), metadata).unwrap();
        prefab.instantiate(&mut scene);
        scene
    };
    saved(yard(), &shed);
    saved(holding(&shed), &yard_file);
    saved(holding(&yard_file), &town);
    assert!(load_model(&town).unwrap().node("crate").is_some());

    saved(holding(&yard_file), &shed);
    let message = load_model(&town).unwrap_err().to_string();
    assert!(message.contains("town.rgs") && message.ends_with("contain each other: shed.rgs, yard.rgs"), "{message}");
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_games_level_loads_with_its_prefabs_and_without_its_scripts() {
    let model = load_model(&shared("corpus/rgs/fishfolly/data/maps/drake.rgs")).unwrap();
    let placed = model.nodes.iter().filter(|node| node.mesh.is_some()).count();
    assert!(placed > 500 && model.meshes.len() < placed / 4, "{} meshes placed {placed} times", model.meshes.len());
    assert!(model.files.iter().any(|file| file.ends_with("Mechanics/Tower.fbx")), "reached through tower.rgs");
    assert!(
        model.warnings.iter().any(|warning| warning.contains("cannon_shot.ogg is missing")),
        "{:?}",
        model.warnings
    );
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_scene_from_before_fyrox_1_is_refused_as_such() {
    assert!(
        load_model(&shared("corpus/rgs/legacy_navmesh_scene.rgs"))
            .unwrap_err()
            .to_string()
            .contains("before Fyrox 1.0")
    );
}
