//! One edit in a large cutscene, as the studio makes it: to the evaluated frame, and on to every panel's shapes.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use backlot_authoring::{Address, Compiler, Document, Value};
use backlot_session::Session;
use backlot_timeline::Time;
use glam::vec2;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");

/// A minute, with 200 tracks of 100 keys each.
fn source() -> Result<String, Box<dyn Error>> {
    let mut text = "format = 1\nfps = 30\nduration = 60\n[sets.level]\nmodel = \"courtyard.glb\"\n".to_owned();
    let actor = "model = \"fox.glb\"\nclips = [{ at = 0, clip = \"Walk\", length = 60 }]";
    for (table, count, lines) in
        [("actors", 40, actor), ("cameras", 60, "aim = [0, 1, -5]"), ("lights", 100, "kind = \"point\"")]
    {
        for index in 0..count {
            writeln!(text, "\n[{table}.n{index}]\n{lines}\nposition = [")?;
            (0..100)
                .try_for_each(|key| writeln!(text, "  {{ at = \"{}f\", value = [{index}, 1, {key}] }},", key * 18))?;
            text += "]\n";
        }
    }
    Ok(text)
}

fn median(runs: u8, mut run: impl FnMut(u8)) -> Duration {
    let timed = |index| {
        let start = Instant::now();
        run(index);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(timed).collect();
    times.sort();
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let document = Document::parse(source()?, format!("{DEMO}/large.cut.toml"))?;
    let fresh = median(5, |_| drop(black_box(Compiler::default().compile(&document))));
    let mut session = Session::new(document, Compiler::default());
    assert!(session.cutscene().is_some(), "{:?}", session.problems());
    session.seek(Time::from_seconds(30.0));
    println!(
        "Compiling afresh takes {fresh:.2?}.\n{:<12}{:>14}{:>10}{:>18}",
        "Moving", "to the frame", "ratio", "with all panels"
    );
    for (name, owner) in [("a light", "lights.n0"), ("an actor", "actors.n0"), ("a camera", "cameras.n0")] {
        let owner: Address = owner.parse()?;
        session.select([owner.clone()]);
        let [alone, drawn] = [false, true].map(|draws| {
            median(101, |run| {
                let moved = session.set(&owner.key("position"), Value::list([f64::from(run), 2.0, 50.0]));
                assert!(moved.is_ok());
                black_box((session.frame().time, draws.then(|| session.view(vec2(1600.0, 900.0)))));
            })
        });
        println!("{name:<12}{alone:>14.2?}{:>10.3}{drawn:>18.2?}", alone.div_duration_f64(fresh));
    }
    Ok(())
}
