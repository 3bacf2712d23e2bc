//! Exports keep to their tolerance, and are small.

use backlot_assets::Model;
use backlot_timeline::Cutscene;
use glam::{Quat, Vec3};

use crate::figure::{add_clip, add_node, turning};
use crate::reference::REFERENCE_CLIPS;
use crate::stage::{KNIGHT, MANNEQUIN, Stage, actor, assert_near, shared};

/// Twelve joints of 0.2 m, each wobbling at its own rates, with 30 keys in its one second.
fn stage_with_a_tail() -> Stage {
    let (mut model, stage) = (Model::default(), Stage::new());
    for joint in 0..12 {
        add_node(&mut model, &format!("j{joint}"), &format!("j{}", joint - 1), [0.0, 0.2, 0.0]);
    }
    for (name, rate) in [("lash", 9.0), ("coil", 5.0)] {
        let wobble = |joint: u8| {
            let phases = Vec3::new(1.0, 1.7, 2.3) * f32::from(joint);
            let turn = |time: f32| {
                Quat::from_scaled_axis((phases + time * rate * Vec3::new(1.0, 0.7, 1.3)).map(f32::sin) * 0.4)
            };
            turning(&model, &format!("j{joint}"), 30, turn)
        };
        let channels = (0..12).map(wobble).collect();
        add_clip(&mut model, name, channels);
    }
    stage.add("tail.glb", &model);
    stage
}

fn clip_bytes(export: &backlot_authoring::Export) -> usize {
    export.report.size.sections.iter().find(|section| section.name == "clips").unwrap().bytes
}

#[test]
fn the_tolerance_holds_between_frames_in_blends_and_at_the_largest_scale() {
    let stage = stage_with_a_tail();
    for keys in [
        "clips = [{ clip = 'lash' }]",
        "clips = [{ clip = 'lash', length = 1.3, speed = 1.1 }, { at = 0.37, clip = 'coil' }]",
        "clips = [{ clip = 'lash' }]\nlayers = [{ mask = 'j6', clips = [{ clip = 'coil', reverse = true }] }]",
        "clips = [{ clip = 'lash' }]\nlayers = [{ blend = 'additive', clips = [{ clip = 'coil' }] }]",
        "clips = [{ clip = 'lash' }]\nscale = [{ at = 0, value = 1 }, { at = 0.5, value = [2, 5, 3] }]",
        "clips = [{ clip = 'coil' }]\n[actors.pole]\nmodel = 'machine.glb'\nscale = 3\nattach = [{ to = 'a/j11' }]",
    ] {
        let source = stage.play(1.4, &format!("[actors.a]\nmodel = 'tail.glb'\n{keys}"));
        let (played, export) = source.export(1e-4);
        let (error, reported) = (source.furthest_from(&played, 173.0), export.report.worst_error.unwrap().metres);
        assert!(error <= 1e-4 && error > 2e-5, "{keys}: {error} m off");
        assert!(reported <= 1e-4 && error < reported * 1.1, "{keys}: {error} m off, reported as {reported}");
    }
}

#[test]
fn a_looser_tolerance_is_smaller_and_zero_is_exact() {
    let source = stage_with_a_tail().play(1.0, "[actors.a]\nmodel = 'tail.glb'\nclips = [{ clip = 'lash' }]");
    let sizes = [0.0, 1e-5, 1e-4, 1e-2].map(|tolerance| {
        let (played, export) = source.export(tolerance);
        assert!(source.furthest_from(&played, 47.0) <= tolerance, "at {tolerance}");
        assert_eq!(Cutscene::from_bytes(&export.bytes).unwrap().to_bytes(), export.bytes);
        clip_bytes(&export)
    });
    assert!(sizes.is_sorted_by(|a, b| a > b), "{sizes:?}");
}

#[test]
fn only_the_keys_and_joints_that_play_are_stored() {
    let stage = stage_with_a_tail();
    let stored = |keys: &str| {
        let (played, _) = stage.play(0.5, &format!("[actors.a]\nmodel = 'tail.glb'\n{keys}")).export(1e-4);
        let clips = &played.0.roles()[0].part().clips;
        (clips.len(), clips[0].blocks[0].times.len(), clips[0].blocks[0].width())
    };
    assert_eq!(stored("clips = [{ clip = 'lash' }]"), (1, 16, 12));
    assert_eq!(stored("clips = [{ clip = 'lash', from = 0.2, to = 0.4, length = 0.5 }]"), (1, 7, 12));
    assert_eq!(stored("layers = [{ mask = 'j9', clips = [{ clip = 'lash' }] }]"), (1, 16, 3));
}

#[test]
fn actors_with_one_model_share_its_clips() {
    let stage = stage_with_a_tail();
    let actor = |name: &str| format!("[actors.{name}]\nmodel = 'tail.glb'\nclips = [{{ clip = 'lash' }}]\n");
    let [one, three] =
        [actor("a"), ["a", "b", "c"].map(actor).concat()].map(|body| stage.play(1.0, &body).export(1e-4).1);
    assert_eq!(clip_bytes(&one), clip_bytes(&three));
}

#[test]
fn steps_stay_steps() {
    let (played, _) = actor("machine", "clips = [{ clip = 'jump' }]").export(1e-4);
    assert_near(played.place("a/base", 0.29999), [0.2, 0.0, 0.0], 1e-4);
    assert_near(played.place("a/base", 0.3), [0.3, 0.0, 0.0], 1e-4);
}

#[test]
fn cubic_scale_and_morph_channels_survive_and_zero_stays_zero() {
    let clips = "clips = [{ clip = 'cube' }, { at = 2, clip = 'grow' }, { at = 4, clip = 'grin' }]";
    let (played, _) = actor("machine", clips).export(1e-4);
    assert_near(played.place("a/base", 0.8), [0.512, 0.0, 0.0], 1e-4);
    assert_eq!(played.at("a/arm", 2.0).scale, Vec3::ZERO);
    assert_near(played.place("a/tip", 2.7), [1.4, 0.0, 0.0], 1e-4);
    assert!((played.role("a", 4.3).morph_weights[0] - 0.3).abs() < 1e-4);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn real_rigs_keep_the_tolerance_when_retargeted_walking_and_reaching() {
    let (knight, mannequin, take) = (shared(KNIGHT), shared(MANNEQUIN), shared("corpus/bvh/fair_dab.bvh"));
    let body = format!(
        "[actors.k]\nmodel = '{knight}'\nrail = {{ points = [[0, 0, 0], [1, 0, 1], [3, 0, 1]], speed = 0.9 }}\n\
         look_at = {{ target = 'm' }}\nik = [{{ joint = 'hand.r', target = 'm/DEF-hand.L', weight = 0.5 }}]\n\
         [actors.m]\nmodel = '{mannequin}'\nposition = [1, 0, 3]\n\
         clips = [{{ file = '{take}', from = 2, length = 1 }}, {{ at = 0.6, clip = 'Dance_Loop' }}]"
    );
    let source = Stage::new().play(1.5, &body);
    let (played, _) = source.export(1e-4);
    assert!(source.furthest_from(&played, 97.0) <= 1e-4);
    assert!(played.0.roles().iter().flat_map(|role| &role.part().clips).all(|clip| clip.packed.is_some()));
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_reference_clips_take_under_half_of_acls_bytes_within_a_tenth_of_a_millimetre() {
    let (stage, mut ours, mut theirs) = (Stage::new(), 0, 0);
    for (model, clip, scale, seconds, acl) in REFERENCE_CLIPS {
        let actor = format!("[actors.a]\nmodel = '{}'\nscale = {scale}\n", shared(model));
        let source = stage.play(seconds, &format!("{actor}clips = [{{ clip = {clip} }}]"));
        let (played, export) = source.export(1e-4);
        let bytes = export.bytes.len() - stage.play(seconds, &actor).export(1e-4).1.bytes.len();
        let error = source.furthest_from(&played, 71.0);
        assert!(error <= 1e-4, "{model} {clip} is {error} m off");
        (ours, theirs) = (ours + bytes, theirs + acl);
    }
    assert!(2 * ours <= theirs, "{ours} bytes against ACL's {theirs}");
}
