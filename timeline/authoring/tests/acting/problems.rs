//! What is said about sets and actors that cannot be played.

use crate::stage::Stage;

#[test]
fn each_mistake_is_reported_once_at_its_place_with_its_remedy() {
    let stage = Stage::new();
    let machine = "[actors.a]\nmodel = 'machine.glb'\n";
    let cases = [
        ("clips = [{ clip = 'slid' }]", "actors.a.clips[0].clip", "`slide`"),
        ("clips = [{ clip = 99 }]", "actors.a.clips[0].clip", "from 0 to 10"),
        ("clips = [{ at = 0 }]", "actors.a.clips[0]", "`clip` is missing"),
        ("clips = [{ clip = 0, from = 2 }]", "actors.a.clips[0].from", "ends at 1s"),
        ("clips = [{ file = 'figure.glb', clip = 'Walk' }]", "actors.a.clips[0].file", "bones = { left_lower_arm"),
        ("hide = ['tpi']", "actors.a.hide[0]", "`tip`"),
        ("nodes.amr.scale = 2", "actors.a.nodes.amr", "`arm`"),
        ("morphs.smiles = 1", "actors.a.morphs.smiles", "`smile`"),
        ("layers = [{ clips = [{ clip = 0, mark = [0, 0, 0] }] }]", "actors.a.layers[0].clips[0].mark", "own `clips`"),
        ("look_at.target = [0, 0, 1]", "actors.a.look_at", "name it in `head`"),
        ("ik = [{ joint = 'arm', target = [0, 0, 1] }]", "actors.a.ik[0].joint", "two bones"),
        ("attach = [{ to = 'a/tip' }]", "actors.a.attach", "in a circle"),
        ("attach = [{ to = 'b' }]", "actors.a.attach[0].to", "`a`"),
        ("gaits = true", "actors.a.gaits", "list the clips"),
        ("[sets.a]\nmodel = 'block.glb'", "actors.a", "also called `a`"),
        ("[sets.s]\nscale = 2", "sets.s", "`model` or `pieces`"),
        ("[extras.e]\nmodel = 'figure.glb'\nstates = [{ wander = 1 }]", "extras.e.states[0]", "`at`, `near` or `far`"),
    ];
    for (keys, address, remedy) in cases {
        let problems = stage.check(1.0, &format!("{machine}{keys}")).problems;
        let [problem] = &problems[..] else { panic!("{keys}: {problems:#?}") };
        let said = format!("{} {}", problem.message, problem.help.as_deref().unwrap_or(""));
        assert!(
            problem.is_error() && problem.address.to_string() == address && said.contains(remedy),
            "{keys}: {problem:#?}"
        );
    }
}

#[test]
fn extreme_values_give_finite_frames_and_a_playable_export() {
    let stage = Stage::new();
    let all = "rail.points = [[0, 0, 0], [0, 0, 3]]\nlook_at.target = 'a/head'\nik = [{ joint = 'hand.l', target = 'a/upperarm.l' }]";
    for body in [
        format!("[actors.a]\nmodel = 'figure.glb'\nscale = 0\n{all}"),
        format!("[actors.a]\nmodel = 'figure.glb'\nscale = [1e6, -1e-6, 1]\nposition = [1e9, 0, 0]\n{all}"),
        "[actors.a]\nmodel = 'figure.glb'\nrail.points = [[1, 2, 3]]".into(),
        "[actors.a]\nmodel = 'machine.glb'\nclips = [{ at = -9, clip = 'corner', to = 0.001, speed = 1000, length = 99, mark = [1e9, 0, 0] }]".into(),
        "[actors.a]\nmodel = 'machine.glb'\nclips = [{ clip = 'corner', from = 1, root_motion = true, facing = 9 }]".into(),
        "[extras.e]\nmodel = 'figure.glb'\ncount = 3\nradius = 0\nspacing = 1e-9\nspeed = 0\nwander = 1e9\nfollow = 'a'\n[actors.a]\nmodel = 'block.glb'".into(),
    ] {
        let (played, _) = stage.play(0.5, &body).export(1e-4);
        for role in played.frame(0.3).roles {
            assert!(role.pose.iter().chain([&role.transform]).all(|joint| joint.to_affine().is_finite()), "{body}");
        }
    }
}
