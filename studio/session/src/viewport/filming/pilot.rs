//! Flying one of the cutscene's cameras. Nothing is written until a view is kept or a take is recorded.

use backlot_authoring::{Address, Document, Value};
use backlot_timeline::{Source, Time, Transform};
use glam::Vec3;

use super::flight::{Fix, Flight};
use crate::places::{rounded, unused_entry};
use crate::viewport::looking::steering::standing_in;
use crate::viewport::moving::angles::degrees_near;
use crate::viewport::stage::{AIMS, BASES, Owner, Stage, last_key, tidy};
use crate::viewport::{FreeCamera, PaneKind};
use crate::{Outcome, Session};

/// How far a take's keys may stray from the smoothed flight.
const METRES: f32 = 0.02;
const DEGREES: f32 = 0.3;
const MILLIMETRES: f32 = 0.2;

pub(crate) struct Pilot {
    pub camera: String,
    pub body: FreeCamera,
    /// While a take is being recorded.
    flight: Option<Flight>,
}

impl Session {
    pub fn is_piloting(&self) -> bool {
        self.viewport.pilot.is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.viewport.pilot.as_ref().is_some_and(|pilot| pilot.flight.is_some())
    }

    /// Notes where the camera is. The take ends when playback stops or goes back.
    pub(crate) fn follow_flight(&mut self) {
        let (Some(fix), is_playing) = (self.fix(), self.is_playing()) else { return };
        let Some(flight) = self.viewport.pilot.as_mut().and_then(|pilot| pilot.flight.as_mut()) else { return };
        let went_back = flight.span().is_some_and(|[_, end]| fix.at < end);
        flight.add(fix);
        if went_back || !is_playing {
            let outcome = self.finish_take();
            self.report(outcome);
        }
    }

    /// The piloted camera as its own table would have it: relative to its mount, and on its own sensor.
    fn fix(&self) -> Option<Fix> {
        let (pilot, stage) = (self.viewport.pilot.as_ref()?, self.stage()?);
        let (body, (camera, own)) = (pilot.body, self.chosen_camera()?);
        let to_own = stage.space(Owner::Camera(camera), &own).inverse();
        let near = pilot.flight.as_ref().and_then(Flight::last).map(|fix| fix.angles);
        let near = near.or_else(|| stage.vector(&stage.property(&own, "rotation"))).unwrap_or_default();
        Some(Fix {
            at: self.playhead(),
            position: to_own.transform_point3(body.position),
            angles: degrees_near(Transform::from_affine(&to_own).rotation * body.rotation(), near),
            focal_length: body.focal_length * stage.view(camera).lens.sensor_width / body.lens().sensor_width,
        })
    }

    /// Makes the flight the camera's active take, and goes back to its start to be watched.
    fn finish_take(&mut self) -> Outcome {
        let (_, own) = self.chosen_camera().ok_or("The camera is gone")?;
        let flight = self.viewport.pilot.as_mut().and_then(|pilot| pilot.flight.take()).unwrap_or_default();
        self.pause();
        let rate = self.frame_rate();
        let span = flight.span().filter(|[start, end]| rate.frame_at(*end) > rate.frame_at(*start));
        let [start, _] = span.ok_or("The take was too short to keep")?;
        let smoothing = self.viewport.choices.smoothing;
        let tracks = [
            ("position", flight.keys(|fix| fix.position, rate, smoothing, METRES)),
            ("rotation", flight.keys(|fix| fix.angles, rate, smoothing, DEGREES)),
            ("focal_length", flight.keys(|fix| Vec3::X * fix.focal_length, rate, smoothing, MILLIMETRES)),
        ];
        let take = unused_entry(self.document(), &own.key("takes"), "take_1");
        let name = last_key(&take).unwrap_or_default();
        self.edit("Record a take", |document| write_take(document, &own, name, &tracks))?;
        let camera = self.viewport.pilot.take().map(|pilot| pilot.camera);
        self.viewport.through = camera.filter(|camera| !self.is_cut_to(camera, start));
        self.seek(start);
        self.select([own]);
        let keys: usize = tracks.iter().map(|(_, keys)| keys.len()).filter(|&count| count > 1).sum();
        self.say(format!("Recorded {name} with {keys} keys. {} plays it", self.keys_of("play.toggle")));
        Ok(())
    }

    fn is_cut_to(&self, camera: &str, at: Time) -> bool {
        self.stage().is_some_and(|stage| {
            let shot = stage.cutscene.shots().iter().find(|shot| (shot.at..shot.end).contains(&at));
            shot.map(|shot| shot.source) == stage.camera_named(camera).map(Source::Camera)
        })
    }
}

fn write_take(document: &mut Document, own: &Address, name: &str, tracks: &[(&str, Vec<(Time, Vec3)>)]) -> Outcome {
    let (take, rate) = (own.key("takes").key(name), document.frame_rate());
    for (property, keys) in tracks {
        let value = |value: Vec3| if *property == "focal_length" { tidy(value.x) } else { rounded(value) };
        let key = |&(at, it): &(Time, Vec3)| {
            Value::table([("at", format!("{}f", rate.frame_at(at)).into()), ("value", value(it))])
        };
        let written = if let [(_, only)] = keys[..] { value(only) } else { Value::list(keys.iter().map(key)) };
        document.set(&take.key(property), written)?;
    }
    // What the take would inherit, and was not in the picture that the pilot saw.
    let flat_crane = Value::table([("height", 0.0.into()), ("length", 0.0.into())]);
    for (name, off) in
        [("crane", flat_crane), ("roll", 0.0.into()), ("dolly_zoom", false.into()), ("clock", "playhead".into())]
    {
        if document.get(&own.key(name)).is_some() {
            document.set(&take.key(name), off)?;
        }
    }
    Ok(document.set(&own.key("take"), name)?)
}

/// Takes the selected camera, or else the one in the shot view; or leaves it.
pub(crate) fn toggle(session: &mut Session) -> Outcome {
    session.refresh_viewport();
    if session.is_recording() {
        return session.finish_take();
    }
    if session.viewport.pilot.take().is_some() {
        return Ok(());
    }
    let stage = session.stage().ok_or("Fix the file's errors first")?;
    let shown = session.pane(PaneKind::Shot).and_then(|pane| pane.camera).unwrap_or(stage.frame.camera.camera);
    let camera = session.chosen_camera().map_or(shown, |(camera, _)| camera);
    if !stage.is_own_camera(camera) {
        return Err("There is no camera of this file to pilot: select or add one".into());
    }
    let (view, name) = (stage.view(camera), stage.cutscene.camera_name(camera).to_owned());
    let body = standing_in(view.position, view.rotation, &view.lens);
    session.viewport.pilot = Some(Pilot { camera: name, body, flight: None });
    Ok(())
}

/// Throws away the take being recorded, or else leaves the camera.
pub(crate) fn abandon(session: &mut Session) -> Outcome {
    match session.viewport.pilot.as_mut().and_then(|pilot| pilot.flight.take()).and_then(|flight| flight.span()) {
        Some([start, _]) => {
            session.pause();
            session.seek(start);
            session.say("The take was thrown away");
        }
        None => session.viewport.pilot = None,
    }
    Ok(())
}

/// Plays from the playhead and records; or ends the take.
pub(crate) fn record(session: &mut Session) -> Outcome {
    if session.is_recording() {
        session.follow_flight();
        return if session.is_recording() { session.finish_take() } else { Ok(()) };
    }
    if !session.is_piloting() {
        toggle(session)?;
    }
    session.chosen_camera().map_or(Ok(()), |(_, own)| session.refuse_if_locked(&own))?;
    session.pause();
    session.play(1.0);
    session.viewport.pilot.iter_mut().for_each(|pilot| pilot.flight = Some(Flight::default()));
    session.follow_flight();
    Ok(())
}

/// Puts the camera where it has been flown to, as a drag of its gizmo would.
pub(crate) fn keep(session: &mut Session) -> Outcome {
    let (stage, fix) = session.stage().zip(session.fix()).ok_or("Pilot a camera first")?;
    let ((camera, own), body) =
        session.chosen_camera().zip(session.viewport.pilot.as_ref().map(|it| it.body)).ok_or("Pilot a camera first")?;
    session.refuse_if_locked(&own)?;
    let crane = stage.has(&stage.property(&own, "crane")).then_some("crane");
    if let Some(base) = stage.chosen(&own, BASES).filter(|base| *base != "position").or(crane) {
        let record = session.keys_of("camera.record");
        return Err(format!("This camera is carried by its {base}. Record a take to replace that ({record})").into());
    }
    let mut values = vec![(stage.property(&own, "position"), rounded(fix.position))];
    let facing = facing(&stage, &own, &fix, body);
    let (keying, is_aimed_elsewhere) = (session.keying(), facing.is_none());
    values.extend(facing);
    if (fix.focal_length - stage.view(camera).lens.focal_length).abs() > 0.01 {
        values.push((stage.property(&own, "focal_length"), tidy(fix.focal_length)));
    }
    values.iter().try_for_each(|(property, _)| session.refuse_if_locked(property))?;
    session.edit("Place the camera", |document| {
        values.into_iter().try_for_each(|(property, value)| keying.set(document, &property, value))
    })?;
    session.say(if is_aimed_elsewhere {
        "Placed the camera. It still aims at its subject"
    } else {
        "Placed the camera"
    });
    Ok(())
}

/// `None` for a camera that tracks a subject, which it goes on doing.
fn facing(stage: &Stage, own: &Address, fix: &Fix, body: FreeCamera) -> Option<(Address, Value)> {
    let aim = stage.property(own, "aim");
    match stage.chosen(own, AIMS) {
        None | Some("rotation") => Some((stage.property(own, "rotation"), rounded(fix.angles))),
        Some("aim") => stage.vector(&aim).map(|_| (aim, rounded(body.pivot()))),
        Some(_) => None,
    }
}
