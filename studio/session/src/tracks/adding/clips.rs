//! Choosing a clip, from an actor's own model or from another file.

use std::path::Path;
use std::sync::Arc;

use backlot_assets::{find_file, real_path};
use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Document};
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

/// Asks which clip if there are several and none is named.
pub(super) fn add_from_model(
    session: &mut Session,
    track: &Arc<Track>,
    at: Time,
    path: &Path,
    name: Option<&str>,
) -> Outcome {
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
