//! What editors and shells are given, as outside tools read it.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Desk, HEADER, Outcome, files_in};

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// For each source, the places that Ajv refuses.
fn refusals(desk: &Desk, sources: &[PathBuf]) -> Vec<Vec<String>> {
    desk.write("schema.json", desk.succeed("schema"));
    let mut node = Command::new("node");
    node.arg(root().join("tests/oracles/schema_errors.js")).arg(desk.path("schema.json")).args(sources);
    let outcome = Outcome::of(&mut node);
    assert_eq!(outcome.status, Some(0), "{}", outcome.messages);
    serde_json::from_str(&outcome.out).unwrap()
}

#[test]
fn the_schema_accepts_our_own_sources() {
    let folders = ["assets/demo", "docs", "tests/formats"].map(|folder| root().join(folder));
    let files = folders.iter().flat_map(|folder| files_in(folder).into_iter().map(move |file| folder.join(file)));
    let sources: Vec<_> = files.filter(|file| file.to_string_lossy().ends_with(".cut.toml")).collect();
    assert!(sources.len() >= 3);
    for (source, places) in sources.iter().zip(refusals(&Desk::new(), &sources)) {
        assert!(places.is_empty(), "{}: {places:?}", source.display());
    }
}

#[test]
fn the_schema_accepts_every_example_in_the_manual() {
    let (desk, docs) = (Desk::new(), root().join("docs"));
    let mut sources = Vec::new();
    for page in files_in(&docs).iter().filter(|file| file.ends_with(".md")) {
        let text = std::fs::read_to_string(docs.join(page)).unwrap();
        let examples = text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for (index, example) in examples.filter(|example| !example.contains("[dependencies]")).enumerate() {
            let is_missing = |line: &&str| !example.lines().any(|own| own.split(' ').next() == line.split(' ').next());
            let header: Vec<_> = HEADER.lines().filter(is_missing).collect();
            let name = format!("{page}-{index}.toml");
            desk.write(&name, format!("{}\n{example}", header.join("\n")));
            sources.push(desk.path(&name));
        }
    }
    assert!(sources.len() > 20);
    let refused: Vec<_> = sources.iter().zip(refusals(&desk, &sources)).filter(|(_, it)| !it.is_empty()).collect();
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn the_schema_points_at_a_wrong_key_value_and_choice() {
    let desk = Desk::new();
    let faults =
        "cameras.a.focal_lenght = 35\nlights.b.kind = 'lamp'\ncameras.c.focal_length = [{ at = 0, value = -1 }]";
    desk.write("bad.cut.toml", format!("{HEADER}{faults}"));
    let places = refusals(&desk, &[desk.path("bad.cut.toml")]).remove(0);
    for place in ["/cameras/a", "/lights/b/kind", "/cameras/c/focal_length/0/value"] {
        assert!(places.iter().any(|found| found == place), "{place} is not among {places:?}");
    }
}

#[test]
fn bash_completes_a_flags_values() {
    let desk = Desk::new();
    let typing = "COMP_WORDS=(backlot render --quality dr); COMP_CWORD=3; _backlot backlot dr --quality";
    desk.write("try.sh", format!("{}\n{typing}\necho ${{COMPREPLY[@]}}", desk.succeed("completions bash")));
    assert_eq!(Outcome::of(Command::new("bash").arg(desk.path("try.sh"))).out, "draft\n");
}
