//! What a game reads: payloads, values, holds and `[playback]`.

use backlot_authoring::Severity;
use backlot_timeline::{Cutscene, Datum, Time, Until};
use glam::Vec3;

use crate::problems::assert_only;
use crate::stage::{Stage, source};

const TABLES: &str = r##"
playback = { blend_in = "15f", skippable = false }
holds = [{ at = 3, name = "choice", until = "game" }, { at = 1 }]
events = [{ at = 1, name = "give", payload = { item = "key", count = 3, rare = true, where = [1, 2, 3] } }]
actors.hero = { model = "art/Figure.glb", after = "keep" }
actors.guard = { model = "art/Figure.glb" }

[values]
tension = [{ at = 0, value = 0, ease = "linear" }, { at = 4, value = 2 }]
wind = [{ at = 0, value = [0, 0, 0], ease = "linear" }, { at = 2, value = [4, 0, 8] }]
mood = [{ at = 0, value = "" }, { at = 1, value = "grim" }]
hud = [{ at = 0, value = true }, { at = 1.5, value = false }]
level = 7
"##;

fn at(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

#[test]
fn an_export_has_them_all() {
    let cutscene = Cutscene::from_bytes(&Stage::new().cutscene(&source(TABLES)).to_bytes()).unwrap();
    assert_eq!(cutscene.events()[0].to_string(), r#"give item="key" count=3 rare=true where=[1, 2, 3]"#);
    let holds: Vec<_> = cutscene.holds().iter().map(|hold| (hold.at, &*hold.name, hold.until)).collect();
    assert_eq!(holds, [(at(1.0), "", Until::Button), (at(3.0), "choice", Until::Game)]);
    let playback = cutscene.playback();
    assert_eq!((playback.blend_in, playback.skippable), (at(0.5), false));
    assert_eq!(["hero", "guard"].map(|role| playback.keeps(role)), [true, false]);
    assert_eq!(
        ["tension", "wind", "mood", "hud", "level", "other"].map(|name| cutscene.value(name, at(1.0))),
        [
            Some(Datum::Number(0.5)),
            Some(Datum::Vector(Vec3::new(2.0, 0.0, 4.0))),
            Some(Datum::Text("grim".into())),
            Some(Datum::Bool(true)),
            Some(Datum::Number(7.0)),
            None
        ]
    );
}

#[test]
fn those_of_a_nested_cutscene_move_with_it() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", source(TABLES));
    let cutscene = stage.cutscene(&source("cutscenes.inner = { file = 'inner.cut.toml', at = 1, speed = 2 }\n"));
    assert_eq!(cutscene.holds().iter().map(|hold| hold.at).collect::<Vec<_>>(), [at(1.5), at(2.5)]);
    assert_eq!(cutscene.value("inner/tension", at(2.0)), Some(Datum::Number(1.0)));
    assert!(cutscene.playback().keeps("inner/hero"));
}

#[test]
fn mistakes_are_named() {
    let stage = Stage::new();
    for (tables, severity, words) in [
        ("holds = [{ at = 1 }, { at = '30f' }]", Severity::Error, "already a hold at 1s"),
        ("holds = [{ at = 9 }]", Severity::Warning, "never reached"),
        ("values.mood = [{ at = 0, value = 1 }, { at = 1, value = 'grim' }]", Severity::Error, "different kinds"),
        ("events = [{ at = 0, name = 'a', payload = { deep = { er = 1 } } }]", Severity::Error, "deep"),
    ] {
        assert_only(&stage, &source(&format!("{tables}\n")), severity, words);
    }
}
