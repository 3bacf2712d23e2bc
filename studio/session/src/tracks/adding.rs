//! Putting things on the timeline: keys, clips, cuts, sounds, events and markers.

use std::path::Path;
use std::sync::Arc;

use backlot_assets::{find_file, real_path};
use backlot_authoring::schema::{FileKind, Kind, Property};
use backlot_authoring::{Address, Document, Value};
use backlot_timeline::Time;
use glam::Vec2;

use super::layout::Layout;
use super::sheet::{Style, Track};
use super::survey::{file_kind, file_name};
use super::{edit, words};
use crate::canvas::icon;
use crate::places::{outward, written_path};
use crate::{Answer, Cargo, Item, Outcome, Panel, Request, Session};

impl Session {
    /// As [`Session::edit`], but an edit that the compiler finds a new error in is refused with that error.
    pub(crate) fn attempt<T>(&mut self, label: &str, edit: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        let errors = |session: &Self| -> Vec<String> {
            session.problems().iter().filter(|problem| problem.is_error()).map(|error| error.message.clone()).collect()
        };
        let before = errors(self);
        let result = self.preview(edit)?;
        let after = errors(self);
        if let Some(error) = after.iter().find(|error| after.len() > before.len() && !before.contains(error)) {
            self.cancel();
            return Err(error.into());
        }
        self.commit(label);
        Ok(result)
    }

    pub(crate) fn refuse_if_locked(&self, address: &Address) -> Outcome {
        if self.is_locked(address) { Err("This track is locked".into()) } else { Ok(()) }
    }
}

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
            session.request(Request::Text { title, text, over: None, then });
            Ok(())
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

/// A key with the value that the property has there already.
fn add_key(session: &mut Session, property: &Address, at: Time) -> Outcome {
    session.refuse_if_locked(property)?;
    let key = session.attempt("Add a key", |document| {
        let value = document.value_at(property, at).ok_or_else(|| format!("Give `{property}` a value to key"))?;
        Ok(document.set_key(property, at, value)?)
    })?;
    session.select([key]);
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
        Some(marker) => super::menus::rename(session, markers.address_of(marker)),
        None => add(session, &markers, at, vec![("name", unused_name(&markers).into())]),
    }
}

pub(super) fn ask_camera(session: &mut Session) -> Outcome {
    session.offer_menu(camera_items(session, here(session)), None)
}

/// Every camera and nested cutscene, each as a cut at `at`.
pub(crate) fn camera_items(session: &Session, at: Time) -> Vec<Item> {
    let mut items = Vec::new();
    for (table, field) in [("cameras", "camera"), ("cutscenes", "cutscene")] {
        for name in names_in(session.document(), table) {
            items.push(
                Item::new(name.clone(), move |session| cut_to(session, field, &name, at)).icon(icon::of_table(table)),
            );
        }
    }
    if items.is_empty() { vec![Item::submenu("There is no camera yet", Vec::new())] } else { items }
}

pub(super) fn names_in(document: &Document, table: &str) -> Vec<String> {
    let entries = document.root().get(table).and_then(Value::as_table).into_iter().flat_map(|table| table.iter());
    entries.map(|(name, _)| name.to_owned()).collect()
}

/// A shot that starts there already is given the other camera.
fn cut_to(session: &mut Session, field: &str, name: &str, at: Time) -> Outcome {
    let shots = session.sheet().shots.clone().ok_or("`shots` is not a list")?;
    session.refuse_if_locked(&shots.id)?;
    let first_camera = names_in(session.document(), "cameras").into_iter().next();
    let shot = session.attempt(&format!("Cut to {name}"), |document| {
        if let Some(shot) = shots.items.iter().rfind(|shot| shot.at == at).map(|shot| shots.address_of(shot)) {
            edit::unset(document, &shot.key(if field == "camera" { "cutscene" } else { "camera" }))?;
            document.set(&shot.key(field), name)?;
            return Ok(shot);
        }
        // Until now the first camera was on without being named.
        if let Some(camera) = first_camera.filter(|_| shots.items.is_empty() && at > Time::ZERO) {
            edit::add(document, &shots.address, Time::ZERO, vec![("camera", camera.into())])?;
        }
        Ok(edit::add(document, &shots.address, at, vec![(field, name.into())])?)
    })?;
    session.select([shot]);
    Ok(())
}

/// For the selected actor, or with a choice of actors.
pub(super) fn ask_clip(session: &mut Session) -> Outcome {
    let (sheet, at, last) = (session.sheet(), here(session), session.selection().last().cloned());
    let plays_clips = |track: &&Arc<Track>| track.has("clip");
    let selected = last.and_then(|last| {
        let tracks = || sheet.group_of(&last).into_iter().flat_map(|group| &group.tracks).filter(plays_clips);
        tracks().find(|track| track.holds(&last)).or(tracks().next()).cloned()
    });
    let mut choices = Vec::new();
    for group in sheet.groups.iter().filter(|_| selected.is_none()) {
        if let Some(track) = group.tracks.iter().find(plays_clips) {
            choices.push(Item::submenu(&group.name, clip_items(session, track, at)).icon(icon::of_table(group.table)));
        }
    }
    match selected {
        Some(track) => add_to(session, &track, at),
        None if choices.is_empty() => Err("Add an actor first".into()),
        None if choices.len() == 1 => session.offer_menu(choices.remove(0).children, None),
        None => session.offer_menu(choices, None),
    }
}

/// The model that plays a track's clips, as written.
fn model_of(document: &Document, track: &Address) -> Option<String> {
    outward(track).find_map(|holder| Some(document.get(holder)?.get("model")?.as_text()?.to_owned()))
}

/// A row for each clip of a file, or of the model that plays `track`.
pub(super) fn clip_choices(
    session: &mut Session,
    track: &Address,
    file: Option<&str>,
    choose: impl Fn(&mut Session, &str) -> Outcome + Clone + 'static,
) -> Vec<Item> {
    let file = file.map(str::to_owned).or_else(|| model_of(session.document(), track));
    let path = file.and_then(|file| find_file(session.document().folder(), &file).ok());
    let model = path.and_then(|path| session.model(real_path(&path)).ok());
    let row = |clip: &backlot_assets::Clip| {
        let (name, choose) = (clip.name.clone(), choose.clone());
        let note = session.format_time(Time::from_seconds(clip.duration.into()));
        Item { note, ..Item::new(&clip.name, move |session| choose(session, &name)) }
    };
    model.iter().flat_map(|model| &model.clips).map(row).collect()
}

pub(super) fn clip_items(session: &mut Session, track: &Arc<Track>, at: Time) -> Vec<Item> {
    let (own, other) = (track.clone(), track.clone());
    let mut items = clip_choices(session, &track.address, None, move |session, name| {
        add(session, &own, at, vec![("clip", name.into())])
    });
    items.extend((!items.is_empty()).then(Item::divider));
    items.push(Item::new("From another file…", move |session| {
        let track = other.clone();
        session.choose_file("Choose a file of clips", FileKind::Model, move |session, path| {
            add_from_model(session, &track, at, path, None)
        })
    }));
    items
}

/// Asks which clip if there are several and none is named.
fn add_from_model(session: &mut Session, track: &Arc<Track>, at: Time, path: &Path, name: Option<&str>) -> Outcome {
    let document = session.document();
    let own = model_of(document, &track.address).and_then(|own| find_file(document.folder(), &own).ok());
    let file = written_path(document, path);
    let other = (own.map(|own| real_path(&own)) != Some(real_path(path))).then(|| file.clone());
    let (list, track) = (track.address.clone(), track.clone());
    let place = move |session: &mut Session, name: &str| {
        let file = other.iter().map(|file| ("file", file.as_str().into()));
        add(session, &track, at, [("clip", name.into())].into_iter().chain(file).collect())
    };
    match (name, &session.model(path)?.clips[..]) {
        (Some(name), _) => place(session, name),
        (None, []) => Err(format!("`{}` has no clips", file_name(&file)).into()),
        (None, [only]) => place(session, &only.name),
        (None, _) => {
            let items = clip_choices(session, &list, Some(&file), place);
            session.offer_menu(items, None)
        }
    }
}

pub(super) fn ask_sound(session: &mut Session, at: Time) -> Outcome {
    session.choose_file("Choose a sound", FileKind::Sound, move |session, path| add_sound(session, path, at))
}

fn add_sound(session: &mut Session, path: &Path, at: Time) -> Outcome {
    let (list, file) = (Address::default().key("sounds"), written_path(session.document(), path));
    session.refuse_if_locked(&list)?;
    let at = session.sheet().track(&list).map_or(at, |sounds| sounds.unshown(at));
    let sound =
        session.attempt("Add a sound", |document| Ok(edit::add(document, &list, at, vec![("file", file.into())])?))?;
    session.select([sound]);
    Ok(())
}

/// The track of clips that a drop at this height goes to.
pub(super) fn clips_at(layout: &Layout, y: f32) -> Option<Arc<Track>> {
    let row = layout.row_at(y)?;
    row.track.iter().chain(&layout.group(row)?.tracks).find(|track| track.has("clip")).cloned()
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

/// What an owner can be given: a key on each property that has a value, and an item on each track that it has.
pub(super) fn track_items(session: &mut Session, owner: &Address) -> Vec<Item> {
    let (sheet, at) = (session.sheet(), here(session));
    let mut items = Vec::new();
    for track in sheet.groups.iter().filter(|group| group.address == *owner).flat_map(|group| &group.tracks) {
        if track.has("clip") {
            items.push(Item::submenu(&track.label, clip_items(session, track, at)).icon(icon::CLIP));
        }
    }
    key_items(session.document(), owner, "", &mut items);
    items
}

fn key_items(document: &Document, holder: &Address, above: &str, items: &mut Vec<Item>) {
    let value = document.get(holder);
    let Some(&Kind::Table(properties)) = document.slot(holder).map(|slot| slot.kind(value)) else { return };
    for property @ &Property { name, keyed, kind, .. } in properties {
        let (address, label) = (holder.key(name), format!("{above}{}", words(name)));
        if name == "speed" && value.is_some_and(|rail| rail.get("points").is_some()) {
            let show = move |session: &mut Session| {
                session.select([address.clone()]);
                session.request(Request::Show(Panel::Curves));
                Ok(())
            };
            items.push(Item::new(format!("{label}…"), show).icon(icon::CURVE));
        } else if keyed
            && !matches!(kind, Kind::Named(_))
            && (property.default.is_some() || document.get(&address).is_some())
        {
            let icon = if document.is_keyed(&address) { icon::KEY } else { icon::KEY_OUTLINE };
            let key = move |session: &mut Session| {
                add_key(session, &address, session.keying().time_of(session.document(), &address))
            };
            items.push(Item::new(label, key).icon(icon));
        } else if matches!(kind, Kind::Table(_)) && *holder != Address::default() && document.get(&address).is_some() {
            key_items(document, &address, &format!("{label} · "), items);
        }
    }
}
