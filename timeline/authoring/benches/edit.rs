//! How long one edit takes to reach the evaluated frame in a large file, beside compiling that file afresh.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use backlot_authoring::{Address, Compiler, Document};
use backlot_timeline::{Frame, Time, evaluate};

const KEYS: usize = 100;
const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");

/// A minute, with 200 tracks of 100 keys each. The first 30 cameras follow the first 30 actors' heads, and the very
/// first does so from straight above, which takes the most working out.
fn source() -> Result<String, Box<dyn Error>> {
    let mut text = "format = 1\nfps = 30\nduration = 60\n[sets.level]\nmodel = \"courtyard.glb\"\n".to_owned();
    let actor = "model = \"fox.glb\"\nclips = [{ at = 0, clip = \"Walk\", length = 60 }]";
    for (table, count) in [("actors", 40), ("cameras", 60), ("lights", 100)] {
        for index in 0..count {
            let lines = match table {
                "actors" => actor.into(),
                "cameras" if index < 30 => format!("aim = \"n{index}/head\""),
                "cameras" => "aim = [0, 1, -5]".into(),
                _ => "kind = \"point\"".into(),
            };
            writeln!(text, "\n[{table}.n{index}]\n{lines}\nposition = [")?;
            let x = if table == "cameras" && index > 0 { index + 10 } else { index };
            let y = if table == "actors" { 0 } else { 3 };
            for key in 0..KEYS {
                writeln!(text, "  {{ at = \"{}f\", value = [{x}, {y}, {key}] }},", key * 18)?;
            }
            text += "]\n";
        }
    }
    Ok(text)
}

fn fastest(runs: usize, mut run: impl FnMut(usize)) -> Duration {
    let timed = |index| {
        let start = Instant::now();
        run(index);
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or_default()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (text, path) = (source()?, format!("{DEMO}/large.cut.toml"));
    let (mut document, mut compiler, mut frame) =
        (Document::parse(&*text, &path)?, Compiler::default(), Frame::default());
    let mut show = |compiler: &mut Compiler, document: &Document| {
        let compilation = compiler.compile(document);
        let cutscene = compilation.cutscene.unwrap_or_else(|| panic!("{:?}", compilation.problems));
        evaluate(&cutscene, Time::from_seconds(30.0), &mut frame);
    };
    let fresh = fastest(5, |_| show(&mut Compiler::default(), &document));
    println!("compile afresh                    {fresh:>10.2?}");
    let tracks = [
        ("a light", "lights.n0"),
        ("an actor", "actors.n39"),
        ("a camera", "cameras.n59"),
        ("an actor who is followed", "actors.n1"),
        ("a camera that follows", "cameras.n1"),
        ("one that looks straight down", "cameras.n0"),
    ];
    for (what, track) in tracks {
        let address: Address = format!("{track}.position[50].value[1]").parse()?;
        let edit = fastest(101, |run| {
            document.set(&address, 3.001 + run as f64 / 1000.0).expect("the key exists");
            show(&mut compiler, &document);
        });
        println!("edit {what:<28} {edit:>10.2?}  {:.0} times faster", fresh.div_duration_f64(edit));
    }
    println!(
        "parse {:>7} bytes               {:>10.2?}",
        text.len(),
        fastest(5, |_| _ = black_box(Document::parse(&*text, &path)))
    );
    println!("patch the text                    {:>10.2?}", fastest(5, |_| _ = black_box(document.edited_text())));
    Ok(())
}
