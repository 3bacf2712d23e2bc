//! Sets of many pieces, and nodes that hide or move.

use backlot_timeline::RoleKind;

use crate::stage::{Stage, actor, assert_near};

#[test]
fn pieces_are_placed_relative_to_their_set_and_vanish_with_it() {
    let play = Stage::new().play(
        4.0,
        "[sets.town]\nposition = [10, 0, 0]\nrotation = [0, 90, 0]\nscale = 2\n\
         visible = [{ at = 0, value = true }, { at = 3, value = false }]\n\
         pieces = [{ model = 'block.glb', position = [0, 0, 1] },\
                   { name = 'gate', model = 'block.glb', visible = [{ at = 0, value = false }, { at = 1, value = true }] }]",
    );
    assert_near(play.place("town.0", 0.0), [12.0, 0.0, 0.0], 1e-5);
    assert_eq!([0.5, 1.0, 3.0].map(|seconds| play.role("town.gate", seconds).visible), [false, true, false]);
    assert!(play.0.roles().iter().all(|role| role.kind() == RoleKind::Set && role.rig().is_empty()));
}

#[test]
fn a_sets_rig_has_only_what_it_touches() {
    let names = |keys: &str| {
        Stage::new().play(1.0, &format!("[sets.s]\nmodel = 'machine.glb'\n{keys}")).0.roles()[0].rig().names().join(" ")
    };
    assert_eq!(names("hide = 'sp*'"), "spare");
    assert_eq!(names("clips = [{ clip = 'swing' }]"), "base arm");
    assert_eq!(names("[lights.l]\nkind = 'spot'\nintensity = 1\naim = 's/tip'"), "base arm tip");
}

#[test]
fn a_sets_node_is_keyed_like_a_joint() {
    let keys = "[sets.s]\nmodel = 'machine.glb'\nnodes.tip.position = [{ at = 0, value = [0, 0, 0] }, { at = 2, value = [0, 4, 0] }]";
    assert_near(Stage::new().play(2.0, keys).place("s/tip", 1.0), [1.0, 2.0, 0.0], 1e-6);
}

#[test]
fn a_nodes_own_keys_overrule_hide() {
    let play = actor(
        "machine",
        "hide = ['t*p', 'spare']\nnodes.tip.visible = [{ at = 0, value = false }, { at = 2, value = true }]",
    );
    let hidden = |seconds| {
        ["base", "tip", "spare"]
            .map(|name| play.role("a", seconds).hidden[play.0.roles()[0].rig().joint(name).unwrap()])
    };
    assert_eq!([hidden(1.9), hidden(2.0)], [[false, true, true], [false, false, true]]);
}
