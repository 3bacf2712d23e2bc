//! The Add menu. What it adds goes at the playhead, and in the middle of the view.

pub(crate) mod air;
mod files;
mod models;
pub(crate) mod staging;
pub(crate) mod treatment;

use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Document, Value};
use glam::Vec3;

use crate::canvas::icon;
use crate::places::{names_in, rounded, unused_entry};
use crate::viewport::FreeCamera;
use crate::{Action, Answer, Menu, Outcome, Session, tracks, viewport};
use files::{add_cutscene, add_sound, set_hdri};
use models::add_crowd;

/// Radians from the view's axis within which an actor is what the user is looking at.
const CENTRAL: f32 = 0.35;

const fn row(id: &'static str, label: &'static str, run: fn(&mut Session) -> Outcome) -> Action {
    Action::new(id, label, run).menu(Menu::Add)
}

pub(crate) const ACTIONS: &[Action] = &[
    row("add.set", "Set…", |session| {
        session.choose_file("Add a set", FileKind::Model, |session, path| session.add_set(path, None))
    })
    .icon(icon::SET),
    row("add.actor", "Actor…", |session| {
        session.choose_file("Add an actor", FileKind::Model, |session, path| session.add_actor(path, None))
    })
    .icon(icon::ACTOR),
    row("add.crowd", "Crowd…", |session| session.choose_file("Add a crowd", FileKind::Model, add_crowd))
        .icon(icon::ACTOR),
    row("add.camera", "Camera", viewport::camera_from_view).starts_group().icon(icon::CAMERA),
    row("add.shot", "Shot", add_shot).icon(icon::SHOT),
    row("add.cutscene", "Nested cutscene…", |session| {
        session.choose_file("Nest a cutscene", FileKind::Cutscene, add_cutscene)
    })
    .icon(icon::FILM),
    row("add.sun", "Sun", |session| add_light(session, "sun", 3.0)).starts_group().icon(icon::SKY),
    row("add.point", "Point light", |session| add_light(session, "point", 20.0)).icon(icon::LIGHT),
    row("add.spot", "Spot light", |session| add_light(session, "spot", 60.0)).icon(icon::LIGHT),
    row("add.hdri", "HDRI…", |session| session.choose_file("Choose an HDRI", FileKind::Panorama, set_hdri))
        .icon(icon::SKY),
    row("add.mirror", "Mirror", |session| {
        let fields = facing_the_view(session, 0.0);
        session.add_entry("mirrors", "mirror", fields)
    })
    .starts_group()
    .icon(icon::MIRROR),
    row("add.water", "Water", |session| {
        let position = rounded(session.middle_of_view() + Vec3::Y * 0.1);
        session.add_entry("water", "water", vec![("position", position)])
    })
    .icon(icon::WATER),
    row("add.portals", "Pair of portals", add_portals).icon(icon::PORTAL),
    row("add.world", "World", |session| session.add_entry("worlds", "world", Vec::new())).icon(icon::WORLD),
    row("add.sound", "Sound…", |session| session.choose_file("Add a sound", FileKind::Sound, add_sound))
        .starts_group()
        .icon(icon::SOUND),
    row("add.event", "Event…", ask_event).icon(icon::EVENT),
    row("add.hold", "Hold", |session| session.add_cue(&Address::default().key("holds"), Vec::new())).icon(icon::PAUSE),
    row("add.value", "Value for the game…", ask_value).icon(icon::CURVE),
    row("add.trigger_box", "Trigger box", |session| add_trigger(session, "box")).icon(icon::TRIGGER),
    row("add.trigger_sphere", "Trigger sphere", |session| add_trigger(session, "sphere")).icon(icon::TRIGGER),
];

impl Session {
    pub(crate) fn add_entry(&mut self, table: &str, name: &str, fields: Vec<(&str, Value)>) -> Outcome {
        let address = unused_entry(self.document(), &Address::default().key(table), name);
        self.edit(&format!("Add {address}"), |document| Ok(document.insert(&address, Value::table(fields))?))?;
        self.say(format!("Added {address}"));
        self.select([address]);
        Ok(())
    }

    pub(crate) fn add_cue(&mut self, list: &Address, fields: Vec<(&str, Value)>) -> Outcome {
        self.refuse_if_locked(list)?;
        let keying = self.keying();
        let add =
            |document: &mut Document| Ok(tracks::edit::add(document, list, keying.time_of(document, list), fields)?);
        let added = self.attempt(&format!("Add to {list}"), add)?;
        self.select([added]);
        Ok(())
    }

    fn actor_in(&self, view: FreeCamera) -> Option<Vec3> {
        let off_axis = |middle: &Vec3| view.forward().angle_between(*middle - view.position);
        let seen = self.actors().map(|(_, middle)| middle).filter(|middle| off_axis(middle) < CENTRAL);
        seen.min_by(|a, b| off_axis(a).total_cmp(&off_axis(b)))
    }
}

/// A cut to the selected camera, or with a choice of cameras.
fn add_shot(session: &mut Session) -> Outcome {
    let selected = session.selected_owner().filter(|owner| owner.is_within(&Address::default().key("cameras")));
    let items = tracks::camera_items(session, session.playhead());
    let is_selected = |label: &str| selected == Some(Address::default().key("cameras").key(label));
    match items.iter().find(|item| is_selected(&item.label)).and_then(|item| item.command.clone()) {
        Some(cut) => cut.attempt(session),
        None => session.offer_menu(items, None),
    }
}

/// Above whoever or whatever is in the middle of the view and a little toward the viewer, as a key light would be.
/// Where that is out of the picture it comes into it, to be seen and moved: a sun keeps its direction, and a lamp is
/// dimmed if it has come closer.
fn add_light(session: &mut Session, kind: &str, intensity: f64) -> Outcome {
    let view = session.view_in_use();
    let subject = session.actor_in(view).unwrap_or_else(|| session.middle_of_view());
    let offset = view.forward().with_y(0.0).normalize_or_zero() * -1.5 + Vec3::Y * 2.5;
    let position = session.brought_into_view(subject + offset, subject);
    let dimming = f64::from(position.distance_squared(subject) / offset.length_squared()).min(1.0);
    let (intensity, aim) = match kind {
        "sun" => (intensity, position - offset),
        _ => ((intensity * dimming).round().max(1.0), subject),
    };
    let mut fields = vec![("kind", kind.into()), ("intensity", intensity.into()), ("position", rounded(position))];
    fields.extend((kind != "point").then(|| ("aim", rounded(aim))));
    session.add_entry("lights", kind, fields)
}

/// The place of something 2 m high that stands on the floor, `aside` metres to the right of the middle of the view.
fn facing_the_view(session: &mut Session, aside: f32) -> Vec<(&'static str, Value)> {
    let view = session.view_in_use();
    let position = session.middle_of_view() + Vec3::Y + view.rotation() * Vec3::X * aside;
    vec![("position", rounded(position)), ("rotation", rounded(Vec3::Y * view.yaw.to_degrees().round()))]
}

fn add_portals(session: &mut Session) -> Outcome {
    let portals = Address::default().key("portals");
    let [near, far] = ["entrance", "exit"].map(|name| unused_entry(session.document(), &portals, name));
    let partner: String = names_in(&far).last().unwrap_or_default().into();
    let (mut entrance, exit) = (facing_the_view(session, 0.0), facing_the_view(session, 3.0));
    entrance.push(("partner", partner.into()));
    session.edit("Add portals", |document| {
        document.insert(&far, Value::table(exit))?;
        Ok(document.insert(&near, Value::table(entrance))?)
    })?;
    session.select([near]);
    Ok(())
}

fn ask_event(session: &mut Session) -> Outcome {
    let then = Answer::new(|session, name: &str| {
        session.add_cue(&Address::default().key("events"), vec![("name", name.trim().into())])
    });
    session.ask_text("Name for the event", "event", then)
}

/// A number, with a key at the playhead.
fn ask_value(session: &mut Session) -> Outcome {
    let then = Answer::new(|session, name: &str| {
        let (address, keying) =
            (unused_entry(session.document(), &Address::default().key("values"), name.trim()), session.keying());
        let key = session.attempt(&format!("Add {address}"), |document| {
            Ok(document.set_key(&address, keying.time_of(document, &address), Value::from(0.0))?)
        })?;
        session.select([key]);
        Ok(())
    });
    session.ask_text("Name for the value", "value", then)
}

/// Standing on the floor in the middle of the view.
fn add_trigger(session: &mut Session, shape: &str) -> Outcome {
    let position = rounded(session.middle_of_view() + Vec3::Y);
    session.add_entry(
        "triggers",
        "trigger",
        vec![("shape", shape.into()), ("position", position), ("scale", 2.0.into())],
    )
}
