//! Files that other programs change.

use std::path::PathBuf;

use backlot_assets::real_path;
use backlot_authoring::Document;

use crate::paths::{about, name_of};
use crate::{Command, Outcome, Request, Session};

impl Session {
    /// Reads these again, at the same playhead. What no longer loads leaves the last good version showing.
    pub fn files_changed(&mut self, files: &[PathBuf]) {
        let source = real_path(self.document().path());
        let (sources, assets): (Vec<_>, Vec<_>) = files.iter().partition(|file| real_path(file) == source);
        if let Some(first) = assets.first() {
            for file in &assets {
                self.compiler.forget(file);
                self.browser.thumbnails.forget(file);
            }
            self.recompile();
            self.say(format!("Reloaded {}", name_of(first)));
        }
        if !sources.is_empty() && !self.storage.is_untitled {
            let outcome = self.source_changed();
            self.report(outcome);
        }
    }

    fn source_changed(&mut self) -> Outcome {
        let (path, name) = (self.document().path(), name_of(self.document().path()));
        let there = std::fs::read(path).map_err(|_| format!("{name} is gone from the disk; Save writes it again"))?;
        if self.storage.on_disk.as_ref() == Some(&there) {
            return Ok(());
        }
        if !self.history.is_modified() {
            return self.reload_source();
        }
        let title = format!("{name} has changed on disk");
        let keep = Command::new(|session| {
            session.storage.on_disk = std::fs::read(session.document().path()).ok();
            Ok(())
        });
        if !self.is_asking(&title) {
            let text = "You have unsaved changes here too. Loading the file is a step that you can undo.".into();
            let answers = vec![("Load the file".into(), Command::new(Self::reload_source)), ("Keep mine".into(), keep)];
            self.request(Request::Question { title, text, answers });
        }
        Ok(())
    }

    fn reload_source(&mut self) -> Outcome {
        let path = self.document().path().to_owned();
        let (there, document) = (std::fs::read(&path).map_err(about(&path))?, Document::open(&path));
        let document = document.map_err(|problem| format!("Keeping the last good version: {problem}"))?;
        self.cancel_drag();
        self.history.reload("Load the changed file", document);
        self.storage.on_disk = Some(there);
        self.recompile();
        self.prune_selection();
        self.say(format!("Reloaded {}", name_of(&path)));
        Ok(())
    }
}
