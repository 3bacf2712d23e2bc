//! How long one edit takes to reach the evaluated frame in a large file, beside compiling that file afresh.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use backlot_authoring::{Address, Compiler, Document};
use backlot_timeline::{Frame, Time, evaluate};

const KEYS: usize = 100;
const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");

/// 200 tracks of 100 keys each.
fn source() -> Result<String, Box<dyn Error>> {
    let mut text = "format = 1\nfps = 30\nduration = 60\n[sets.level]\nmodel = \"courtyard.glb\"\n".to_owned();
    let actor = "model = \"fox.glb\"\nclips = [{ at = 0, clip = \"Walk\", length = 60 }]";
    let tables = [("actors", 40, actor), ("cameras", 60, "aim = \"n0/head\""), ("lights", 100, "kind = \"point\"")];
    for (table, count, lines) in tables {
        for index in 0..count {
            writeln!(text, "\n[{table}.n{index}]\n{lines}\nposition = [")?;
            for key in 0..KEYS {
                writeln!(text, "  {{ at = \"{}f\", value = [{index}, {}, {key}] }},", key * 18, table.len())?;
            }
            text += "]\n";
        }
    }
    Ok(text)
}

fn median(runs: usize, mut run: impl FnMut(usize)) -> Duration {
    let timed = |index| {
        let start = Instant::now();
        run(index);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(timed).collect();
    times.sort();
    times[runs / 2]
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
    let fresh = median(9, |_| show(&mut Compiler::default(), &document));
    println!("compile afresh          {fresh:>10.2?}");
    for table in ["lights", "cameras", "actors"] {
        let address: Address = format!("{table}.n0.position[50].value[1]").parse()?;
        let edit = median(301, |run| {
            document.set(&address, run as f64).expect("the key exists");
            show(&mut compiler, &document);
        });
        println!("edit a key of {table:<9} {edit:>10.2?}  {:.0} times faster", fresh.div_duration_f64(edit));
    }
    println!(
        "parse {:>7} bytes     {:>10.2?}",
        text.len(),
        median(9, |_| _ = black_box(Document::parse(&*text, &path)))
    );
    println!("patch the text          {:>10.2?}", median(9, |_| _ = black_box(document.edited_text())));
    Ok(())
}
