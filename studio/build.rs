//! Lists the files of assets/demo for src/demo.rs to embed.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| env::var_os(name).ok_or_else(|| io::Error::other(format!("{name} is not set")));
    println!("cargo::rerun-if-changed=../assets/demo");
    let folder = Path::new(&variable("CARGO_MANIFEST_DIR")?).join("../assets/demo");
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    let entry = |name| {
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../assets/demo/\", {name:?}))),")
    };
    let entries: String = names.iter().map(entry).collect();
    fs::write(Path::new(&variable("OUT_DIR")?).join("demo_files.rs"), format!("&[{entries}]"))
}
