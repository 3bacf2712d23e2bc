//! The Add menu, and what becomes of a file that is dropped on the window.

use std::path::Path;

use backlot_assets::real_path;
use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Document, Value};
use backlot_timeline::{RoleKind, Transform};
use glam::Vec3;

use crate::canvas::icon;
use crate::places::{extensions_of, names_in, plain_name, rounded, unused_entry, written_path};
use crate::storage::{SOURCES, ending_of, name_of};
use crate::{Action, Answer, Cargo, FileChoice, Menu, Outcome, Request, Session, tracks};

/// Metres. A model outside these heights was made in other units.
const PLAUSIBLE_HEIGHTS: std::ops::Range<f32> = 0.02..20.0;
/// Metres between a new actor and those who stand there already.
const ELBOW_ROOM: f32 = 1.5;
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
    row("add.camera", "Camera", add_camera).starts_group().icon(icon::CAMERA),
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

impl Cargo {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let is = |kind| ending_of(path, extensions_of(kind)).is_some();
        let kinds = [
            (FileKind::Model, Self::Model as fn(_) -> _),
            (FileKind::Sound, Self::Sound),
            (FileKind::Cutscene, Self::Cutscene),
        ];
        kinds.into_iter().find(|(kind, _)| is(*kind)).map(|(_, cargo)| cargo(path.into()))
    }
}

impl Session {
    /// A source is opened, and anything else is added.
    pub fn drop_file(&mut self, path: &Path) {
        let outcome = match Cargo::of(path) {
            _ if ending_of(path, SOURCES).is_some() => self.open_file(path),
            _ if ending_of(path, crate::dialogue::SUBTITLE_FILES).is_some() => crate::dialogue::import(self, path),
            _ if ending_of(path, extensions_of(FileKind::Panorama)).is_some() => set_hdri(self, path),
            Some(cargo) => self.add(&cargo),
            None => Err(format!("{} is not a model, a sound or a cutscene", name_of(path)).into()),
        };
        self.report(outcome);
    }

    /// At the playhead, and in the middle of the view.
    pub(crate) fn add(&mut self, cargo: &Cargo) -> Outcome {
        match cargo {
            Cargo::Model(path) => self.add_model(path, None),
            Cargo::Clip { model, name } => add_clip(self, model, name),
            Cargo::Sound(path) => add_sound(self, path),
            Cargo::Cutscene(path) => add_cutscene(self, path),
        }
    }

    /// A model with a skin or with clips is an actor, and any other a set. The first set stays where it was built.
    pub(crate) fn add_model(&mut self, path: &Path, position: Option<Vec3>) -> Outcome {
        let (model, has_sets) = (self.model(path)?, self.document().root().get("sets").is_some());
        match model.skins.is_empty() && model.clips.is_empty() {
            true => self.add_set(path, position.filter(|_| has_sets)),
            false => self.add_actor(path, position),
        }
    }

    pub(crate) fn add_set(&mut self, path: &Path, position: Option<Vec3>) -> Outcome {
        self.model(path)?;
        if position.is_none() && self.is_untouched() {
            return self.add_staged("sets", path);
        }
        let model = ("model", written_path(self.document(), path).into());
        let fields = [model].into_iter().chain(position.map(|position| ("position", rounded(position))));
        self.add_entry("sets", &plain_name(path), fields.collect())
    }

    pub(crate) fn add_actor(&mut self, path: &Path, position: Option<Vec3>) -> Outcome {
        let height = self.model(path)?.rest_bounds().map_or(1.0, |bounds| bounds.max.y - bounds.min.y);
        if position.is_none() && self.is_untouched() {
            return self.add_staged("actors", path);
        }
        let position = position.unwrap_or_else(|| self.free_mark());
        let mut fields = vec![("model", written_path(self.document(), path).into()), ("position", rounded(position))];
        let is_rescaled = !PLAUSIBLE_HEIGHTS.contains(&height) && height > 0.0;
        fields.extend(is_rescaled.then(|| ("scale", 10f32.powf(-height.log10().round()).into())));
        self.add_entry("actors", &plain_name(path), fields)?;
        if is_rescaled {
            self.say(format!("Added {}, and scaled it: the model is {height:.3} m tall", name_of(path)));
        }
        Ok(())
    }

    fn add_staged(&mut self, table: &str, path: &Path) -> Outcome {
        let address = unused_entry(self.document(), &Address::default().key(table), &plain_name(path));
        self.stage_with(&address, Value::table([("model", written_path(self.document(), path).into())]))?;
        self.say(format!("Added {address}, and aimed the camera and the light"));
        self.select([address]);
        Ok(())
    }

    pub(crate) fn choose_file(
        &mut self,
        title: &str,
        kind: FileKind,
        then: impl Fn(&mut Session, &Path) -> Outcome + 'static,
    ) -> Outcome {
        let folder = self.last_folder.clone().unwrap_or_else(|| self.home_folder());
        let (title, extensions, then) = (title.into(), extensions_of(kind), Answer::new(then));
        self.request(Request::File(FileChoice { title, folder, extensions, save_as: None, then }));
        Ok(())
    }

    pub(crate) fn add_entry(&mut self, table: &str, name: &str, fields: Vec<(&str, Value)>) -> Outcome {
        let address = unused_entry(self.document(), &Address::default().key(table), name);
        self.edit(&format!("Add {address}"), |document| Ok(document.insert(&address, Value::table(fields))?))?;
        self.say(format!("Added {address}"));
        self.select([address]);
        Ok(())
    }

    pub(crate) fn add_cue(&mut self, list: &Address, fields: Vec<(&str, Value)>) -> Outcome {
        let keying = self.keying();
        let add =
            |document: &mut Document| Ok(tracks::edit::add(document, list, keying.time_of(document, list), fields)?);
        let added = self.attempt(&format!("Add to {list}"), add)?;
        self.select([added]);
        Ok(())
    }

    /// Each actor's feet and middle.
    fn actors(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let roles = self.cutscene().into_iter().flat_map(|cutscene| cutscene.roles()).zip(&self.frame().roles);
        roles.filter(|(role, _)| role.kind() == RoleKind::Actor).map(|(role, frame)| {
            let Transform { translation, rotation, scale } = frame.transform;
            (translation, translation + rotation * (scale * role.middle()))
        })
    }

    fn actor_in_view(&self) -> Option<Vec3> {
        let view = self.free_camera();
        let off_axis = |middle: &Vec3| view.forward().angle_between(*middle - view.position);
        let seen = self.actors().map(|(_, middle)| middle).filter(|middle| off_axis(middle) < CENTRAL);
        seen.min_by(|a, b| off_axis(a).total_cmp(&off_axis(b)))
    }

    /// On the floor in the middle of the view, or beside whoever stands there.
    fn free_mark(&mut self) -> Vec3 {
        let (middle, aside) = (self.middle_of_view(), self.free_camera().rotation() * Vec3::X * ELBOW_ROOM);
        let is_free = |mark: &Vec3| self.actors().all(|(feet, _)| feet.distance(*mark) > ELBOW_ROOM / 2.0);
        (0..20u8).map(|step| middle + aside * f32::from(step)).find(is_free).unwrap_or(middle)
    }
}

fn add_camera(session: &mut Session) -> Outcome {
    let view = session.free_camera();
    let rotation = Vec3::new(view.pitch, view.yaw, 0.0).map(f32::to_degrees);
    let lens = ("focal_length", view.focal_length.round().into());
    session.add_entry(
        "cameras",
        "camera",
        vec![("position", rounded(view.position)), ("rotation", rounded(rotation)), lens],
    )
}

/// A cut to the selected camera, or with a choice of cameras.
fn add_shot(session: &mut Session) -> Outcome {
    let selected = session.selected_owner().filter(|owner| owner.is_within(&Address::default().key("cameras")));
    let items = tracks::camera_items(session, session.playhead());
    let is_selected = |label: &str| selected == Some(Address::default().key("cameras").key(label));
    match items.iter().find(|item| is_selected(&item.label)).and_then(|item| item.command.clone()) {
        Some(cut) => return cut.attempt(session),
        None => session.request(Request::Menu { items, under: None }),
    }
    Ok(())
}

/// Above whoever or whatever is in the middle of the view and a little toward the viewer, as a key light would be.
fn add_light(session: &mut Session, kind: &str, intensity: f64) -> Outcome {
    let subject = session.actor_in_view().unwrap_or_else(|| session.middle_of_view());
    let offset = session.free_camera().forward().with_y(0.0).normalize_or_zero() * -1.5 + Vec3::Y * 2.5;
    let mut fields =
        vec![("kind", kind.into()), ("intensity", intensity.into()), ("position", rounded(subject + offset))];
    fields.extend((kind != "point").then(|| ("aim", rounded(subject))));
    session.add_entry("lights", kind, fields)
}

/// In place of whatever sky there was.
fn set_hdri(session: &mut Session, path: &Path) -> Outcome {
    let (address, file) = (Address::default().key("sky"), written_path(session.document(), path));
    let fields: Vec<(&str, Value)> = vec![("kind", "hdri".into()), ("file", file.into())];
    session.attempt("Set the sky", |document| Ok(document.set(&address, Value::table(fields))?))?;
    session.select([address]);
    Ok(())
}

/// The place of something 2 m high that stands on the floor, `aside` metres to the right of the middle of the view.
fn facing_the_view(session: &mut Session, aside: f32) -> Vec<(&'static str, Value)> {
    let view = session.free_camera();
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

fn add_crowd(session: &mut Session, path: &Path) -> Outcome {
    session.model(path)?;
    let (middle, model) = (session.middle_of_view(), written_path(session.document(), path));
    let fields =
        vec![("model", model.into()), ("count", 6.0.into()), ("position", rounded(middle)), ("wander", 1.0.into())];
    session.add_entry("extras", "crowd", fields)
}

fn add_cutscene(session: &mut Session, path: &Path) -> Outcome {
    let address = unused_entry(session.document(), &Address::default().key("cutscenes"), &plain_name(path));
    let (file, keying) = (written_path(session.document(), path), session.keying());
    session.attempt(&format!("Add {address}"), |document| {
        document.set(&address.key("file"), file)?;
        Ok(document.set_time(&address.key("at"), keying.time_of(document, &address))?)
    })?;
    session.select([address]);
    Ok(())
}

fn add_sound(session: &mut Session, path: &Path) -> Outcome {
    let file = written_path(session.document(), path);
    session.add_cue(&Address::default().key("sounds"), vec![("file", file.into())])
}

fn ask_event(session: &mut Session) -> Outcome {
    let then = Answer::new(|session, name: &str| {
        session.add_cue(&Address::default().key("events"), vec![("name", name.trim().into())])
    });
    session.request(Request::Text { title: "Name for the event".into(), text: "event".into(), over: None, then });
    Ok(())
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
    session.request(Request::Text { title: "Name for the value".into(), text: "value".into(), over: None, then });
    Ok(())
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

/// To the selected actor.
fn add_clip(session: &mut Session, model: &Path, name: &str) -> Outcome {
    let document = session.document();
    let actor = session.selected_owner().and_then(|owner| Some((document.get(&owner.key("model"))?.as_text()?, owner)));
    let (own, actor) = actor.ok_or("Select the actor who should play this clip")?;
    let is_own = backlot_assets::find_file(document.folder(), own).is_ok_and(|own| real_path(&own) == real_path(model));
    let file = (!is_own).then(|| ("file", written_path(document, model).into()));
    session.add_cue(&actor.key("clips"), [("clip", name.into())].into_iter().chain(file).collect())
}
