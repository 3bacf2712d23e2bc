//! Files as people save them, and saving without disturbing them.

use std::fs;

use backlot_authoring::{Address, Compiler, Document, Step, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::stage::{SCENE, Stage, clean, seeded};

/// Every way that TOML has to lay values out, with a comment that no edit below may lose.
const UNTIDY: &str = "  # kept\n\nformat=1\r\nlook.exposure   = 1.50 # dotted\nfps = 0x1e\nlook . gi = true\n\
    shots = [ {at=0,camera='a'} , # first\n  {at=1,camera='b'} ]\n\
    [ cameras . 'a' . rail ]\npoints = [\n\t[0, 0, 0]\n\t, [1, 1, 1]\n]\n\
    [[events]]\nname = '''two\nlines'''\n[events.data]\ngold = 3\n\
    [lights]\n\"sun.1\".kind = 'sun'\nlamp = { kind = 'point', a.b = 1, a.c = [] }\n\"sun.1\".aim = [\n  1,\n  2, # two\n  3\n]\n\
    [cameras.b]\n\n[[events]]\nat = 00:00:01\n[cameras.a]\nfocal_length = 2_4 # no line ending";

pub fn addresses(top: &Value) -> Vec<Address> {
    fn gather(value: &Value, address: &Address, all: &mut Vec<Address>) {
        let entries =
            value.as_table().into_iter().flat_map(|table| table.iter()).map(|(name, value)| (address.key(name), value));
        let items =
            value.as_list().unwrap_or_default().iter().enumerate().map(|(index, item)| (address.index(index), item));
        for (address, value) in entries.chain(items) {
            gather(value, &address, all);
            all.push(address);
        }
    }
    let mut all = Vec::new();
    gather(top, &Address::default(), &mut all);
    all
}

pub fn at(address: &str) -> Address {
    address.parse().unwrap()
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        crlf.clone().into(),
        marked.clone().into(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&crlf, u16::to_le_bytes),
        text.chars().map(|letter| letter as u8).collect(),
    ]
}

#[test]
fn any_encoding_and_way_of_writing_paths_gives_the_clean_result() {
    let (stage, text) = (Stage::new(), SCENE.replace("arrived", "arrivé"));
    let expected = stage.cutscene(&text).to_bytes();
    let written = [
        text.replace("art/", "art\\\\"),
        text.replace("art/", "art\\"),
        text.replace("\"art/room.glb\"", "'art\\room.glb'"),
        text.replace("art/Figure.glb", "ART/figure.GLB"),
        text.replace("\"2s\"", "\"2.0 S\"").replace("60f", "60 F"),
    ];
    for bytes in encodings(&text).into_iter().chain(written.map(Vec::from)) {
        let document = Document::open(stage.write("scene.cut.toml", &bytes)).unwrap();
        assert!(clean(Compiler::default().compile(&document)).to_bytes() == expected, "{}", document.text());
    }
}

#[test]
fn saving_keeps_every_byte_that_was_not_edited() {
    let (stage, text) = (Stage::new(), SCENE.replace("A scene", "Une scène"));
    let edited = text.replace("\"60f\"", "\"75f\"").replace("\"gradient\"\n", "\"gradient\"\nintensity = 2\n");
    for (before, after) in encodings(&text).into_iter().zip(encodings(&edited)) {
        let path = stage.write("scene.cut.toml", &before);
        let mut document = Document::open(&path).unwrap();
        document.save().unwrap();
        assert!(fs::read(&path).unwrap() == before);
        document.set(&at("actors.hero.position[1].at"), "75f").unwrap();
        document.set(&at("sky.intensity"), 2.0).unwrap();
        document.save().unwrap();
        assert!(fs::read(&path).unwrap() == after, "{}", document.edited_text());
    }
}

#[test]
fn an_edit_changes_the_text_as_a_person_would() {
    #[track_caller]
    fn check(edit: impl FnOnce(&mut Document) -> bool, old: &str, new: &str) {
        let mut document = Document::parse(SCENE, "scene.cut.toml").unwrap();
        assert!(edit(&mut document) && SCENE.contains(old));
        assert_eq!(document.edited_text(), SCENE.replacen(old, new, 1));
    }
    let set = |address, value: Value| move |document: &mut Document| document.set(&at(address), value).is_ok();
    let insert = |address, value: Value| move |document: &mut Document| document.insert(&at(address), value).is_ok();
    let remove = |address| move |document: &mut Document| document.remove(&at(address)).is_ok();
    let key = Value::table([("at", "1s".into()), ("value", 0.1f32.into())]);

    check(
        set("actors.hero.position[1].value", glam::Vec3::new(0.0, 1.0, 0.25).into()),
        "[0.0, 0.0, 0.0]",
        "[0.0, 1.0, 0.25]",
    );
    check(set("actors.hero.position[1].ease", "step".into()), " },  # on", ", ease = \"step\" },  # on");
    check(remove("actors.hero.position[0].ease"), ", ease = \"linear\"", "");
    check(insert("actors.hero.position[2]", key.clone()), "mark\n", "mark\n  { at = \"1s\", value = 0.1 },\n");
    check(
        remove("actors.hero.position[0]"),
        "  # Enters.\n  { at = \"0s\", value = [-2.0, 0.0, 0.0], ease = \"linear\" },\n",
        "",
    );
    check(remove("cameras.crane.rail.points[1]"), "[0, 2, 4], ", "");
    check(insert("cameras.crane.rail.points[0]", Value::list([9.0; 3])), "[[-3", "[[9, 9, 9], [-3");
    check(set("lights.key.color", Value::list([key.clone()])), "\"#ffe8c8\"", "[\n  { at = \"1s\", value = 0.1 },\n]");
    check(set("cameras.crane.focal_length", 24.0.into()), "hero/head\"\n", "hero/head\"\nfocal_length = 24\n");
    check(set("lights.\"fill 1\".kind", "sun".into()), "\n[sky]", "\n[lights.\"fill 1\"]\nkind = \"sun\"\n\n[sky]");
    check(insert("shots[1]", key), "\n# The reveal", "\n[[shots]]\nat = \"1s\"\nvalue = 0.1\n\n# The reveal");
    check(remove("shots[1]"), "\n# The reveal.\n[[shots]]\nat = \"2s\"\ncamera = \"close\"\nblend = \"0.5s\"\n", "");
    check(remove("markers[0]"), "\n[[markers]]\nat = \"2s\"\nname = \"reveal\"\n", "");
    check(set("aspect", 2.39.into()), "\"4s\"\n", "\"4s\"\naspect = 2.39\n");
}

#[test]
fn stars_and_fog_are_saved_though_they_have_no_keys() {
    let mut document = Document::parse(SCENE, "scene.cut.toml").unwrap();
    for table in ["stars", "fog", "clouds"] {
        document.set(&at(table), Value::table([])).unwrap();
    }
    assert_eq!(document.edited_text(), format!("{SCENE}\n[stars]\n\n[fog]\n"));
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let stage = Stage::new();
    let mut document = Document::open(stage.write("locked/scene.cut.toml", SCENE)).unwrap();
    document.set(&at("fps"), 24.0).unwrap();
    let mut permissions = fs::metadata(document.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(document.path(), permissions).unwrap();
    assert!(document.save().is_err());
    assert_eq!(fs::read_to_string(document.path()).unwrap(), SCENE);
    assert_eq!(fs::read_dir(stage.path("locked")).unwrap().count(), 1);
}

#[derive(Clone, Debug)]
pub struct Edit {
    verb: u8,
    place: Index,
    name: &'static str,
    value: Value,
}

pub fn edits() -> impl Strategy<Value = Edit> {
    let names = || select(vec!["at", "value", "a", "z", "é \"q\".x"]);
    let leaves =
        prop_oneof![(-9..9).prop_map(|n| Value::from(f64::from(n) / 4.0)), "[a#\"\\\\\n]{0,3}".prop_map(Value::from)];
    let values = leaves.prop_recursive(3, 8, 3, move |inner| {
        let tables = prop::collection::vec((names(), inner.clone()), 0..3).prop_map(Value::table);
        prop_oneof![prop::collection::vec(inner, 0..3).prop_map(Value::list), tables]
    });
    (0..6u8, any::<Index>(), names(), values).prop_map(|(verb, place, name, value)| Edit { verb, place, name, value })
}

impl Edit {
    pub fn apply(&self, document: &mut Document) -> Result<(), backlot_authoring::EditError> {
        // Short addresses are few, but they are where the headers are.
        let all = addresses(document.root()).into_iter().chain([at("z")]);
        let all: Vec<_> =
            all.flat_map(|address| vec![address.clone(); if address.steps().len() < 3 { 3 } else { 1 }]).collect();
        let (address, value) = (self.place.get(&all), self.value.clone());
        let (holder, step) = address.split_last().unwrap();
        match (self.verb, step) {
            (0, _) => document.set(address, value),
            (1, _) => document.remove(address).map(drop),
            (2, Step::Key(_)) => document.rename(address, self.name),
            (2, _) => document.insert(address, value),
            (3, Step::Index(index)) => document.insert(&holder.index(index + 1), value),
            (3, _) => document.remove(address).and_then(|value| document.insert(address, value)),
            _ => document.set(&address.key(self.name), value),
        }
    }
}

/// Every single value by its address. The text may order a table's keys otherwise, and omit what is empty at the top.
fn contents(document: &Document) -> Vec<String> {
    let described = addresses(document.root()).into_iter().filter_map(|address| match document.get(&address)? {
        Value::Table(_) | Value::List(_) if address.steps().len() == 1 => None,
        Value::Table(_) => Some(format!("{address} table")),
        Value::List(_) => Some(format!("{address} list")),
        value => Some(format!("{address} {value:?}")),
    });
    let mut contents: Vec<_> = described.collect();
    contents.sort();
    contents
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_edits_read_back_from_a_text_that_was_only_patched(untidy: bool, edits in prop::collection::vec(edits(), 1..6)) {
        let text = if untidy { UNTIDY.into() } else { format!("# kept\n\n{SCENE}") };
        let mut document = Document::parse(text, "scene.cut.toml").unwrap();
        let applied = edits.iter().filter(|edit| edit.apply(&mut document).is_ok()).count();
        let text = document.edited_text();
        prop_assert!(text.contains("# kept"), "{text}");
        prop_assert!(applied > 0 || text == document.text());
        prop_assert_eq!(contents(&Document::parse(text, "scene.cut.toml").unwrap()), contents(&document));
    }
}
