use backlot_authoring::Value;
use backlot_session::Panel;
use backlot_session::canvas::{Button, Motion};
use glam::Vec2;

use super::{SCENE, Studio, address};

#[test]
fn a_typed_number_changes_one_line_and_reaches_the_frame() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    studio.fill("Intensity", "2,5");
    assert_eq!(studio.text(), SCENE.replace("intensity = 10", "intensity = 2.5"));
    assert_eq!(studio.session.frame().lights[0].intensity, 2.5);
}

#[test]
fn what_cannot_be_taken_is_refused_and_stays_to_be_put_right() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    for (text, why) in [("bright", "not a number"), ("-1", "at least 0"), ("1e99", "at most"), ("nan", "not a number")]
    {
        studio.fill("Intensity", text);
        assert!(studio.notice().contains(why), "{}", studio.notice());
        assert_eq!(studio.view().field.unwrap().text, text);
        studio.keys("Escape");
    }
    assert_eq!((studio.text(), studio.session.undo_label()), (SCENE.into(), None));
}

#[test]
fn a_drag_is_one_step_and_escape_gives_it_up() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    let from = studio.field("Position");
    studio.press(Button::Left, from);
    studio.send(Motion::Move, from - Vec2::X * 900.0);
    assert_eq!(studio.session.frame().lights[0].position.z, -18.0, "the drag goes on outside the panel");
    studio.keys("Escape");
    studio.send(Motion::Release(Button::Left), from);
    assert_eq!((studio.text(), studio.session.undo_label()), (SCENE.into(), None));

    studio.press(Button::Left, from);
    (1..=5u8).for_each(|step| studio.send(Motion::Move, from - Vec2::X * 10.0 * f32::from(step)));
    studio.send(Motion::Release(Button::Left), from);
    assert_eq!(studio.get("lights.lamp.position"), Some(Value::list([0.0, 2.0, -1.0])));
    studio.keys("Ctrl+Z");
    assert_eq!(studio.text(), SCENE);
}

#[test]
fn the_key_button_animates_a_property_and_takes_the_key_away_again() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    studio.seek(1.0);
    studio.click_end("Intensity");
    studio.seek(3.0);
    studio.fill("Intensity", "20");
    studio.seek(2.0);
    assert_eq!(studio.session.frame().lights[0].intensity, 15.0);
    assert!(studio.shows("15"));
    for seconds in [3.0, 1.0] {
        studio.seek(seconds);
        studio.click_end("Intensity");
    }
    assert_eq!(studio.get("lights.lamp.intensity"), Some(10.0.into()));
}

#[test]
fn auto_key_keeps_what_the_value_was_at_the_start() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    studio.seek(4.0);
    studio.keys("Shift+S");
    studio.fill("Intensity", "30");
    for (seconds, intensity) in [(0.0, 10.0), (2.0, 20.0), (4.0, 30.0)] {
        studio.seek(seconds);
        assert_eq!(studio.session.frame().lights[0].intensity, intensity);
    }
}

#[test]
fn tab_goes_on_to_the_next_field_and_several_things_change_together() {
    let mut studio = Studio::new();
    studio.select(&["cameras.wide", "cameras.close"]);
    let at = studio.field("Position") - Vec2::X * 55.0;
    studio.click_at(at);
    studio.session.window_text("3");
    studio.keys("Tab");
    studio.enter("9");
    assert_eq!(studio.get("cameras.wide.position"), Some(Value::list([0.0, 3.0, 9.0])));
    assert_eq!(studio.get("cameras.close.position"), Some(Value::list([1.0, 3.0, 9.0])));
}

#[test]
fn names_are_picked_from_lists_and_an_alternative_displaces_its_rival() {
    let mut studio = Studio::new();
    studio.select(&["actors.fox.clips[0]"]);
    let at = studio.field("Clip");
    studio.click_at(at);
    studio.click("Wave");
    assert_eq!(studio.get("actors.fox.clips[0].clip"), Some("Wave".into()));

    studio.select(&["cameras.wide"]);
    studio.click_end("Rail");
    assert_eq!(studio.get("cameras.wide.position"), None);
    assert_eq!(studio.get("cameras.wide.rail.points[0]"), Some(Value::list([0.0, 1.0, 6.0])));
    studio.row_menu("Point 1", "Give more detail");
    assert_eq!(studio.get("cameras.wide.rail.points[1].position"), Some(Value::list([2.0, 1.0, 6.0])));
    studio.seek(4.0);
    studio.click("Set by Rail");
    studio.click("Give three numbers instead");
    assert_eq!(studio.get("cameras.wide.position"), Some(Value::list([1.0, 1.0, 6.0])), "where the rail had it");
    studio.row_menu("Aim", "Reset");
    assert_eq!((studio.get("cameras.wide.aim"), studio.get("cameras.wide.rail")), (None, None));
    studio.assert_sound();
}

#[test]
fn a_colour_follows_its_dialog_and_cancel_puts_it_back() {
    let mut studio = Studio::new();
    studio.pick("lamp");
    for answer in ["Cancel", "OK"] {
        let swatch = studio.in_row("Color", 205.0);
        studio.click_at(swatch);
        let track = studio.find("Saturation") + Vec2::X * 60.0;
        studio.drag(track, track + Vec2::X * 500.0);
        assert_eq!(studio.session.frame().lights[0].color, glam::Vec3::X);
        studio.click(answer);
        assert_eq!(studio.get("lights.lamp.color"), (answer == "OK").then(|| "#ff0000".into()));
    }
}

#[test]
fn a_problem_leads_to_its_place_and_a_renamed_joint_is_repaired_with_its_keys() {
    let keys = "[actors.fox.nodes.hed]\nrotation = [{ at = 0, value = [0, 0, 0] }, { at = 1, value = [9, 0, 0] }]\n";
    let mut studio = Studio::of(&format!("{}{keys}", SCENE.replace("fox/head", "fox/haed")));
    let before = studio.get("actors.fox.nodes.hed");
    studio.click("2 errors");
    let message = studio.session.problems()[0].message.clone();
    let row = studio.find_in(Panel::Problems, &message);
    studio.click_at(row);
    assert_eq!(studio.session.selection(), [address("cameras.wide.aim")]);
    studio.find_in(Panel::Inspector, "wide");
    while !studio.session.problems().is_empty() {
        let button = studio.view().texts().find(|(text, _)| text.starts_with("Use ")).unwrap().1;
        studio.click_at(button.center());
    }
    assert_eq!(
        (studio.get("actors.fox.nodes.head"), studio.get("cameras.wide.aim")),
        (before, Some("fox/head".into()))
    );
    assert!(studio.shows("No problems"));
}

#[test]
fn moving_a_crowd_keeps_whom_it_follows() {
    let crowd = "[extras.crowd]\nmodel = 'fox.glb'\nposition = [0, 0, 1]\nfollow = 'fox'\n";
    let mut studio = Studio::of(&format!("{SCENE}{crowd}"));
    studio.select(&["extras.crowd"]);
    studio.fill("Position", "2");
    assert_eq!(studio.text(), format!("{SCENE}{}", crowd.replace("1]", "2]")));
}

#[test]
fn a_repaired_anchor_keeps_its_edge_and_its_offset() {
    let more = "[[lines]]\nat = 1\nname = 'greet'\ntext = 'Hi.'\nlength = 1\n[[holds]]\nat = 'gret.end + 1s'\n";
    let mut studio = Studio::of(&format!("{SCENE}{more}"));
    studio.keys("Alt+7");
    studio.click("Use greet");
    assert_eq!(studio.get("holds[0].at"), Some("greet.end + 1s".into()));
}

#[test]
fn a_nested_cutscenes_mistake_is_not_repaired_in_the_outer_file() {
    let mut studio = Studio::of(&format!("{SCENE}[cutscenes.inner]\nfile = 'inner.cut.toml'\n"));
    let inner = "format = 1\nfps = 10\nduration = 1\nsounds = [{ at = 0, file = 'chime.ogg', bus = 'musci' }]\n";
    std::fs::write(studio.path("inner.cut.toml"), inner).unwrap();
    studio.session.files_changed(&[studio.path("inner.cut.toml")]);
    studio.keys("Alt+7");
    assert!(studio.shows("did you mean `music`") && !studio.shows("Use music"));
}

#[test]
fn a_value_for_the_game_is_removed_whatever_it_is_called() {
    let mut studio = Studio::of(&format!("{SCENE}[values]\nvalue = 0.5\n"));
    studio.select(&["values.value"]);
    studio.row_menu("value", "Remove");
    assert_eq!(studio.get("values"), None);
}

#[test]
fn a_long_list_of_names_is_searched() {
    let extras: String = (0..30).map(|index| format!("[actors.extra_{index}]\nmodel = 'flame.glb'\n")).collect();
    let mut studio = Studio::of(&format!("{SCENE}{extras}"));
    studio.select(&["cameras.wide"]);
    let at = studio.field("Aim");
    studio.click_at(at);
    studio.enter("xtra 27");
    assert_eq!(studio.get("cameras.wide.aim"), Some("extra_27".into()));
}

#[test]
fn removing_a_rails_point_keeps_each_pin_on_its_own_point() {
    let rail = "points = [[0, 1, 0], [1, 1, 0], [2, 1, 0], [3, 1, 0]]\npins = [{ at = 2, point = 2 }]";
    let mut studio = Studio::of(&format!("{SCENE}[cameras.dolly.rail]\n{rail}\n"));
    studio.select(&["cameras.dolly.rail"]);
    studio.row_menu("Point 1", "Remove");
    assert_eq!(studio.get("cameras.dolly.rail.points[1]"), Some(Value::list([2.0, 1.0, 0.0])));
    assert_eq!(studio.get("cameras.dolly.rail.pins[0].point"), Some(1.0.into()));
}

#[test]
fn an_unset_target_offers_names_and_becomes_the_point_where_that_one_is() {
    let mut studio = Studio::new();
    studio.select(&["cameras.close"]);
    studio.seek(3.0);
    let at = studio.field("Focus");
    studio.click_at(at);
    assert!(studio.shows("fox/head"));
    studio.enter("fox");
    assert_eq!(studio.get("cameras.close.focus"), Some("fox".into()));
    studio.row_menu("Focus", "Give three numbers");
    let x = studio.get("cameras.close.focus[0]").and_then(|x| x.as_number()).unwrap();
    assert!((x - 3.0).abs() < 0.1, "{x}");
}

#[test]
fn a_lists_items_have_the_same_numbers_in_the_inspector_and_on_the_timeline() {
    let mut studio = Studio::of(&format!("{SCENE}[[actors.fox.layers]]\nclips = [{{ at = 1, clip = 'Wave' }}]\n"));
    studio.select(&["actors.fox.layers[0]"]);
    studio.find_in(Panel::Inspector, "Layer 0");
    studio.find_in(Panel::Timeline, "Layer 0 · Clips");
}
