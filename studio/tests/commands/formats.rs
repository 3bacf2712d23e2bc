//! Files of every format version still open, whole. `frames.jsonl` is what the release that wrote them evaluated.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Desk, Outcome};

fn versions() -> Vec<PathBuf> {
    let folders = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats")).unwrap();
    let folders: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn json(words: &str, file: &Path) -> Vec<Value> {
    let outcome = Outcome::of(Desk::new().command(words).arg(file));
    assert_eq!((outcome.status, &*outcome.messages), (Some(0), ""));
    serde_json::Deserializer::from_str(&outcome.out).into_iter().map(Result::unwrap).collect()
}

/// Later releases may add keys.
fn assert_holds(now: &Value, then: &Value, within: f64, place: &str) {
    match then {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, then)| assert_holds(&now[key], then, within, &format!("{place}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, then)| assert_holds(&now[index], then, within, &format!("{place}[{index}]")));
        }
        Value::Number(then) => {
            let is_near = now
                .as_f64()
                .zip(then.as_f64())
                .is_some_and(|(now, then)| (now - then).abs() <= within * then.abs().max(1.0));
            assert!(is_near, "{place} was {then} and is {now}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_versions_source_and_export_play_as_they_did() {
    for folder in versions() {
        let then = std::fs::read_to_string(folder.join("frames.jsonl")).unwrap();
        let then = Value::from_iter(then.lines().map(|line| line.parse::<Value>().unwrap()));
        for (file, within) in [("sample.cut", 1e-4), ("sample.cut.toml", 1e-2)] {
            let now = json("eval --range 0.. --step 0.55 --joints", &folder.join(file));
            assert_holds(&now.into(), &then, within, &folder.join(file).display().to_string());
        }
    }
}

#[test]
fn every_versions_export_draws_as_its_source_does() {
    let desk = Desk::new();
    for folder in versions() {
        let [source, export] = ["sample.cut.toml", "sample.cut"].map(|file| {
            let mut command = desk.command("render --at 1s --size 96x40 --language fr -o frame.png");
            let outcome = Outcome::of(command.arg(folder.join(file)));
            assert_eq!(outcome.status, Some(0), "{}", outcome.messages);
            desk.picture("frame.png")
        });
        assert!(source.pixels().any(|pixel| pixel.distance(source.centre()) > 0.2), "the picture is blank");
        assert!(source.distance(&export) < 0.02, "{}", folder.display());
    }
}

#[test]
fn every_versions_export_keeps_the_cues_of_its_source() {
    for folder in versions() {
        let [source, export] =
            ["sample.cut.toml", "sample.cut"].map(|file| json("inspect --json", &folder.join(file)).remove(0));
        for cues in ["sounds", "events", "markers", "shots", "triggers"] {
            assert!(
                source[cues].as_array().is_some_and(|list| !list.is_empty()) && source[cues] == export[cues],
                "{cues}"
            );
        }
    }
}
