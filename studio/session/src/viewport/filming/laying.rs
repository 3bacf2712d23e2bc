//! The fastest way to a shot: fly, and press one key for each point.

use backlot_authoring::{Address, Document, Value};
use backlot_timeline::{FrameRate, Source, Time, Transform};
use glam::Vec3;

use super::rails::{length, pinned_point, renumber_pins, views_of};
use crate::places::{rounded, unused_entry};
use crate::viewport::moving::angles::degrees_near;
use crate::viewport::stage::{AIMS, BASES, Owner, Stage, last_key, tidy, vector_of};
use crate::viewport::{FreeCamera, Layout};
use crate::{Outcome, Session};

/// Turning through a radian is given the time of travelling this many metres, so that a pan on the spot takes some.
const METRES_A_RADIAN: f32 = 2.0;

/// Adds the view as a point of the selected camera's rail, or starts a new camera with it.
pub(crate) fn add_point(session: &mut Session) -> Outcome {
    let (view, sheet) = (session.view_in_use(), session.sheet());
    let stage = session.stage().ok_or("Fix the file's errors first")?;
    let carried = |own: &Address| match stage.chosen(own, BASES) {
        Some("position") => !stage.document.is_keyed(&stage.property(own, "position")),
        base => matches!(base, None | Some("rail")),
    };
    let chosen = session.chosen_camera().filter(|(_, own)| carried(own));
    let own = chosen.as_ref().map_or_else(|| unused_camera(stage.document), |(_, own)| own.clone());
    session.refuse_if_locked(&own)?;
    let mut edited = stage.document.clone();
    let rail = match chosen {
        Some((camera, _)) => extend(&mut edited, &stage, camera, &own, view)?,
        None => {
            let span = shot_span(&stage, None);
            add_camera(&mut edited, &own, view)?;
            cut_to(&mut edited, &stage, &own, span[0])?;
            start_rail(&mut edited, &own, span[0])?
        }
    };
    let mut changed = sheet.tracks().filter(|track| edited.get(&track.address) != stage.document.get(&track.address));
    changed.try_for_each(|track| session.refuse_if_locked(&track.id))?;
    let count = length(&edited, &rail.key("points"));
    session.edit("Add a rail point", |document| Ok(std::mem::replace(document, edited)))?;
    session.select([rail.key("points").index(count - 1)]);
    let is_in_the_edit = session.stage().zip(session.chosen_camera()).is_some_and(|(stage, (camera, _))| {
        stage.cutscene.shots().iter().any(|shot| shot.source == Source::Camera(camera))
    });
    session.viewport.through = last_key(&own).filter(|_| !is_in_the_edit).map(str::to_owned);
    let (point, play) = (session.keys_of("camera.add_point"), session.keys_of("play.toggle"));
    let name = last_key(&own).unwrap_or_default();
    let points = if count == 1 { "point" } else { "points" };
    session.say(format!("{name} has {count} {points}. Fly on and press {point} for the next, or {play} to play"));
    Ok(())
}

/// A still camera that sees what the view does.
pub(crate) fn camera_from_view(session: &mut Session) -> Outcome {
    let view = session.view_in_use();
    let stage = session.stage().ok_or("Fix the file's errors first")?;
    let (own, mut edited) = (unused_camera(stage.document), stage.document.clone());
    add_camera(&mut edited, &own, view)?;
    session.edit("Add a camera", |document| Ok(std::mem::replace(document, edited)))?;
    session.say(format!("Added {} where the view is", last_key(&own).unwrap_or_default()));
    session.select([own]);
    Ok(())
}

impl Session {
    /// The piloted camera, or the free view.
    pub(crate) fn view_in_use(&mut self) -> FreeCamera {
        self.refresh_viewport();
        match &self.viewport.pilot {
            Some(pilot) => pilot.body,
            None if self.viewport.choices.layout == Layout::Shot => self.shot_as_free().unwrap_or(self.viewport.free),
            None => self.viewport.free,
        }
    }

    /// The camera that is piloted, or else the one selected.
    pub(crate) fn chosen_camera(&self) -> Option<(usize, Address)> {
        let piloted = self.viewport.pilot.as_ref().map(|pilot| Address::default().key("cameras").key(&pilot.camera));
        match self.stage()?.owner(piloted.as_ref().or(self.selection().last())?)? {
            (Owner::Camera(camera), own) => Some((camera, own)),
            _ => None,
        }
    }
}

fn unused_camera(document: &Document) -> Address {
    unused_entry(document, &Address::default().key("cameras"), "camera_1")
}

fn add_camera(document: &mut Document, own: &Address, view: FreeCamera) -> Outcome {
    let angles = rounded(degrees_near(view.rotation(), Vec3::ZERO));
    let entries =
        [("position", rounded(view.position)), ("rotation", angles), ("focal_length", tidy(view.focal_length))];
    Ok(document.insert(own, Value::table(entries))?)
}

/// When a camera is on screen: its first shot, or else from the playhead to the next cut.
fn shot_span(stage: &Stage, camera: Option<usize>) -> [Time; 2] {
    let (shots, rate) = (stage.cutscene.shots(), stage.cutscene.frame_rate());
    let own = shots.iter().find(|shot| camera.is_some_and(|camera| shot.source == Source::Camera(camera)));
    let now = rate.time_of(rate.frame_at(stage.clocks.playhead));
    let current =
        shots.get(stage.frame.camera.shot).map_or([Time::ZERO, stage.cutscene.duration()], |it| [it.at, it.end]);
    match own {
        Some(shot) => [shot.at, shot.end],
        None if (current[1] - now).seconds() < 0.5 => current,
        None => [now, current[1]],
    }
}

/// Puts a camera in the edit at a time, in place of any shot that starts there.
fn cut_to(document: &mut Document, stage: &Stage, own: &Address, at: Time) -> Outcome {
    let (shots, name) = (Address::default().key("shots"), last_key(own).unwrap_or_default());
    let add = |document: &mut Document, index: usize, at: Time, camera: &str| {
        document.insert(&shots.index(index), Value::table([("at", "0s".into()), ("camera", camera.into())]))?;
        document.set_time(&shots.index(index).key("at"), at)
    };
    if length(document, &shots) == 0 && at > Time::ZERO && stage.is_own_camera(0) {
        add(document, 0, Time::ZERO, stage.cutscene.camera_name(0))?;
    }
    let count = length(document, &shots);
    let at = if count == 0 { Time::ZERO } else { at };
    let start = |index: usize| document.time(&shots.index(index).key("at")).unwrap_or_default();
    match (0..count).find(|&index| start(index) >= at) {
        Some(index) if start(index) == at => {
            _ = document.remove(&shots.index(index).key("cutscene"));
            document.set(&shots.index(index).key("camera"), name)?;
        }
        next => add(document, next.unwrap_or(count), at, name)?,
    }
    Ok(())
}

/// Makes a still camera's `position` the first point of a rail. `table` is the camera's or its take's.
fn start_rail(document: &mut Document, table: &Address, start: Time) -> Outcome<Address> {
    let (rail, rotation) = (table.key("rail"), table.key("rotation"));
    let position = document.remove(&table.key("position")).unwrap_or_else(|_| rounded(Vec3::ZERO));
    let pin = Value::table([("at", "0s".into()), ("point", 0.0.into())]);
    document.set(&rail, Value::table([("points", Value::list([position])), ("pins", Value::list([pin]))]))?;
    document.set_time(&rail.key("pins").index(0).key("at"), start)?;
    if let Some(angles) = document.get(&rotation).filter(|angles| vector_of(angles).is_some()).cloned() {
        document.set_key(&rotation, start, angles)?;
    }
    Ok(rail)
}

/// Where the rail's pins run from its first point to its last, they close up to let the new one arrive when the last
/// did, and the view's direction is keyed with it. Any other rail keeps its timing and aim.
fn extend(document: &mut Document, stage: &Stage, camera: usize, own: &Address, view: FreeCamera) -> Outcome<Address> {
    let (mut rail, span) = (stage.property(own, "rail"), shot_span(stage, Some(camera)));
    if !stage.has(&rail) {
        let table = rail.split_last().map(|(table, _)| table.clone()).unwrap_or_default();
        if stage.chosen(own, AIMS).is_none() && !stage.has(&stage.property(own, "mount")) {
            document.set(&table.key("rotation"), rounded(Vec3::ZERO))?;
        }
        rail = start_rail(document, &table, span[0])?;
    }
    let before = document.dolly(&rail).ok_or("The rail has errors")?.rail;
    let (count, pins, views) = (before.points().len(), rail.key("pins"), views_of(document, &rail));
    let space = stage.space(Owner::Camera(camera), own).inverse();
    let position = space.transform_point3(view.position);
    document.insert(&rail.key("points").index(count), rounded(position))?;

    let pinned = length(document, &pins);
    let point_of = |pin: usize| pinned_point(document, &pins.index(pin));
    if before.is_closed() || point_of(0) != Some(0) || point_of(pinned - 1) != Some(count - 1) {
        return renumber_pins(document, &rail, count, count + 1, Some).map(|()| rail);
    }
    let angles: Vec<Vec3> =
        views.iter().flat_map(|it| document.vector_curve(it)).flat_map(|it| it.values().collect::<Vec<_>>()).collect();
    let facing = Transform::from_affine(&space).rotation * view.rotation();
    let facing = degrees_near(facing, angles.last().copied().unwrap_or_default());
    let turning = |from: Vec3, to: Vec3| from.distance(to).to_radians() * METRES_A_RADIAN;
    let done = before.length() as f32 + angles.windows(2).map(|pair| turning(pair[0], pair[1])).sum::<f32>();
    let more = before.points()[count - 1].position.distance(position)
        + angles.last().map_or(0.0, |&last| turning(last, facing));
    if more < 0.001 {
        return Err("Move the view before adding another point".into());
    }
    let mut times: Vec<_> =
        (0..pinned).map(|pin| document.time(&pins.index(pin).key("at")).unwrap_or_default()).collect();
    let end = if pinned > 1 { times[pinned - 1] } else { span[1].max(times[0] + Time::from_seconds(1.0)) };
    close_up(&mut times, end, f64::from(done / (done + more)), stage.cutscene.frame_rate());

    let notation = document.get(&pins.index(pinned - 1).key("at")).cloned().unwrap_or_else(|| "0s".into());
    document.insert(&pins.index(pinned), Value::table([("at", notation.clone()), ("point", (count as f64).into())]))?;
    if let Some(rotation) = &views {
        document.insert(&rotation.index(pinned), Value::table([("at", notation), ("value", rounded(facing))]))?;
    }
    for (index, time) in times.into_iter().enumerate() {
        [&pins].into_iter().chain(&views).try_for_each(|list| document.set_time(&list.index(index).key("at"), time))?;
    }
    Ok(rail)
}

/// Squeezes the times into a share of their span and adds `end`. They stay on frames while that keeps them apart.
fn close_up(times: &mut Vec<Time>, end: Time, share: f64, rate: FrameRate) {
    let start = times[0];
    times
        .iter_mut()
        .for_each(|time| *time = start + Time::from_seconds((*time - start).seconds() * share.clamp(0.02, 0.98)));
    times.push(end);
    let nearest = |time: &Time| rate.time_of((time.seconds() * rate.fps()).round() as i64);
    let on_frames: Vec<_> = times.iter().map(nearest).collect();
    if on_frames.is_sorted_by(|a, b| a < b) {
        *times = on_frames;
    }
}
