//! The lens, the film, transitions, titles, changed materials and users' shaders, each against a closed form.

mod dressing;
mod edit;
mod film;
mod focus;
mod shaders;

use std::ops::Range;

use backlot_tests::Picture;
use backlot_tests::shapes::{card, model, unlit};
use glam::Vec3;

use crate::{Desk, HEADER};

const EVERYTHING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/benches/effects.cut.toml");

impl Desk {
    /// Squares that face +Z, each with its centre, side and radiance.
    fn cards(&self, name: &str, cards: &[(Vec3, f32, Vec3)]) {
        self.model(name, model(cards.iter().map(|&(centre, side, color)| (card(centre, side), unlit(color)))));
    }

    /// Some frames of a source, of which `tables` is all but the header.
    #[track_caller]
    fn frames(&self, tables: &str, frames: Range<u32>, size: &str, format: &str) -> Vec<Picture> {
        self.write("scene.cut.toml", format!("{HEADER}{tables}"));
        let Range { start, end } = frames;
        self.succeed(&format!("render scene.cut.toml --range {start}f..{end}f --size {size} -o %04d.{format}"));
        frames.map(|frame| self.picture(&format!("{frame:04}.{format}"))).collect()
    }
}

/// Keys that give each frame its own value.
fn by_frame<T: std::fmt::Display>(values: impl IntoIterator<Item = T>) -> String {
    let key = |(frame, value)| format!("{{ at = '{frame}f', value = {value}, ease = 'step' }}");
    format!("[{}]", values.into_iter().enumerate().map(key).collect::<Vec<_>>().join(", "))
}

fn total(picture: &Picture) -> Vec3 {
    picture.pixels().sum()
}

#[test]
fn with_everything_on_a_frame_alone_is_the_frame_in_a_run_and_in_the_export() {
    let desk = Desk::new();
    let flags = "--size 160x90 --quality final --samples 2";
    desk.succeed(&format!("render {EVERYTHING} {flags} --range 8f..12f -o run/%04d.png"));
    desk.succeed(&format!("render {EVERYTHING} {flags} --at 11f -o alone.png"));
    let (run, alone) = (desk.picture("run/0011.png"), desk.picture("alone.png"));
    assert!(run == alone, "they differ by {}", run.distance(&alone));
    assert!(run.distance(&desk.picture("run/0010.png")) > 1e-3, "it moves");

    desk.succeed(&format!("export {EVERYTHING} --tolerance 0 -o game/all.cut"));
    desk.succeed(&format!("render game/all.cut {flags} --at 11f -o export.png"));
    assert!(desk.picture("export.png").distance(&alone) < 1e-4);
}

#[test]
fn every_source_of_the_gallery_is_sound_and_has_its_picture_on_the_page() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let (page, desk) = (std::fs::read_to_string(docs.join("gallery.md")).unwrap(), Desk::new());
    let files = crate::files_in(&docs.join("gallery"));
    for name in files.iter().filter(|file| !file.contains('/')).filter_map(|file| file.strip_suffix(".cut.toml")) {
        desk.succeed(&format!("check --deny-warnings {}", docs.join(format!("gallery/{name}.cut.toml")).display()));
        assert!(page.contains(&format!("(gallery/{name}.jpg)")), "run `./run gallery {name}`");
    }
}
