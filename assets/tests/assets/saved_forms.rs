//! Files as people save them give the clean file's result.

use backlot_assets::{ErrorKind, Model, find_file, write_glb};

use crate::samples::{BVH, FBX, Folder, Gltf, MTL, OBJ, png};

/// Everything but where the files were.
fn content(mut model: Model) -> String {
    model.files.clear();
    model.images.iter_mut().for_each(|image| image.name.clear());
    format!("{model:?}")
}

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("trailing spaces and lines", (text.replace('\n', " \t\n") + "\n\n").into()),
        ("a stray zero byte", text.replacen("Z up", "Z\0up", 1).into()),
        ("no last line end", text.trim_end().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-16 with no mark", text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("byte order mark", marked.into()),
        ("CR", text.replace('\n', "\r").into()),
    ]
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let folder = Folder::furnished();
    for (name, text) in [("a.gltf", &*Gltf::furnished().text()), ("a.obj", OBJ), ("a.bvh", BVH), ("a.fbx", FBX)] {
        let clean = content(folder.load(name, text).unwrap());
        for (form, bytes) in forms(text) {
            assert_eq!(folder.load(name, bytes).map(content).as_ref(), Ok(&clean), "{name} with {form}");
        }
    }
    let clean = content(folder.load("a.obj", OBJ).unwrap());
    for (form, bytes) in forms(MTL) {
        folder.write("crate.mtl", bytes);
        assert_eq!(content(folder.load("a.obj", OBJ).unwrap()), clean, "MTL with {form}");
    }
}

#[test]
fn decimal_commas_and_windows_1252_names_are_read() {
    let folder = Folder::furnished();
    for (name, text) in [("a.obj", OBJ), ("a.bvh", BVH)] {
        let commas = text.replace(".5", ",5").replace(".25", ",25");
        assert_eq!(content(folder.load(name, commas).unwrap()), content(folder.load(name, text).unwrap()));
    }
    assert_eq!(folder.load("a.obj", b"o caf\xe9\nv 0 0 0\np 1").unwrap().nodes[0].name, "café");
}

#[test]
fn the_extension_may_be_in_capitals_wrong_or_absent() {
    let folder = Folder::furnished();
    let glb = write_glb(&Gltf::square().load().unwrap()).unwrap();
    for (name, bytes, first_node) in [
        ("A.OBJ", OBJ.as_bytes(), "lid"),
        ("crate.obj.txt", OBJ.as_bytes(), "lid"),
        ("binary.gltf", &glb, "square"),
        ("download", &glb, "square"),
        ("take.txt", BVH.as_bytes(), "shoulder"),
        ("sign.glb", FBX.as_bytes(), "board"),
    ] {
        assert_eq!(folder.load(name, bytes).unwrap().nodes[0].name, first_node, "{name}");
    }
}

#[test]
fn a_buffer_is_found_however_its_name_is_written() {
    let (folder, gltf) = (Folder::new(), Gltf::square());
    folder.write("Мои модели/50%25 box.bin", &gltf.data);
    for uri in [
        "Мои модели/50%25 box.bin",
        "%D0%9C%D0%BE%D0%B8%20модели/50%2525%20box.bin",
        ".\\мои МОДЕЛИ\\50%2525 BOX.BIN",
        "file:///C:/Users/ann/Мои модели/50%2525 box.bin",
    ] {
        assert_eq!(folder.load("a.gltf", gltf.text_with_buffer(uri)).unwrap().report().triangles, 2, "{uri}");
    }
}

#[test]
fn a_renamed_library_and_a_texture_from_another_drive_are_found() {
    let folder = Folder::new();
    folder.write("Old Crate.MTL", MTL.replace("textures/wood.png", r"C:\Users\ann\My Maps\Wood.png"));
    let texture = folder.write("wood.png", png(&[[1; 4]]));
    let model = folder.load("old crate.obj", OBJ).unwrap();
    assert_eq!((model.files.last(), model.warnings.len()), (Some(&texture), 0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_fits_two_files_is_refused_with_both() {
    let folder = Folder::new();
    let exact = folder.write("Hero.glb", "a");
    folder.write("HERO.glb", "b");
    assert_eq!(find_file(&folder.path(""), "Hero.glb").unwrap(), exact);
    let error = find_file(&folder.path(""), "hero.glb").unwrap_err();
    assert!(error.kind() == ErrorKind::Unreadable && error.message().contains("HERO.glb or Hero.glb"), "{error}");
}
