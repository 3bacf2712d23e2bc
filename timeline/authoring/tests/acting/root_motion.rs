//! Travel that carries on from clip to clip.

use glam::Vec3;

use crate::stage::{MANNEQUIN, Stage, actor, assert_near, shared};

#[test]
fn travel_carries_on_across_loops_and_clips_along_the_actors_facing() {
    let play = actor(
        "machine",
        "root_motion = true\nrotation = [0, 90, 0]\nscale = 2\nclips = [{ clip = 'slide', length = 2.5 }, { at = 4, clip = 'slide' }]",
    );
    for (seconds, metres) in [(0.0, 0.0), (1.013, 2.026), (3.0, 5.0), (4.5, 6.0), (9.0, 7.0)] {
        assert_near(play.place("a", seconds), [0.0, 0.0, -metres], 2e-4);
        assert_near(play.place("a/base", seconds), [0.0, 0.0, -metres], 2e-4);
    }
}

#[test]
fn four_quarter_turns_close_a_square_as_one_loop_or_as_four_clips() {
    let four: String =
        (0..4).map(|turn| format!("{{ at = {}, clip = 'corner' }},", 0.003 + 1.0071 * f64::from(turn))).collect();
    for clips in ["{ clip = 'corner', length = 4 }", &four] {
        let source = actor("machine", &format!("root_motion = true\nclips = [{clips}]"));
        for play in [source.export(1e-4).0, source] {
            assert_near(play.place("a/base", 2.005), [2.0, 0.0, 0.0], 0.01);
            assert_near(play.place("a/base", 5.0), [0.0; 3], 3e-4);
            assert_near(play.facing("a/base", 5.0), Vec3::Z, 2e-4);
        }
    }
}

#[test]
fn the_frame_rate_does_not_change_the_path() {
    let stage = Stage::new();
    let body = "[actors.a]\nmodel = 'machine.glb'\nroot_motion = true\nclips = [{ clip = 'corner', length = 2.3 }]";
    let text = stage.document(3.0, body).text().replace("fps = 30", "fps = 23.976");
    let film = backlot_authoring::Document::parse(text, stage.folder().join("film.cut.toml")).unwrap();
    let film = crate::stage::Play(backlot_authoring::Compiler::default().compile(&film).cutscene.unwrap());
    assert_eq!(film.place("a/tip", 1.77), stage.play(3.0, body).place("a/tip", 1.77));
}

#[test]
fn a_crossfade_mixes_speeds_and_never_slides_back() {
    let play = actor(
        "machine",
        "root_motion = true\nclips = [{ clip = 'slide', length = 3 }, { at = 1, clip = 'zero', length = 5 }]",
    );
    // A smoothstep's area is half its span.
    assert_near(play.place("a", 4.0), [2.0, 0.0, 0.0], 2e-4);
    assert!((0..120).map(|frame| play.place("a/base", f64::from(frame) / 30.0).x).is_sorted());
}

#[test]
fn a_clip_ends_on_its_mark_by_stretching_the_way_or_by_moving_a_free_start() {
    let clips = "clips = [{ clip = 'slide', length = 4, mark = [5, 0, 1] }]";
    for (position, start, middle) in
        [("position = [0, 0, 0]", [0.0; 3], [2.5, 0.0, 0.5]), ("", [1.0, 0.0, 1.0], [3.0, 0.0, 1.0])]
    {
        let play = actor("machine", &format!("{position}\n{clips}"));
        for (seconds, place) in [(0.0, start), (2.0, middle), (4.0, [5.0, 0.0, 1.0]), (9.0, [5.0, 0.0, 1.0])] {
            assert_near(play.place("a", seconds), place, 2e-4);
        }
    }
    let play = actor("machine", "clips = [{ clip = 'slide', length = 4, mark = [5, 0, 1], facing = 90 }]");
    assert_near(play.place("a", 4.0) + play.facing("a", 4.0), [6.0, 0.0, 1.0], 3e-4);
}

#[test]
fn a_clip_is_played_in_place_or_turned() {
    assert_near(actor("machine", "clips = [{ clip = 'corner', in_place = true }]").place("a/tip", 0.6), Vec3::X, 1e-3);
    assert_near(
        actor("machine", "clips = [{ clip = 'slide', turn = 90 }]").place("a/tip", 0.5),
        [0.0, 0.0, -1.5],
        1e-5,
    );
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_stock_roll_plays_as_authored_and_its_second_loop_starts_where_the_first_ends() {
    let play = |keys: &str| {
        Stage::new().play(
            4.0,
            &format!("[actors.a]\nmodel = '{}'\nclips = [{{ clip = 'Roll_RM', to = 1.4, {keys} }}]", shared(MANNEQUIN)),
        )
    };
    let (authored, carried) = (play("speed = 1"), play("length = 2.8, root_motion = true"));
    let travel = authored.place("a/root", 2.0) - authored.place("a/root", 0.0);
    assert!(travel.length() > 2.0);
    for seconds in [0.2, 0.61, 1.1] {
        assert_near(carried.place("a/DEF-head", seconds), authored.place("a/DEF-head", seconds), 2e-3);
        assert_near(carried.place("a/DEF-head", seconds + 1.4), authored.place("a/DEF-head", seconds) + travel, 2e-3);
    }
}
