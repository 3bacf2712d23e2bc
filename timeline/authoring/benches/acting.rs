//! Clip sizes beside ACL's and gltfpack's, and the time to pose actors and to load them. Needs `BACKLOT_SHARED`, and
//! `npm install` in tests/oracles.

#[path = "../tests/acting/reference.rs"]
mod reference;

use std::collections::BTreeSet;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use backlot_authoring::{Compiler, Document, Export, export};
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use serde_json::Value;

use self::reference::REFERENCE_CLIPS;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MANNEQUIN: &str = "corpus/characters/quaternius_mannequin/AnimationLibrary_Godot_Standard.gltf";
const POSES: usize = 2000;

struct Bench {
    shared: PathBuf,
    compiler: Compiler,
}

/// The least seconds of many runs.
fn fastest(runs: usize, mut run: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::MAX, f64::min)
}

impl Bench {
    fn compile(&mut self, seconds: f64, body: &str) -> Result<Cutscene> {
        let text = format!("format = 1\nfps = 30\nduration = {seconds}\n{body}\n[cameras.main]\nposition = [0, 1, 5]");
        let compilation = self.compiler.compile(&Document::parse(text, self.shared.join("bench.cut.toml"))?);
        compilation.cutscene.ok_or_else(|| format!("{:?}", compilation.problems).into())
    }

    fn export(&mut self, seconds: f64, body: &str) -> Result<Export> {
        Ok(export(&self.compile(seconds, body)?, &self.shared, &self.shared, 1e-4)?)
    }

    fn clips(&mut self) -> Result<()> {
        println!(
            "{:<42} {:>7} {:>7} {:>8} {:>7} {:>10} {:>10}",
            "clip", "bytes", "ACL", "gltfpack", "mm", "ns played", "ns seeking"
        );
        let mut totals = [0; 3];
        for (model, clip, scale, seconds, acl) in REFERENCE_CLIPS {
            let actor = format!("[actors.a]\nmodel = '{model}'\nscale = {scale}\n");
            let exported = self.export(seconds, &format!("{actor}clips = [{{ clip = {clip} }}]"))?;
            let bytes = exported.bytes.len() - self.export(seconds, &actor)?.bytes.len();
            let (cutscene, mut frames) = (Cutscene::from_bytes(&exported.bytes)?, vec![Default::default()]);
            let [played, seeking] = [1, 1237].map(|stride| {
                let time = |pose: usize| Time::from_seconds(seconds * (pose * stride % POSES) as f64 / POSES as f64);
                let times: Vec<Time> = (0..POSES).map(time).collect();
                let mut pose = |&time: &Time| cutscene.parts().cast.evaluate(time.into(), black_box(&mut frames));
                fastest(100, || times.iter().for_each(&mut pose)) * 1e9 / POSES as f64
            });
            let name = cutscene.roles()[0].clips().next().unwrap_or_default();
            let (packed, error) =
                (self.gltfpack(model, name)?, exported.report.worst_error.map_or(0.0, |error| error.metres));
            let label = format!("{}, {name}", Path::new(model).file_stem().unwrap_or_default().display());
            println!("{label:<42} {bytes:>7} {acl:>7} {packed:>8} {:>7.3} {played:>10.0} {seeking:>10.0}", error * 1e3);
            totals = [totals[0] + bytes, totals[1] + acl, totals[2] + packed];
        }
        let [ours, acl, packed] = totals;
        let share = |peer: usize| ours as f64 / peer as f64;
        println!(
            "{:<42} {ours:>7} {acl:>7} {packed:>8}   {:.2} of ACL, {:.2} of gltfpack",
            "total",
            share(acl),
            share(packed)
        );
        Ok(())
    }

    /// The compressed bytes of one clip's keys, with the JSON not counted.
    fn gltfpack(&mut self, model: &str, clip: &str) -> Result<usize> {
        let (mut model, folder) = ((*self.compiler.model(self.shared.join(model))?).clone(), tempfile::tempdir()?);
        model.clips.retain(|other| other.name == clip);
        let [input, output] = ["in.glb", "out.gltf"].map(|name| folder.path().join(name));
        std::fs::write(&input, backlot_assets::write_glb(&model)?)?;
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/oracles/node_modules/.bin/gltfpack");
        let mut command = Command::new(program);
        command
            .args(["-cc", "-ar", "16", "-at", "24", "-af", "30", "-i"])
            .arg(input)
            .arg("-o")
            .arg(&output)
            .output()?;
        let gltf: Value = serde_json::from_slice(&std::fs::read(output)?)?;
        let index = |value: &Value| value.as_u64().unwrap_or_default() as usize;
        let samplers = gltf["animations"][0]["samplers"].as_array().ok_or("gltfpack wrote no clip")?;
        let accessors = samplers.iter().flat_map(|sampler| [index(&sampler["input"]), index(&sampler["output"])]);
        let views: BTreeSet<usize> =
            accessors.map(|accessor| index(&gltf["accessors"][accessor]["bufferView"])).collect();
        Ok(views
            .into_iter()
            .map(|view| index(&gltf["bufferViews"][view]["extensions"]["EXT_meshopt_compression"]["byteLength"]))
            .sum())
    }

    fn crowds(&mut self) -> Result<()> {
        for count in [10, 100, 1000] {
            let actor = |index: u32| {
                let (walk, jog) = (f64::from(index) * 0.013, f64::from(index) * 0.007);
                let clips = format!(
                    "{{ clip = 'Walk_Loop', offset = {walk}, length = 4 }}, {{ at = 1, clip = 'Jog_Fwd_Loop', offset = {jog}, length = 4 }}"
                );
                format!("[actors.n{index}]\nmodel = '{MANNEQUIN}'\nposition = [{index}, 0, 0]\nclips = [{clips}]\n")
            };
            let (cutscene, mut frame) =
                (self.compile(5.0, &(0..count).map(actor).collect::<String>())?, Frame::default());
            let seconds = fastest(200, || evaluate(&cutscene, Time::from_seconds(2.317), black_box(&mut frame)));
            let (joints, each) = (cutscene.roles()[0].rig().len(), seconds * 1e6 / f64::from(count));
            println!(
                "{count:>5} crossfading actors of {joints} nodes: {:.3} ms a frame, {each:.2} µs each",
                seconds * 1e3
            );
        }
        Ok(())
    }

    fn loading(&mut self) -> Result<()> {
        let knight = "corpus/characters/kaykit/Knight.glb";
        let stock = |clips: [&str; 6]| {
            let takes = clips
                .iter()
                .zip(0..)
                .map(|(clip, index)| format!("{{ at = {}, clip = '{clip}', length = 10.4 }},", index * 10));
            format!("clips = [{}]", takes.collect::<String>())
        };
        let capture = |take: &str| format!("clips = [{{ file = '{take}', clip = 0, length = 60 }}]");
        let rail = "rail.points = [[0, 0, 0], [9, 0, 9], [0, 0, 20], [-20, 0, 20], [-20, 0, 0]]".to_owned();
        let mixed = [
            (knight, stock(["Idle", "Walking_A", "Cheer", "2H_Melee_Attack_Spin", "Interact", "Sit_Floor_Idle"])),
            (MANNEQUIN, stock(["Idle_Loop", "Walk_Loop", "Dance_Loop", "Idle_Talking_Loop", "Roll", "Jog_Fwd_Loop"])),
            (MANNEQUIN, rail),
            (knight, capture("reference/cmu_01_01.glb")),
        ];
        let captures = [
            (knight, capture("corpus/bvh/cmu_01_01.bvh")),
            (MANNEQUIN, capture("corpus/bvh/cmu_01_01.bvh")),
            (knight, capture("corpus/bvh/rokoko_jesse_dance.bvh")),
            (MANNEQUIN, capture("corpus/bvh/rokoko_jesse_dance.bvh")),
        ];
        for (label, actors) in [("stock clips, a rail and a capture", mixed), ("captures at 100 and 120 fps", captures)]
        {
            let actor = |(index, (model, keys)): (usize, &(&str, String))| {
                format!("[actors.n{index}]\nmodel = '{model}'\n{keys}\n")
            };
            let start = Instant::now();
            let bytes = self.export(60.0, &actors.iter().enumerate().map(actor).collect::<String>())?.bytes;
            let (exporting, loading) =
                (start.elapsed().as_secs_f64(), fastest(100, || _ = black_box(Cutscene::from_bytes(&bytes))));
            println!(
                "60 s, four actors, {label}: {} bytes, made in {exporting:.1} s, loaded in {:.2} ms",
                bytes.len(),
                loading * 1e3
            );
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let shared =
        std::env::var_os("BACKLOT_SHARED").ok_or("set BACKLOT_SHARED to the folder with corpus/ and reference/")?;
    let mut bench = Bench { shared: shared.into(), compiler: Compiler::default() };
    bench.clips()?;
    bench.crowds()?;
    bench.loading()
}
