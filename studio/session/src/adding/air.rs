//! The part of the Add menu that is for the sky, and for what hangs in the air.

use backlot_authoring::{Address, Value};
use glam::Vec3;

use crate::canvas::{Icon, icon};
use crate::places::rounded;
use crate::{Action, Item, Menu, Outcome, Session};

const fn row(id: &'static str, label: &'static str, icon: Icon, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).icon(icon)
}

pub(crate) const ACTIONS: &[Action] = &[
    row("add.air", "Sky and air…", icon::CLOUD, offer).menu(Menu::Add).starts_group(),
    row("add.atmosphere", "Add an atmosphere", icon::SKY, |session| {
        set_table(session, "sky", vec![("kind", "atmosphere".into()), ("intensity", 2.0.into())])
    }),
    row("add.stars", "Add stars", icon::SPARKLE, |session| set_table(session, "stars", Vec::new()))
        .enabled(|session| session.document().root().get("stars").is_none()),
    row("add.cloud_layer", "Add a layer of clouds", icon::CLOUD, |session| {
        // A full shadow would leave the set dull whenever a cloud happened to cover the sun.
        session.add_entry("clouds", "layer", vec![("wind", rounded(Vec3::X * 8.0)), ("shadow", 0.3.into())])
    }),
    row("add.cloud_box", "Add a cloud", icon::CLOUD, |session| {
        let keys = vec![("shape", "box".into()), ("scale", rounded(Vec3::new(4.0, 2.0, 4.0)))];
        place(session, ("clouds", "cloud"), 1.0, keys)
    }),
    row("add.cloud_shell", "Add a shell of clouds", icon::CLOUD, |session| {
        place(session, ("clouds", "shell"), 2.0, vec![("shape", "shell".into()), ("radius", 2.0.into())])
    }),
    row("add.fog", "Add fog", icon::FOG, |session| set_table(session, "fog", Vec::new()))
        .enabled(|session| session.document().root().get("fog").is_none()),
    row("add.sparks", "Add sparks", icon::SPARKLE, |session| add_particles(session, "sparks", 0.0)),
    row("add.smoke", "Add smoke", icon::SPARKLE, |session| add_particles(session, "smoke", 0.0)),
    row("add.dust", "Add dust", icon::SPARKLE, |session| add_particles(session, "dust", 1.5)),
    row("add.decal", "Add a decal", icon::DECAL, |session| {
        place(session, ("decals", "decal"), 0.0, vec![("color", "#302820".into())])
    }),
];

fn offer(session: &mut Session) -> Outcome {
    let items = ACTIONS[1..].iter().map(|action| Item::action(session, action.id)).collect();
    session.offer_menu(items, None)
}

fn set_table(session: &mut Session, table: &str, keys: Vec<(&str, Value)>) -> Outcome {
    let address = Address::default().key(table);
    session.edit(&format!("Add {address}"), |document| Ok(document.set(&address, Value::table(keys))?))?;
    session.select([address]);
    Ok(())
}

/// This many metres above the floor in the middle of the view.
fn place(session: &mut Session, (table, name): (&str, &str), height: f32, mut keys: Vec<(&str, Value)>) -> Outcome {
    keys.push(("position", rounded(session.middle_of_view() + Vec3::Y * height)));
    session.add_entry(table, name, keys)
}

fn add_particles(session: &mut Session, kind: &str, height: f32) -> Outcome {
    place(session, ("particles", kind), height, vec![("kind", kind.into())])
}
