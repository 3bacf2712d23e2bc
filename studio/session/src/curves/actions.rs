//! The curve editor's rows of the action table.

use backlot_authoring::{Address, Document, Value, schema};
use backlot_camera_tracks::Ease;

use super::channels::Subject;
use super::graph::{Graph, Tangents, is_weighted, set_weighted, tangents_of};
use crate::places::words;
use crate::tracks::edit::Edit;
use crate::tracks::sheet::{Pick, Style};
use crate::tracks::{icons, menus};
use crate::{Action, Item, Outcome, Panel, Session};

const fn on_keys(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).within(Panel::Curves).enabled(|session| last_key(session).is_some())
}

pub(crate) const ACTIONS: &[Action] = &[
    on_keys("curves.automatic", "Automatic tangents", |session| set_tangents(session, Tangents::Automatic))
        .keys(&["1"])
        .icon(icons::AUTOMATIC)
        .checked(|session| has_tangents(session, Tangents::Automatic)),
    on_keys("curves.flat", "Flat tangents", |session| set_tangents(session, Tangents::Flat))
        .keys(&["2"])
        .icon(icons::FLAT)
        .checked(|session| has_tangents(session, Tangents::Flat)),
    on_keys("curves.broken", "Broken tangents", toggle_broken)
        .keys(&["3"])
        .icon(icons::BROKEN)
        .checked(|session| has_tangents(session, Tangents::Broken)),
    on_keys("curves.weighted", "Weighted tangents", toggle_weighted)
        .keys(&["4"])
        .icon(icons::WEIGHTED)
        .checked(has_weights),
    on_keys("curves.linear", "Linear to the next key", |session| set_ease(session, "linear"))
        .keys(&["5"])
        .icon(icons::LINEAR)
        .checked(|session| ease(session) == Some(Ease::Linear)),
    on_keys("curves.step", "Step to the next key", |session| set_ease(session, "step"))
        .keys(&["6"])
        .icon(icons::STEP)
        .checked(|session| ease(session) == Some(Ease::Step)),
    Action::new("curves.fit_speed", "Scale the speed to cover the rail", fit_speed),
    Action::new("curves.select_all", "Select all plotted keys", select_all).keys(&["Ctrl+A"]).within(Panel::Curves),
    Action::new("curves.fit", "Fit the curves", fit).keys(&["F"]).icon(icons::FIT).within(Panel::Curves),
];

pub(crate) fn tangent_items(session: &Session) -> Vec<Item> {
    ["curves.automatic", "curves.flat", "curves.broken", "curves.weighted"].map(|id| Item::action(session, id)).into()
}

pub(super) fn ease_items(session: &Session) -> Vec<Item> {
    let item = |name: &'static str| Item::new(words(name), move |session| set_ease(session, name));
    Ease::NAMES.iter().map(|name| item(name).checked(ease(session) == Ease::from_name(name))).collect()
}

/// That of the last key selected.
pub(super) fn ease(session: &Session) -> Option<Ease> {
    let written = session.document().get(&last_key(session)?.key("ease")).and_then(Value::as_text);
    Some(written.and_then(Ease::from_name).unwrap_or_default())
}

fn last_key(session: &Session) -> Option<&Address> {
    let is_key = |address: &&Address| address.split_last().is_some_and(|(list, _)| session.document().is_keyed(list));
    session.selection().iter().rfind(is_key)
}

fn has_tangents(session: &Session, tangents: Tangents) -> bool {
    ease(session) == Some(Ease::Smooth)
        && last_key(session).is_some_and(|key| tangents_of(session.document(), key) == tangents)
}

fn has_weights(session: &Session) -> bool {
    last_key(session).is_some_and(|key| is_weighted(session.document(), key))
}

fn set_ease(session: &mut Session, name: &str) -> Outcome {
    schema::KEY
        .iter()
        .filter(|field| field.name == "ease")
        .try_for_each(|field| menus::set_field(session, field, name.into()))
}

fn set_tangents(session: &mut Session, tangents: Tangents) -> Outcome {
    edit_keys(session, |document, graph, place| graph.set_tangents(document, place, tangents))
}

fn toggle_broken(session: &mut Session) -> Outcome {
    set_tangents(session, if has_tangents(session, Tangents::Broken) { Tangents::Joined } else { Tangents::Broken })
}

fn toggle_weighted(session: &mut Session) -> Outcome {
    let weighted = !has_weights(session);
    edit_keys(session, |document, graph, place| set_weighted(document, &graph.key_address(place), weighted))
}

fn edit_keys(session: &mut Session, edit: impl Fn(&mut Document, &Graph, usize) -> Edit) -> Outcome {
    let picks = session.editable_picks().into_iter().filter(|pick| pick.track.style == Style::Keys);
    let graphs: Vec<_> =
        picks.filter_map(|pick| Some((Graph::of(session.document(), &pick.track)?, pick.places))).collect();
    if graphs.is_empty() {
        return Err("Only keys that are numbers, and not locked, have tangents to change".into());
    }
    let mut keys = graphs.iter().flat_map(|(graph, places)| places.iter().map(move |&place| (graph, place)));
    session.edit("Change tangents", |document| Ok(keys.try_for_each(|(graph, place)| edit(document, graph, place))?))
}

fn fit_speed(session: &mut Session) -> Outcome {
    let subject = Subject::of(session);
    let ride =
        subject.ride.as_ref().filter(|ride| !session.is_locked(&ride.speed.id)).ok_or("Plot a rail's speed first")?;
    let graph = subject.graphs.iter().find(|graph| graph.track.id == ride.speed.id);
    let (graph, factor) =
        graph.zip(ride.shortfall(session.document())).ok_or("This needs speed keys that move forward")?;
    session.edit("Fit the speed to the rail", |document| Ok(graph.amplify(document, factor)?))
}

fn select_all(session: &mut Session) -> Outcome {
    let subject = Subject::of(session);
    let picks: Vec<_> = subject.graphs.iter().filter_map(|graph| Pick::of(&graph.track, |_| true)).collect();
    session.select(picks.iter().flat_map(Pick::addresses));
    Ok(())
}

fn fit(session: &mut Session) -> Outcome {
    session.curves.values = None;
    session.run("timeline.fit");
    Ok(())
}
