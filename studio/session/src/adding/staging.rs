//! A new cutscene stages itself as `backlot new` would, until the user places anything.

use backlot_assets::real_path;
use backlot_authoring::{Address, Document, Value, starter};
use backlot_timeline::RoleKind;

use crate::places::entries;
use crate::viewport::FreeCamera;
use crate::{Outcome, Session};

const STAGED: [&str; 4] = ["sets", "actors", "cameras", "lights"];

/// The staged tables, as they were left.
#[derive(Clone, PartialEq)]
pub(crate) struct Staged([Option<Value>; 4]);

impl Staged {
    pub fn of(document: &Document) -> Self {
        Self(STAGED.map(|table| document.root().get(table).cloned()))
    }
}

impl Session {
    pub(crate) fn is_untouched(&self) -> bool {
        self.staged.as_ref() == Some(&Staged::of(self.document()))
    }

    /// Adds a set or an actor, finds the cast a good place on the sets, and aims the camera, the light and the view at it.
    pub(crate) fn stage_with(&mut self, address: &Address, entry: Value) -> Outcome {
        let mut document = self.document().clone();
        document.insert(address, entry)?;
        let models = |table: &str| {
            let model = |entry: &Value| Some(document.folder().join(entry.get("model")?.as_text()?));
            entries(document.root().get(table))
                .filter_map(|(name, entry)| Some((name.to_owned(), model(entry)?)))
                .collect::<Vec<_>>()
        };
        let (sets, actors): (Vec<_>, _) =
            (models("sets").into_iter().map(|(_, model)| model).collect(), models("actors"));
        let plan = Document::parse(starter(&mut self.compiler, &real_path(document.path()), &sets, &actors)?, "")?;
        let top = Address::default();
        let marks = actors
            .iter()
            .flat_map(|(name, _)| ["position", "rotation", "scale"].map(|key| top.key("actors").key(name).key(key)));
        for place in marks.chain(["cameras", "lights"].map(|table| top.key(table))) {
            match plan.get(&place) {
                Some(value) => document.set(&place, value.clone())?,
                None => _ = document.remove(&place),
            }
        }
        self.edit(&format!("Add {address}"), |edited| Ok(std::mem::replace(edited, document)))?;
        self.staged = Some(Staged::of(self.document()));
        let (camera, roles) = (self.frame().camera, self.cutscene().map_or(&[][..], |cutscene| cutscene.roles()));
        let actor = roles.iter().zip(&self.frame().roles).find(|(role, _)| role.kind() == RoleKind::Actor);
        let distance = actor.map_or(8.0, |(_, actor)| actor.transform.translation.distance(camera.position));
        self.set_free_camera(FreeCamera::at(camera.position, camera.rotation, distance));
        Ok(())
    }
}
