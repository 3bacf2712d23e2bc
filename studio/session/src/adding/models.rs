//! Sets, actors and crowds, and where they stand at first.

use std::path::Path;

use backlot_authoring::{Address, Value};
use backlot_timeline::RoleKind;
use glam::Vec3;

use crate::paths::{name_of, plain_name, written_path};
use crate::places::{rounded, unused_entry};
use crate::{Outcome, Session};

/// Metres. A model outside these heights was made in other units.
const PLAUSIBLE_HEIGHTS: std::ops::Range<f32> = 0.02..20.0;
/// Metres between a new actor and those who stand there already.
const ELBOW_ROOM: f32 = 1.5;

impl Session {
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

    /// Each actor's feet and middle.
    pub(super) fn actors(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let roles = self.cutscene().into_iter().flat_map(|cutscene| cutscene.roles()).zip(&self.frame().roles);
        roles
            .filter(|(role, _)| role.kind() == RoleKind::Actor)
            .map(|(role, frame)| (frame.transform.translation, frame.transform.transform_point(role.middle())))
    }

    /// On the floor in the middle of the view, or beside whoever stands there.
    fn free_mark(&mut self) -> Vec3 {
        let (middle, aside) = (self.middle_of_view(), self.view_in_use().rotation() * Vec3::X * ELBOW_ROOM);
        let is_free = |mark: &Vec3| self.actors().all(|(feet, _)| feet.distance(*mark) > ELBOW_ROOM / 2.0);
        (0..20u8).map(|step| middle + aside * f32::from(step)).find(is_free).unwrap_or(middle)
    }
}

pub(super) fn add_crowd(session: &mut Session, path: &Path) -> Outcome {
    session.model(path)?;
    let (middle, model) = (session.middle_of_view(), written_path(session.document(), path));
    let fields =
        vec![("model", model.into()), ("count", 6.0.into()), ("position", rounded(middle)), ("wander", 1.0.into())];
    session.add_entry("extras", "crowd", fields)
}
