//! The part of the Add menu that is for titles, transitions and effects.

use std::path::Path;

use backlot_assets::shader::{BUILT_IN, Shader, Stage};
use backlot_authoring::Address;
use backlot_authoring::schema::FileKind;

use crate::canvas::icon;
use crate::paths::{plain_name, written_path};
use crate::places::{items_at, words};
use crate::{Action, Answer, Item, Menu, Outcome, Session};

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("add.title", "Title…", ask_title).menu(Menu::Add).starts_group().icon(icon::TITLE),
    Action::new("add.dissolve", "Dissolve", |session| add_transition(session, "dissolve"))
        .menu(Menu::Add)
        .icon(icon::SHOT),
    Action::new("add.wipe", "Wipe", |session| add_transition(session, "wipe")).menu(Menu::Add).icon(icon::SHOT),
    Action::new("add.effect", "Screen effect…", offer_effects).menu(Menu::Add).icon(icon::LOOK),
];

fn ask_title(session: &mut Session) -> Outcome {
    let then = Answer::new(|session, text: &str| {
        session.add_cue(&Address::default().key("titles"), vec![("text", text.trim().into())])
    });
    session.ask_text("Words of the title", "Title", then)
}

/// At the cut that is nearest the playhead.
fn add_transition(session: &mut Session, kind: &str) -> Outcome {
    let (document, shots) = (session.document(), Address::default().key("shots"));
    let count = items_at(document, &shots).len();
    let mut cuts: Vec<_> =
        (0..count).map(|index| (document.time(&shots.index(index).key("at")).unwrap_or_default(), index)).collect();
    cuts.sort();
    let nearest = cuts.iter().skip(1).min_by_key(|(at, _)| (*at - session.playhead()).ticks().abs());
    let shot = shots.index(nearest.ok_or(format!("A {kind} needs two shots"))?.1);
    session.refuse_if_locked(&shots)?;
    session.edit(&format!("Add a {kind}"), |document| {
        if document.get(&shot.key("blend")).is_none() {
            document.set(&shot.key("blend"), "1s")?;
        }
        Ok(document.set(&shot.key("transition"), kind)?)
    })?;
    session.select([shot]);
    Ok(())
}

fn offer_effects(session: &mut Session) -> Outcome {
    let add = |session: &mut Session, name: &str, shader: &str| {
        session.add_entry("effects", name, vec![("shader", shader.into())])
    };
    let built_in =
        BUILT_IN.into_iter().filter(|(_, text)| Shader::parse(text).is_ok_and(|it| it.stage == Stage::Screen));
    let mut items: Vec<_> =
        built_in.map(|(name, _)| Item::new(words(name), move |session| add(session, name, name))).collect();
    items.push(Item::new("From a file…", move |session| {
        session.choose_file("Choose a shader", FileKind::Shader, move |session, path: &Path| {
            let file = written_path(session.document(), path);
            add(session, &plain_name(path), &file)
        })
    }));
    session.offer_menu(items, None)
}
