//! Putting things on the timeline: whatever belongs on a track, and whatever is dropped on one.

mod clips;
mod cuts;
mod keys;

use std::path::Path;
use std::sync::Arc;

use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Value};
use backlot_timeline::Time;
use glam::Vec2;

use super::edit;
use super::layout::Layout;
use super::sheet::{Style, Track};
use super::survey::file_kind;
use crate::editing::renaming::ask_new_name;
use crate::paths::written_path;
use crate::{Answer, Cargo, Outcome, Session};
use clips::add_from_model;
pub(crate) use clips::clip_fields;
pub(super) use clips::{ask_clip, clip_choices, clip_items, clips_at};
pub(super) use cuts::ask_camera;
pub(crate) use cuts::camera_items;
use keys::add_key;
pub(super) use keys::track_items;

/// The frame that is on screen.
pub(super) fn here(session: &Session) -> Time {
    let (rate, playhead) = (session.frame_rate(), session.playhead());
    if session.is_playing() { rate.time_of(rate.frame_at(playhead)) } else { playhead }
}

/// What one of a track's items is called.
pub(super) fn noun(track: &Track) -> String {
    let name = track.property.name.strip_suffix('s').unwrap_or("cue");
    match track.style {
        Style::Keys => "a key".into(),
        Style::Shots => "a cut".into(),
        _ => format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }),
    }
}

/// What an empty track says.
pub(super) fn advice(track: &Track) -> &'static str {
    match track.property.name {
        "shots" => "The first camera is on throughout. Double-click to cut to another",
        "clips" => "Drop a clip here, or double-click to choose one",
        "sounds" => "Drop a sound here, or double-click to choose one",
        "lines" => "Double-click to write a line of dialogue",
        "events" => "Double-click to add an event for the game",
        "holds" => "Double-click to make the game wait here",
        _ => "Double-click to add one",
    }
}

/// Adds whatever belongs on a track, asking which where there is a choice.
pub(super) fn add_to(session: &mut Session, track: &Arc<Track>, at: Time) -> Outcome {
    session.refuse_if_locked(&track.id)?;
    let first = track.items.first().and_then(|first| track.table(first));
    match (track.style, file_kind(track.fields)) {
        (Style::Keys, _) => add_key(session, &track.address, track.unshown(at)),
        (Style::Shots, _) => session.offer_menu(camera_items(session, at), None),
        _ if track.is_lines() => {
            crate::dialogue::ask_line(session, at, first.and_then(|line| line.get("speaker")).cloned())
        }
        (_, Some(FileKind::Model)) => {
            let items = clip_items(session, track, at);
            session.offer_menu(items, None)
        }
        (_, Some(FileKind::Sound)) => match first.and_then(|sound| sound.get("file")) {
            Some(file) => add(session, track, at, vec![("file", file.clone())]),
            None => ask_sound(session, at),
        },
        _ if track.items.iter().any(|item| item.index.is_none()) => Err("This track holds only one thing".into()),
        _ if track.is_pins() => crate::curves::pin_nearest(session, &track.address, track.unshown(at)),
        _ if track.property.name == "titles" => add(session, track, at, vec![("text", "Title".into())]),
        _ if track.has("name") => {
            let (track, title) = (track.clone(), format!("Name for {}", noun(track)));
            let text = unused_name(&track);
            let then =
                Answer::new(move |session, name: &str| add(session, &track, at, vec![("name", name.trim().into())]));
            session.ask_text(&title, &text, then)
        }
        _ => add(session, track, at, Vec::new()),
    }
}

fn add(session: &mut Session, track: &Track, at: Time, fields: Vec<(&str, Value)>) -> Outcome {
    session.refuse_if_locked(&track.id)?;
    let label = format!("Add {}", noun(track));
    let added =
        session.attempt(&label, |document| Ok(edit::add(document, &track.address, track.unshown(at), fields)?))?;
    session.select([added]);
    Ok(())
}

fn unused_name(track: &Track) -> String {
    let stem = track.property.name.trim_end_matches('s');
    let mut names = (1..).map(|number| format!("{stem}_{number}"));
    names.find(|name| track.items.iter().all(|item| item.label != *name)).unwrap_or_default()
}

/// It asks for no name, so that markers can be tapped in during playback.
pub(super) fn add_marker(session: &mut Session) -> Outcome {
    add_marker_at(session, here(session))
}

pub(super) fn add_marker_at(session: &mut Session, at: Time) -> Outcome {
    let markers = session.sheet().markers.clone().ok_or("`markers` is not a list")?;
    match markers.items.iter().find(|marker| markers.shown(marker.at) == at) {
        Some(marker) => ask_new_name(session, markers.address_of(marker)),
        None => add(session, &markers, at, vec![("name", unused_name(&markers).into())]),
    }
}

pub(super) fn ask_sound(session: &mut Session, at: Time) -> Outcome {
    session.choose_file("Choose a sound", FileKind::Sound, move |session, path| add_sound(session, path, at))
}

pub(crate) fn add_sound(session: &mut Session, path: &Path, at: Time) -> Outcome {
    let (list, file) = (Address::default().key("sounds"), written_path(session.document(), path));
    session.refuse_if_locked(&list)?;
    let at = session.sheet().track(&list).map_or(at, |sounds| sounds.unshown(at));
    let sound =
        session.attempt("Add a sound", |document| Ok(edit::add(document, &list, at, vec![("file", file.into())])?))?;
    session.select([sound]);
    Ok(())
}

/// A drop on the names goes to the playhead.
pub(super) fn receive(session: &mut Session, cargo: &Cargo, position: Vec2) -> Outcome<bool> {
    let layout = Layout::of(session);
    let is_on_lanes = position.x >= layout.ruler.axis.left;
    let at = if is_on_lanes { layout.ruler.frame_at(session, position.x) } else { here(session) };
    let lines = layout.row_at(position.y).and_then(|row| row.track.clone()).filter(|track| track.is_lines());
    if let Some((Cargo::Sound(path), track)) = lines.map(|track| (cargo, track)) {
        session.refuse_if_locked(&track.id)?;
        let speaker = track.items.first().and_then(|line| track.table(line)?.get("speaker").cloned());
        match track.items.iter().find(|line| track.span(line).contains(&at)) {
            Some(line) => crate::dialogue::give_voice(session, &track.address_of(line), path)?,
            None => crate::dialogue::add_voice(session, path, at, speaker)?,
        }
        return Ok(true);
    }
    match (cargo, clips_at(&layout, position.y)) {
        (Cargo::Sound(path), _) => add_sound(session, path, at)?,
        (Cargo::Clip { model, name }, Some(track)) => add_from_model(session, &track, at, model, Some(name))?,
        (Cargo::Clip { .. }, None) => return Err("Drop a clip on an actor's rows".into()),
        (Cargo::Model(path), Some(track)) if session.model(path).is_ok_and(|model| !model.clips.is_empty()) => {
            add_from_model(session, &track, at, path, None)?;
        }
        (Cargo::Cutscene(_), _) => {
            session.seek(at);
            return Ok(false);
        }
        _ => return Ok(false),
    }
    Ok(true)
}
