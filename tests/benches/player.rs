//! One update of four actors, a camera and eight lights, applied to a Fyrox graph.

use std::error::Error;
use std::fmt::Write;
use std::time::{Duration, Instant};

use backlot_authoring::{Compiler, DEFAULT_TOLERANCE, Document, export};
use backlot_player::{Library, Player, Staging};
use backlot_tests::demo;
use fyrox::core::algebra::Vector2;
use fyrox::scene::graph::Graph;

const ACTORS: [(&str, &str); 4] = [("a", "fox.glb"), ("b", "hare.glb"), ("c", "fox.glb"), ("d", "hare.glb")];
const FRAMES: usize = 3000;
const DT: f32 = 1.0 / 60.0;

/// Everything moves on every frame: the actors walk and look, the camera rides a rail, and the lights are keyed.
fn source() -> Result<String, std::fmt::Error> {
    let mut text = String::from("format = 1\nfps = 60\nduration = 60\n");
    text += "cameras.main = { aim = 'a/head', rail.points = [[0, 2, 8], [6, 2, 4], [9, 3, -4]] }\n";
    let keys = |from: &str, to: &str| format!("[{{ at = 0, value = {from} }}, {{ at = 60, value = {to} }}]");
    for (index, (name, model)) in ACTORS.into_iter().enumerate() {
        let position = keys(&format!("[{index}, 0, 0]"), &format!("[{index}, 0, 40]"));
        let clips = "[{ at = 0, clip = 'Walk', length = 40 }, { at = 20, clip = 'Talk', length = 40 }]";
        let look = "look_at.target = [0, 2, 50]";
        writeln!(text, "actors.{name} = {{ model = '{model}', position = {position}, clips = {clips}, {look} }}")?;
    }
    for (index, kind) in ["point", "spot"].repeat(4).into_iter().enumerate() {
        let (position, intensity) = (keys("[0, 3, 0]", &format!("[{index}, 3, 40]")), keys("1", "20"));
        let color = keys("'#ff8040'", "'#4080ff'");
        writeln!(
            text,
            "lights.l{index} = {{ kind = '{kind}', position = {position}, intensity = {intensity}, color = {color} }}"
        )?;
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    let compilation = Compiler::default().compile(&Document::parse(source()?, demo("bench.cut.toml"))?);
    let cutscene = compilation.cutscene.ok_or_else(|| format!("{:?}", compilation.problems))?;
    let bytes = export(&cutscene, &demo(""), &demo(""), DEFAULT_TOLERANCE)?.bytes;
    let mut library = Library::default();
    let reel = library.load(&bytes, demo("bench.cut"))?;

    println!(
        "| Actors | Update, median µs | Update, 99th percentile µs | Fyrox's graph update after it, median µs | Start, µs |"
    );
    println!("|---|---|---|---|---|");
    for are_bound in [false, true] {
        let (mut graph, mut staging) = (Graph::new(), Staging::default());
        for (name, model) in ACTORS.into_iter().filter(|_| are_bound) {
            staging = staging.bind(name, library.spawn(demo(model), &mut graph)?);
        }
        let began = Instant::now();
        let mut player = Player::start(&reel, &staging, &mut graph)?;
        let (start, mut ours, mut engines) = (began.elapsed(), Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            let began = Instant::now();
            player.update(DT, &mut graph);
            ours.push(began.elapsed());
            let began = Instant::now();
            graph.update(Vector2::new(1920.0, 1080.0), DT, Default::default());
            engines.push(began.elapsed());
        }
        ours.sort();
        engines.sort();
        let figures = [ours[FRAMES / 2], ours[FRAMES * 99 / 100], engines[FRAMES / 2], start];
        let figures = figures.map(|time: Duration| format!("{:.1}", time.as_secs_f64() * 1e6));
        println!("| {} | {} |", if are_bound { "The game's own" } else { "Spawned" }, figures.join(" | "));
    }
    Ok(())
}
