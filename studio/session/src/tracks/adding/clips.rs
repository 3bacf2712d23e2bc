//! Choosing a clip, from an actor's own model or from another file.

use std::path::Path;
use std::sync::Arc;

use backlot_assets::{find_file, real_path};
use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Document, Value};
use backlot_timeline::Time;

use super::{add, add_to, here};
use crate::canvas::icon;
use crate::paths::{written_name, written_path};
use crate::places::outward;
use crate::tracks::layout::Layout;
use crate::tracks::sheet::Track;
use crate::{Item, Outcome, Session};

/// For the selected actor, or with a choice of actors.
pub(crate) fn ask_clip(session: &mut Session) -> Outcome {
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
pub(crate) fn clip_choices(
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

pub(crate) fn clip_items(session: &mut Session, track: &Arc<Track>, at: Time) -> Vec<Item> {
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

/// A clip of the model at `path`, for a list of clips. It names the file unless that is the model that plays it.
pub(crate) fn clip_fields(document: &Document, list: &Address, path: &Path, name: &str) -> Vec<(&'static str, Value)> {
    let own = model_of(document, list).and_then(|own| find_file(document.folder(), &own).ok());
    let is_own = own.is_some_and(|own| real_path(&own) == real_path(path));
    let file = (!is_own).then(|| ("file", written_path(document, path).into()));
    [("clip", name.into())].into_iter().chain(file).collect()
}

/// Asks which clip if there are several and none is named.
pub(super) fn add_from_model(
    session: &mut Session,
    track: &Arc<Track>,
    at: Time,
    path: &Path,
    name: Option<&str>,
) -> Outcome {
    let file = written_path(session.document(), path);
    let (list, track, model) = (track.address.clone(), track.clone(), path.to_owned());
    let place = move |session: &mut Session, name: &str| {
        let fields = clip_fields(session.document(), &track.address, &model, name);
        add(session, &track, at, fields)
    };
    match (name, &session.model(path)?.clips[..]) {
        (Some(name), _) => place(session, name),
        (None, []) => Err(format!("`{}` has no clips", written_name(&file)).into()),
        (None, [only]) => place(session, &only.name),
        (None, _) => {
            let items = clip_choices(session, &list, Some(&file), place);
            session.offer_menu(items, None)
        }
    }
}

/// The track of clips that a drop at this height goes to.
pub(in crate::tracks) fn clips_at(layout: &Layout, y: f32) -> Option<Arc<Track>> {
    let row = layout.row_at(y)?;
    row.track.iter().chain(&layout.group(row)?.tracks).find(|track| track.has("clip")).cloned()
}
