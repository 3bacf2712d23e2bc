//! What becomes of a file that is chosen, or dropped on the window.

use std::path::Path;

use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Value};

use crate::dialogue::subtitles;
use crate::paths::{ending_of, extensions_of, name_of, plain_name, written_path};
use crate::places::unused_entry;
use crate::storage::SOURCES;
use crate::{Cargo, Outcome, Session, tracks};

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
            _ if ending_of(path, subtitles::FILES).is_some() => subtitles::import(self, path),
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
}

/// In place of whatever sky there was.
pub(super) fn set_hdri(session: &mut Session, path: &Path) -> Outcome {
    let (address, file) = (Address::default().key("sky"), written_path(session.document(), path));
    let fields: Vec<(&str, Value)> = vec![("kind", "hdri".into()), ("file", file.into())];
    session.attempt("Set the sky", |document| Ok(document.set(&address, Value::table(fields))?))?;
    session.select([address]);
    Ok(())
}

pub(super) fn add_cutscene(session: &mut Session, path: &Path) -> Outcome {
    let address = unused_entry(session.document(), &Address::default().key("cutscenes"), &plain_name(path));
    let (file, keying) = (written_path(session.document(), path), session.keying());
    session.attempt(&format!("Add {address}"), |document| {
        document.set(&address.key("file"), file)?;
        Ok(document.set_time(&address.key("at"), keying.time_of(document, &address))?)
    })?;
    session.select([address]);
    Ok(())
}

pub(super) fn add_sound(session: &mut Session, path: &Path) -> Outcome {
    tracks::add_sound(session, path, session.playhead())
}

/// To the selected actor.
fn add_clip(session: &mut Session, model: &Path, name: &str) -> Outcome {
    let document = session.document();
    let actor = session.selected_owner().filter(|owner| document.get(&owner.key("model")).is_some());
    let clips = actor.ok_or("Select the actor who should play this clip")?.key("clips");
    let fields = tracks::clip_fields(document, &clips, model, name);
    session.add_cue(&clips, fields)
}
