use std::path::{Path, PathBuf};

use backlot_assets::{Model, RayScene, write_glb};
use backlot_authoring::{Compiler, Document, starter};
use backlot_timeline::{Cutscene, LightKind, RoleKind, Sky};
use glam::Vec3;

use crate::stage::{Stage, boxed, clean, figure, frame_at, room};

/// Writes a new file in a folder of its own, and checks that each actor is on a floor, in view and lit.
pub fn start(sets: &[PathBuf], actors: &[PathBuf]) -> Cutscene {
    let (stage, mut compiler) = (Stage::new(), Compiler::default());
    let actors: Vec<_> =
        actors.iter().enumerate().map(|(index, path)| (format!("actor {index}"), path.clone())).collect();
    let text = starter(&mut compiler, &stage.path("new/scene.cut.toml"), sets, &actors).unwrap();
    let cutscene = clean(compiler.compile(&Document::open(stage.write("new/scene.cut.toml", &text)).unwrap()));
    assert!(cutscene.roles().iter().all(|role| Path::new(role.model()).is_relative()));
    let models: Vec<_> = sets.iter().map(|set| compiler.model(set).unwrap()).collect();
    let scenery = RayScene::new(models.iter().flat_map(|set| set.triangles(&set.rest_pose(), |_| true)));
    let is_clear = |from: Vec3, to: Vec3| !scenery.blocked(from, to - from, from.distance(to));

    for frame in [0.0, 6.0].map(|seconds| frame_at(&cutscene, seconds)) {
        let (camera, lens) = (frame.camera, frame.camera.lens);
        assert_ne!(frame.sky, Sky::None);
        for (role, placed) in
            cutscene.roles().iter().zip(&frame.roles).filter(|(role, _)| role.kind() == RoleKind::Actor)
        {
            let spine = [role.bounds()[0].y, role.middle().y, role.bounds()[1].y];
            let [foot, middle, top] = spine.map(|y| placed.transform.transform_point(role.middle().with_y(y)));
            let [low, high] = [foot, top].map(|point| {
                let seen = camera.rotation.inverse() * (point - camera.position);
                assert!((lens.near..lens.far).contains(&-seen.z), "{text}");
                seen.truncate() / (-seen.z * lens.half_width()) * glam::vec2(1.0, 16.0 / 9.0)
            });
            assert!(
                low.abs().max(high.abs()).max_element() < 1.0 && high.y - low.y > 0.3,
                "{low} to {high} in\n{text}"
            );
            assert!(is_clear(camera.position, middle) && is_clear(camera.position, top), "{text}");
            let lit = cutscene.lights().iter().zip(&frame.lights).any(|(light, lit)| match light.kind {
                LightKind::Sun => !scenery.blocked(middle, lit.rotation * Vec3::Z, f32::MAX),
                _ => is_clear(middle, lit.position) && lit.intensity / lit.position.distance_squared(middle) > 1.0,
            });
            assert!(lit, "{text}");
        }
    }
    cutscene
}

fn saved(stage: &Stage, name: &str, model: &Model) -> PathBuf {
    stage.write(name, write_glb(model).unwrap())
}

#[test]
fn with_no_models_there_is_a_sky_and_a_sun() {
    assert_eq!(start(&[], &[]).lights().len(), 1);
}

#[test]
fn actors_of_any_size_are_framed_and_idle() {
    let stage = Stage::new();
    let figures = [0.001, 1.0, 100.0, 5000.0].map(|units| saved(&stage, &format!("{units}.glb"), &figure(units)));
    for path in &figures {
        let cutscene = start(&[], std::slice::from_ref(path));
        assert_eq!(cutscene.roles()[0].clips().collect::<Vec<_>>(), ["Idle"]);
    }
    start(&[], &figures[..3]);
}

#[test]
fn indoors_the_actors_stand_on_the_floor_clear_of_the_furniture_and_have_a_lamp() {
    let stage = Stage::new();
    let (min, max) = (Vec3::new(40.0, -7.0, -25.0), Vec3::new(48.0, -4.2, -18.0));
    let pillar = boxed("pillar", Vec3::new(43.0, -7.0, -22.5), Vec3::new(45.0, -4.2, -20.5), false);
    let shell = boxed("shell", min - 0.2, max + 0.2, false);
    let sets = [("a/room.glb", room(min, max)), ("b/room.glb", pillar), ("shell.glb", shell)]
        .map(|(name, model)| saved(&stage, name, &model));
    let cutscene = start(&sets, &[stage.path("art/Figure.glb"), saved(&stage, "cm.glb", &figure(100.0))]);
    let frame = frame_at(&cutscene, 0.0);
    for place in [frame.roles[3].transform.translation, frame.roles[4].transform.translation] {
        assert!(place.y == -7.0 && place.cmpge(min).all() && place.cmple(max).all(), "{place}");
        assert!((place.x - 44.0).abs().max((place.z + 21.5).abs()) > 1.2, "{place} is in the pillar");
    }
    assert_eq!(cutscene.lights()[1].kind, LightKind::Point);
}

#[test]
fn a_set_alone_is_seen_from_inside_if_it_is_a_room_and_from_outside_if_not() {
    let stage = Stage::new();
    let camera = |set| frame_at(&start(&[set], &[]), 0.0).camera.position;
    assert!((camera(stage.path("art/room.glb")) - Vec3::Y * 1.5).abs().cmplt(Vec3::new(4.0, 1.5, 5.0)).all());
    assert!(
        camera(saved(&stage, "block.glb", &boxed("block", Vec3::splat(-5.0), Vec3::splat(5.0), false))).length() > 20.0
    );
}

#[test]
fn an_actor_stands_beside_a_set_that_is_too_small_to_stand_on() {
    let stage = Stage::new();
    let cup = saved(&stage, "cup.glb", &boxed("cup", Vec3::ZERO, Vec3::splat(0.1), false));
    assert_eq!(frame_at(&start(&[cup], &[stage.path("art/Figure.glb")]), 0.0).roles[1].transform.translation.y, 0.0);
}

#[test]
fn wrong_names_and_files_are_refused() {
    let stage = Stage::new();
    let refusal = |actors: &[(&str, &str)]| {
        let actors: Vec<_> = actors.iter().map(|(name, file)| (name.to_string(), stage.path(file))).collect();
        starter(&mut Compiler::default(), &stage.path("new.cut.toml"), &[], &actors).unwrap_err().to_string()
    };
    assert!(refusal(&[("a", "art/Figur.glb")]).ends_with("art/Figure.glb`?)"));
    assert!(refusal(&[("a/b", "art/Figure.glb")]).contains("cannot be a name"));
    assert!(refusal(&[("a", "art/Figure.glb"), ("a", "art/room.glb")]).contains("two actors"));
}
