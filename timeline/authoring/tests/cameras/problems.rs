use crate::stage::{Stage, WALKER};

/// Each source has exactly one problem, on the given line of the body.
#[track_caller]
fn assert_each(is_error: bool, cases: &[(&str, usize, &str)]) {
    let stage = Stage::new();
    stage.write("inner.cut.toml", &format!("[cameras.a]\n{WALKER}"));
    for (body, line, words) in cases {
        let problems = stage.compile(&format!("{body}\n{WALKER}")).problems;
        let [problem] = &problems[..] else { panic!("{body}\n{problems:#?}") };
        let said = format!("{} {}", problem.message, problem.help.as_deref().unwrap_or_default());
        assert!(
            said.contains(words) && problem.is_error() == is_error && problem.line == line + 3,
            "{body}\n{problem:#?}"
        );
    }
}

#[test]
fn mistakes_are_errors_at_their_place() {
    assert_each(
        true,
        &[
            ("[cameras.close]\n[[shots]]\nat = 0\ncamera = \"clse\"", 4, "`close`"),
            ("[cameras.a]\n[[shots]]\nat = 0", 2, "no `camera`"),
            ("[cameras.a]\naim = \"hero/haed\"", 2, "`head`"),
            ("[cameras.a]\naim = [{ at = 0, value = \"hero\" },\n{ at = 1, value = \"her\" }]", 3, "`hero`"),
            ("[cameras.a]\naim = \"hero\"\nrotation = [0, 1, 0]", 3, "`aim` or `rotation`"),
            ("[cameras.a]\nposition = [0, 1, 0]\nrail.points = [[0, 0, 0]]", 3, "`position` or `rail`"),
            ("[cameras.a]\nmount = \"hero\"\norbit.target = \"hero\"", 2, "`orbit` or `mount`"),
            ("[cameras.a.rail]\npoints = []", 2, "at least one point"),
            ("[cameras.a.rail]\npoints = [[0, 0, 0], [1, 0]]", 2, "three numbers"),
            ("[cameras.a.rail]\npoints = [[0, 0, 0], [1, 0, 0]]\npins = [{ at = 1, point = 2 }]", 3, "0 to 1"),
            (
                "[cameras.a.rail]\npoints = [[0, 0, 0], [1, 0, 0]]\npins = [{ at = 1, point = 0 },\n{ at = \"24f\", point = 1 }]",
                4,
                "already a pin",
            ),
            ("[cameras.a]\naim_along_rail = true", 2, "needs the camera to have a `rail`"),
            ("[cameras.a]\ndolly_zoom = true", 2, "needs a subject"),
            ("[cameras.a]\ngroup.subjects = []", 2, "at least one subject"),
            ("[cameras.a]\nsensor = \"super53\"", 2, "`super35`"),
            ("[cameras.a]\nfocal_length = 0", 2, "at least 0.1"),
            ("[cameras.a]\nnear = 5\nfar = 2", 3, "must be closer"),
            ("[cameras.a]\ntake = \"wdie\"\ntakes.wide = {}", 2, "`wide`"),
            ("[cameras.a.takes.unused]\naim = \"nobody\"", 2, "nobody"),
            ("aspect = \"16:0\"\n[cameras.a]", 1, "not an aspect ratio"),
            (
                "action_speed = [{ at = 0, value = 1, ease = \"back_out\" }, { at = 1, value = 0 }]\n[cameras.a]",
                1,
                "backwards",
            ),
            ("[cutscenes.in]\nfile = \"inner.cut.toml\"\noffset = 10", 3, "skips all"),
            (
                "cutscenes.in.file = \"inner.cut.toml\"\nlights.a = { kind = \"sun\", aim = \"in/hero\" }",
                2,
                "only a camera",
            ),
            ("[cutscenes.in]\nfile = \"inner.cut.toml\"\n[[shots]]\ncamera = \"in/b\"", 4, "`in/a`"),
            ("[cutscenes.in]\nfile = \"gone.cut.toml\"\n[[shots]]\ncamera = \"in/a\"", 2, "missing file"),
            ("[cutscenes.in]\nfile = \"inner.cut.toml\"\n[cameras.a]\naim = \"in/hero/haed\"", 4, "`head`"),
            (
                "[cutscenes.in]\nfile = \"gone.cut.toml\"\n[cameras.a]\naim = \"in/hero\"\n[[shots]]\ncutscene = \"in\"",
                2,
                "missing file",
            ),
        ],
    );
}

#[test]
fn doubtful_things_are_warnings_that_say_when() {
    assert_each(
        false,
        &[
            ("[cameras.a.rail]\npoints = [[0, 0, 0], [9, 0, 0]]\nspeed = 2", 3, "end at 4.5s (frame 108)"),
            (
                "[cameras.a.rail]\npoints = [[0, 0, 0], [9, 0, 0]]\nspeed = [{ at = 0, value = 1, ease = \"step\" }, { at = 1, value = -1 }]",
                3,
                "start at 2s",
            ),
            (
                "[cameras.a.rail]\npoints = [[0, 0, 0], [9, 0, 0]]\nspeed = 0\npins = [{ at = 4, point = 1 }]",
                3,
                "0 from 0s to 4s",
            ),
            ("[cameras.a]\ndamping = 1", 2, "no effect"),
            ("[cameras.a]\n[[shots]]\ncamera = \"a\"\nblend = 1", 4, "nothing to blend from"),
            ("[cameras.a]\n[[shots]]\ncamera = \"a\"\n[[shots]]\nat = 10\ncamera = \"a\"", 5, "never seen"),
            ("[cutscenes.in]\nfile = \"inner.cut.toml\"\nat = 11", 3, "never seen"),
            (
                "action_speed = 0.5\nevents = [{ at = 6, name = \"a\" }]\n[cameras.a]",
                2,
                "at 6s, outside the cutscene with `action_speed`, the action runs from 0s to 5s",
            ),
        ],
    );
}
