use backlot_authoring::Value;

use super::{SCENE, Studio};

#[test]
fn a_shaders_parameters_are_rows_that_take_keys_and_follow_its_file() {
    let mut studio = Studio::of(&format!("{SCENE}\n[effects.tint]\nshader = \"tint.glsl\"\n"));
    let save = |studio: &mut Studio, declarations: &str| {
        let file = studio.path("tint.glsl");
        std::fs::write(&file, format!("{declarations}\nvec3 effect(vec2 uv) {{ return scene(uv); }}")).unwrap();
        studio.session.files_changed(&[file]);
    };
    save(&mut studio, "uniform float warmth = 0.3; // [0, 2] How warm.");
    studio.select(&["effects.tint"]);
    studio.click_end("Warmth");
    studio.seek(2.0);
    studio.fill("Warmth", "1.3");
    studio.seek(1.0);
    studio.assert_sound();
    assert_eq!(studio.get("effects.tint.parameters.warmth[0].value"), Some(0.3.into()));
    assert!((studio.session.frame().treatment.effects[0].values[0].x - 0.8).abs() < 1e-5);

    assert!(!studio.shows("Umber"));
    save(&mut studio, "uniform float warmth = 0.3;\nuniform vec3 umber = vec3(1.0); // [color]");
    assert!(studio.shows("Umber"));
}

#[test]
fn a_drivers_complaint_is_a_problem_until_the_shader_goes() {
    let mut studio = Studio::of(&format!("{SCENE}\n[effects.hole]\nshader = \"black_hole\"\n"));
    let shader = studio.session.cutscene().unwrap().shaders().remove(0);
    studio.session.set_shader_faults(vec![(shader, "line 3: no".into())]);
    let problem = &studio.session.problems()[0];
    assert_eq!((&*problem.message, &*problem.address.to_string()), ("line 3: no", "effects.hole.shader"));
    studio.session.set(&super::address("effects.hole.shader"), "color_fringe").unwrap();
    studio.assert_sound();
}

#[test]
fn the_add_menu_makes_titles_and_dissolves() {
    let mut studio = Studio::new();
    studio.seek(4.5);
    studio.session.run("add.title");
    studio.enter("The End");
    studio.session.run("add.dissolve");
    studio.seek(5.5);
    studio.assert_sound();
    assert_eq!(studio.get("shots[1].transition"), Some(Value::from("dissolve")));
    let treatment = &studio.session.frame().treatment;
    assert_eq!((&*treatment.titles[0].card.text, treatment.transition.as_ref().unwrap().share), ("The End", 0.5));
}
