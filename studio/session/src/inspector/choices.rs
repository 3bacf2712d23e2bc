//! The names that a property may be given.

use std::sync::Arc;

use backlot_assets::{Model, find_file};
use backlot_authoring::schema::{Kind, Referent};
use backlot_authoring::{Address, Value};
use backlot_timeline::RoleKind;

use super::writing;
use crate::canvas::Rect;
use crate::paths::written_path;
use crate::places::{entry_names, outward};
use crate::{Answer, Item, Outcome, Session, owner_of};

/// The nearest file of clips, or model, around an address.
fn model(session: &Session, address: &Address, keys: &[&str]) -> Option<Arc<Model>> {
    let document = session.document();
    let named = |outer: &Address| keys.iter().find_map(|key| document.get(outer)?.get(key)?.as_text());
    session.loaded_model(&find_file(document.folder(), outward(address).find_map(named)?).ok()?)
}

pub(super) fn morphs(session: &Session, address: &Address) -> Vec<String> {
    let model = model(session, address, &["model"]);
    let mut names: Vec<_> =
        model.iter().flat_map(|model| &model.meshes).flat_map(|mesh| mesh.morph_names.clone()).collect();
    names.sort();
    names.dedup();
    names
}

pub(super) fn materials(session: &Session, address: &Address) -> Vec<String> {
    let model = model(session, address, &["model"]);
    let named = model.iter().flat_map(|model| &model.materials).map(|material| material.name.clone());
    let names: std::collections::BTreeSet<_> = named.filter(|name| !name.is_empty()).chain(["*".into()]).collect();
    names.into_iter().collect()
}

pub(super) fn names(session: &Session, address: &Address, kind: &Kind) -> Vec<String> {
    match kind {
        Kind::Choice(choices) => choices.iter().map(|choice| choice.to_string()).collect(),
        Kind::Reference(Referent::Entry(table)) => entry_names(session.document(), table),
        Kind::Reference(Referent::Clip) => model(session, address, &["file", "model"])
            .iter()
            .flat_map(|model| &model.clips)
            .map(|clip| clip.name.clone())
            .collect(),
        Kind::Reference(Referent::Joint) => {
            let model = model(session, address, &["model"]);
            model
                .iter()
                .flat_map(|model| &model.nodes)
                .filter(|node| node.named)
                .map(|node| node.name.clone())
                .collect()
        }
        Kind::Reference(Referent::Target) => targets(session, address),
        _ => Vec::new(),
    }
}

/// Other actors first, then sets, then every joint.
fn targets(session: &Session, address: &Address) -> Vec<String> {
    let mut roles: Vec<_> = session.cutscene().into_iter().flat_map(|cutscene| cutscene.roles()).collect();
    let is_own = |name| owner_of(address) == Address::default().key("actors").key(name);
    roles.sort_by_key(|role| (is_own(role.name()), role.kind() != RoleKind::Actor));
    let joints = roles.iter().flat_map(|role| {
        let named = role.rig().names().iter().zip(role.rig().named()).filter(|(_, is_named)| **is_named);
        named.map(|(joint, _)| format!("{}/{joint}", role.name()))
    });
    roles.iter().map(|role| role.name().to_owned()).chain(joints).collect()
}

/// Offers a list, and a way to type a name that is not in it.
pub(super) fn pick(
    session: &mut Session,
    names: Vec<String>,
    now: Option<&str>,
    under: Option<Rect>,
    then: Answer<str>,
) -> Outcome {
    let mut items = items(names, now, &then);
    let text = now.unwrap_or_default().to_owned();
    items.push(Item::new("Type a name…", move |session| session.ask_text("Name", &text, then.clone())));
    session.offer_menu(items, under)
}

fn items(names: Vec<String>, now: Option<&str>, then: &Answer<str>) -> Vec<Item> {
    let item = |name: String| {
        let (then, is_now) = (then.clone(), Some(&*name) == now);
        Item::new(name.clone(), move |session| then.give(session, &name)).checked(is_now)
    };
    names.into_iter().map(item).collect()
}

/// Asks for a choice, a name or a file.
pub(super) fn offer(session: &mut Session, address: &Address, kind: &'static Kind, under: Option<Rect>) -> Outcome {
    let (place, now) = (address.clone(), session.value(address));
    if let Kind::File(file) = kind {
        return session.choose_file("Choose a file", *file, move |session, path| {
            writing::set(session, &place, written_path(session.document(), path).into())
        });
    }
    let (names, now) = (names(session, address, kind), now.as_ref().and_then(Value::as_text));
    let then = Answer::new(move |session, name: &str| writing::set(session, &place, name.into()));
    match kind {
        Kind::Choice(_) => session.offer_menu(items(names, now, &then), under),
        _ => pick(session, names, now, under, then),
    }
}
