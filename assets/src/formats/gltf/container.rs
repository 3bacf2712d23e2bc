//! From a file's bytes to its JSON and binary chunk.

use gltf::json::Root;
use serde_json::Value;

use super::animation;
use crate::error::{Result, damaged, require, unsupported};
use crate::{Model, decode_text};

pub(super) fn open<'a>(bytes: &'a [u8], model: &mut Model) -> Result<(Root, Option<&'a [u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    let text = decode_text(json);
    Ok((parse(text.trim_end_matches('\0'), model)?, binary))
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word) as usize);
    require!(bytes.len() >= 20, "the file is truncated: it ends inside the GLB header");
    if word(4) != 2 {
        return Err(wrong_version(&word(4).to_string()));
    }
    let length = word(8);
    require!(length <= bytes.len(), "the file is truncated: it has {} of its {length} bytes", bytes.len());
    let (mut json, mut binary, mut at) = (None, None, 12);
    while at + 8 <= length {
        let end = at + 8 + word(at);
        require!(end <= length, "the GLB chunk at byte {at} runs past the end: the file is truncated or damaged");
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(&bytes[at + 8..end])),
            b"BIN\0" => binary = binary.or(Some(&bytes[at + 8..end])),
            _ => {}
        }
        at = end;
    }
    Ok((json.ok_or_else(|| damaged!("the GLB has no JSON chunk"))?, binary))
}

fn wrong_version(version: &str) -> crate::Error {
    unsupported!("this is glTF {version}, and only glTF 2 is read; export it again")
}

fn parse(text: &str, model: &mut Model) -> Result<Root> {
    let check_version = |v: &str| if v.split('.').next() == Some("2") { Ok(()) } else { Err(wrong_version(v)) };
    let strict_error = match serde_json::from_str::<Root>(text) {
        Ok(root) => return check_version(&root.asset.version).map(|()| root),
        Err(error) => error,
    };
    let mut value: Value = serde_json::from_str(text).map_err(|error| explain(&error, text))?;
    let Some(version) = value["asset"]["version"].as_str() else {
        return Err(damaged!("this is JSON but not glTF: it has no asset.version"));
    };
    check_version(version)?;
    relax(&mut value, model);
    let relaxed = value.to_string();
    serde_json::from_str(&relaxed).map_err(|error| match cause(&error) == cause(&strict_error) {
        true => explain(&strict_error, text),
        // The strict reading stopped at something that is allowed, and the rewritten text has no lines to count.
        false => {
            let end = relaxed.floor_char_boundary(error.column());
            let before = &relaxed[relaxed.floor_char_boundary(end.saturating_sub(80))..end];
            damaged!("invalid glTF JSON: {} at the end of `{before}`", cause(&error))
        }
    })
}

/// Without its line and column.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

/// Rewrites what glTF allows and the `gltf` crate does not: a scene with no nodes, a channel with no node, and
/// an integer written as `1.0`.
fn relax(root: &mut Value, model: &mut Model) {
    fn entries<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        parent.get_mut(key)?.as_array_mut()
    }
    write_integers_plainly(root);
    for scene in entries(root, "scenes").into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let nodes = root["nodes"].as_array().into_iter().flatten().enumerate();
    let camera_nodes = nodes.filter_map(|(index, node)| Some((node["camera"].as_u64()?, index))).collect();
    for channels in entries(root, "animations").into_iter().flatten().filter_map(|clip| entries(clip, "channels")) {
        channels.retain_mut(|channel| animation::aim_at_node(channel, &camera_nodes, model));
    }
}

fn write_integers_plainly(value: &mut Value) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(write_integers_plainly),
        Value::Object(fields) => fields.values_mut().for_each(write_integers_plainly),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| f64::from(*number as u32) == *number) {
                *value = (whole as u32).into();
            }
        }
    }
}

fn explain(error: &serde_json::Error, text: &str) -> crate::Error {
    if error.is_eof() {
        return damaged!("the file is truncated: its JSON breaks off at line {}", error.line());
    }
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default().as_bytes();
    let near = line.get(error.column().saturating_sub(2)..).unwrap_or_default();
    let overflows = error.to_string().starts_with("number out of range");
    if overflows
        || near.windows(3).take(3).any(|word| word.eq_ignore_ascii_case(b"nan") || word.eq_ignore_ascii_case(b"inf"))
    {
        return damaged!("line {}, column {}: a number is NaN or infinite", error.line(), error.column());
    }
    damaged!("invalid glTF JSON: {error}")
}
