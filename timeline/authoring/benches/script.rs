//! Checks a minute, and cuts a script of 100 lines, in a level of a million triangles. Each starts from the disk.

use std::error::Error;
use std::f32::consts::TAU;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use backlot_assets::{Mesh, Model, Node, Primitive, write_glb};
use backlot_authoring::{Compiler, Document, FirstCut, Screenplay, Supervisor};
use glam::Vec3;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");
const RUNS: usize = 3;
/// Pillars along each side of the hall, and the metres between them.
const PILLARS: u32 = 10;
const BAY: f32 = 8.0;

/// `place` takes two shares from 0 to 1.
fn surface(across: u32, along: u32, place: impl Fn(f32, f32) -> Vec3) -> Primitive {
    let mut surface = Primitive::default();
    for (u, v) in (0..=along).flat_map(|v| (0..=across).map(move |u| (u, v))) {
        surface.positions.push(place(u as f32 / across as f32, v as f32 / along as f32));
        if u < across && v < along {
            let (here, next) = (v * (across + 1) + u, (v + 1) * (across + 1) + u);
            surface.indices.extend([here, next, here + 1, here + 1, next, next + 1]);
        }
    }
    surface
}

/// Half of the triangles are in a cobbled floor, and half in 100 fluted pillars.
fn hall() -> Model {
    let side = PILLARS as f32 * BAY;
    let (mut model, mut mesh, mut node) = (Model::default(), Mesh::default(), Node::default());
    let cobble = |u: f32, v: f32| 0.005 * (900.0 * u).sin() * (900.0 * v).sin();
    mesh.primitives.push(surface(500, 500, |u, v| Vec3::new(side * u, cobble(u, v), side * v)));
    for pillar in 0..PILLARS * PILLARS {
        let foot = BAY * Vec3::new((pillar % PILLARS) as f32 + 0.5, 0.0, (pillar / PILLARS) as f32 + 0.5);
        mesh.primitives.push(surface(50, 50, |u, v| {
            let radius = 0.5 + 0.02 * (12.0 * TAU * u).cos();
            foot + Vec3::new(radius * (TAU * u).cos(), 6.0 * v, radius * (TAU * u).sin())
        }));
    }
    node.mesh = Some(0);
    (model.meshes, model.nodes) = (vec![mesh], vec![node]);
    model
}

/// Two walk across the hall and talk, while twelve cameras take turns to track them through the pillars.
fn walk() -> Result<String, Box<dyn Error>> {
    let mut text = "format = 1\nfps = 30\nduration = 60\nsets.hall.model = 'hall.glb'\n".to_owned();
    text += "supervisor.screens = ['4:3', '21:9']\n";
    let path = |x: f32, y: f32| {
        format!(
            "position = [{{ at = 0, value = [{x}, {y}, 16], ease = 'linear' }}, {{ at = 60, value = [{x}, {y}, 64] }}]"
        )
    };
    for (name, x) in [("fox", 39.5), ("hare", 40.5)] {
        let clips = "clips = [{ clip = 'Walk', length = 60 }]";
        writeln!(text, "[actors.{name}]\nmodel = '{DEMO}/{name}.glb'\n{}\n{clips}", path(x, 0.0))?;
    }
    for shot in 0..12 {
        let (who, at) = (["fox", "hare"][shot % 2], 5 * shot);
        writeln!(text, "[cameras.c{shot}]\n{}\naim = '{who}'\nf_stop = 2", path(18.0 + 4.0 * shot as f32, 1.6))?;
        writeln!(text, "[[shots]]\nat = {at}\ncamera = 'c{shot}'")?;
        writeln!(text, "[[lines]]\nat = {at}\nspeaker = '{who}'\ntext = 'How much further is it?'\nlength = 4")?;
    }
    Ok(text)
}

fn time(what: &str, run: impl Fn() -> Result<String, Box<dyn Error>>) -> Result<(), Box<dyn Error>> {
    let (mut fastest, mut result) = (f64::MAX, String::new());
    for _ in 0..RUNS {
        let start = Instant::now();
        result = run()?;
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    println!("{what:<28} {fastest:6.2} s  {result}");
    Ok(())
}

fn check(file: &Path) -> Result<String, Box<dyn Error>> {
    let (document, mut compiler) = (Document::open(file)?, Compiler::default());
    let cutscene = compiler.compile(&document).cutscene.ok_or("it does not compile")?;
    Ok(format!("{} warnings", Supervisor::default().watch(&compiler.screening(&document, &cutscene)).len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [level, source, script, cut] =
        ["hall.glb", "walk.cut.toml", "talk.txt", "talk.cut.toml"].map(|name| folder.path().join(name));
    fs::write(&level, write_glb(&hall())?)?;
    fs::write(&source, walk()?)?;
    let cast = [("fox", "fox"), ("hare", "hare"), ("kit", "fox")];
    let line =
        |line: usize| format!("{}: Line {line} is about as long as most lines are.\n", cast[(line + line / 7) % 3].0);
    fs::write(&script, (0..100).map(line).collect::<String>())?;

    time("check 60 s", || check(&source))?;
    time("cut 100 lines for three", || {
        let (mut order, mut document) = (FirstCut::default(), FirstCut::blank(&cut)?);
        order.sets.push(level.clone());
        order.cast.extend(cast.map(|(name, model)| (name.into(), format!("{DEMO}/{model}.glb").into())));
        let report = order.make(&Screenplay::open(&script)?, &mut document, &mut Compiler::default())?;
        document.save()?;
        Ok(report.to_string())
    })?;
    time("check that first cut", || check(&cut))
}
