//! Loads levels of growing size, beside Blender's import of the same files.
//!
//! `BLENDER_PYTHON` names a Python that has `bpy`. Without it only GLB is measured, and with no peer. Times are CPU
//! time on Linux, where the peak memory is also known.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use backlot_assets::{Material, Mesh, Model, Node, Primitive, load, write_glb};
use glam::{Vec2, Vec3};

/// Squares along the sides of a tile, which makes 2,000 triangles.
const TILE: [u32; 2] = [40, 25];
const RUNS: usize = 15;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    if let [_, flag, path] = &arguments[..]
        && flag == "--load"
    {
        return load_once(Path::new(path));
    }
    let folder = tempfile::tempdir().unwrap();
    let python = std::env::var("BLENDER_PYTHON").ok();
    println!("format  triangles  seconds  peak MB  time x  memory x  Blender s  faster by");
    let mut previous = [None; 3];
    for triangles in [100_000, 1_000_000, 10_000_000] {
        let glb = folder.path().join("level.glb");
        std::fs::write(&glb, write_glb(&level(triangles)).unwrap()).unwrap();
        let peer = python.as_deref().filter(|_| triangles <= 1_000_000);
        let formats = if peer.is_some() { &["glb", "fbx", "obj"][..] } else { &["glb"] };
        for (format, previous) in formats.iter().zip(&mut previous) {
            let path = glb.with_extension(format);
            let blender = peer.map(|python| blender_seconds(python, &path));
            let runs = (0..RUNS).map(|_| measure(&path, triangles));
            let ours = runs.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap();
            let shown = |value: Option<f64>| value.map_or(String::new(), |value| format!("{value:.1}"));
            let [time, memory] = [0, 1].map(|i| shown(previous.map(|before: [f64; 2]| ours[i] / before[i])));
            let (faster, blender) = (shown(blender.map(|theirs| theirs / ours[0])), shown(blender));
            println!(
                "{format:6} {triangles:10} {:8.3} {:8.0} {time:>7} {memory:>9} {blender:>10} {faster:>10}",
                ours[0], ours[1]
            );
            *previous = Some(ours);
        }
    }
}

/// Rolling ground in tiles that share nothing, with normals, UVs and eight materials.
fn level(triangles: u32) -> Model {
    let mut model = Model::default();
    model.materials = vec![Material::default(); 8];
    let [across, along] = TILE;
    for tile in 0..triangles / (across * along * 2) {
        let origin = Vec3::new((tile % 64 * across) as f32, 0.0, (tile / 64 * along) as f32);
        let mut ground = Primitive::default();
        for (x, z) in (0..=along).flat_map(|z| (0..=across).map(move |x| (x, z))) {
            let flat = Vec3::new(x as f32, 0.0, z as f32);
            let phase = (origin + flat) * 0.37;
            ground.positions.push(flat.with_y(phase.x.sin() + phase.z.cos()));
            ground.normals.push(Vec3::new(-0.37 * phase.x.cos(), 1.0, 0.37 * phase.z.sin()));
            ground.uvs[0].push(Vec2::new(flat.x / across as f32, flat.z / along as f32));
            if x < across && z < along {
                let (here, next_row) = (z * (across + 1) + x, (z + 1) * (across + 1) + x);
                ground.indices.extend([here, next_row, here + 1, here + 1, next_row, next_row + 1]);
            }
        }
        ground.material = Some(tile as usize % 8);
        let (mut mesh, mut node) = (Mesh::default(), Node::default());
        mesh.primitives.push(ground);
        (node.mesh, node.rest.translation) = (Some(model.meshes.len()), origin);
        model.meshes.push(mesh);
        model.nodes.push(node);
    }
    model
}

/// Seconds and peak megabytes, from a fresh process.
fn measure(path: &Path, triangles: u32) -> [f64; 2] {
    let output = Command::new(std::env::current_exe().unwrap()).arg("--load").arg(path).output().unwrap();
    let (loaded, figures): (u32, _) = serde_json::from_slice(&output.stdout).expect("the level should load");
    assert_eq!(loaded, triangles);
    figures
}

fn load_once(path: &Path) {
    let (wall, cpu) = (Instant::now(), cpu_seconds());
    let model = load(path).unwrap();
    let seconds = cpu_seconds().zip(cpu).map_or(wall.elapsed().as_secs_f64(), |(end, start)| end - start);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).and_then(|kb| kb.parse().ok());
    println!("[{}, [{seconds}, {}]]", model.report().triangles, peak.unwrap_or(0.0) / 1024.0);
}

fn cpu_seconds() -> Option<f64> {
    // The kernel brings the figure up to date when the thread gives way.
    std::thread::sleep(std::time::Duration::from_micros(1));
    let nanoseconds: f64 =
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse().ok()?;
    Some(nanoseconds / 1e9).filter(|seconds| *seconds > 0.0)
}

/// Importing the GLB also makes the other formats from it.
fn blender_seconds(python: &str, path: &Path) -> f64 {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/blender_import.py");
    let convert = path.extension().is_some_and(|extension| extension == "glb").then_some("--convert");
    let output = Command::new(python).arg(script).arg(path).args(convert).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let seconds = text.lines().find_map(|line| line.strip_prefix("seconds ")?.parse().ok());
    seconds.unwrap_or_else(|| panic!("Blender failed: {}", String::from_utf8_lossy(&output.stderr)))
}
