//! Changing the document: single steps, gestures, undo, and the compilation that follows each.

pub(crate) mod clipboard;
pub(crate) mod deleting;
pub(crate) mod keying;
pub(crate) mod renaming;

use std::sync::Arc;

use backlot_authoring::Document;

use crate::canvas::icon;
use crate::{Action, Menu, Outcome, Session};

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("edit.undo", "Undo", undo)
        .menu(Menu::Edit)
        .keys(&["Ctrl+Z"])
        .icon(icon::UNDO)
        .repeats()
        .enabled(|session| session.history.undo_label().is_some()),
    Action::new("edit.redo", "Redo", redo)
        .menu(Menu::Edit)
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .icon(icon::REDO)
        .repeats()
        .enabled(|session| session.history.redo_label().is_some()),
];

impl Session {
    /// Makes one undo step. An edit that fails, or changes nothing, leaves no trace.
    pub fn edit<T>(&mut self, label: &str, edit: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        let result = self.preview(edit)?;
        self.commit(label);
        Ok(result)
    }

    /// As [`Session::edit`], but an edit that the compiler finds a new error in is refused with that error.
    pub(crate) fn attempt<T>(&mut self, label: &str, edit: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        let errors = |session: &Self| -> Vec<String> {
            session.problems().iter().filter(|problem| problem.is_error()).map(|error| error.message.clone()).collect()
        };
        let before = errors(self);
        let result = self.preview(edit)?;
        let after = errors(self);
        if let Some(error) = after.iter().find(|error| after.len() > before.len() && !before.contains(error)) {
            self.cancel();
            return Err(error.into());
        }
        self.commit(label);
        Ok(result)
    }

    /// Shows an edit as part of a gesture. Each call starts again from the document as it was before the gesture, so
    /// a drag gives its whole movement every time. After a failure the last preview stays.
    pub fn preview<T>(&mut self, edit: impl FnOnce(&mut Document) -> Outcome<T>) -> Outcome<T> {
        let before = self.document().clone();
        let result = self.history.preview(edit)?;
        if *self.document() != before {
            self.recompile();
        }
        Ok(result)
    }

    /// Ends the gesture, making its last preview one undo step.
    pub fn commit(&mut self, label: &str) {
        self.history.commit(label);
        self.touch();
    }

    /// Ends the gesture, leaving the document as it was before.
    pub fn cancel(&mut self) {
        let before = self.document().clone();
        self.history.cancel();
        if *self.document() != before {
            self.recompile();
            self.prune_selection();
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    /// A document with errors leaves the last good cutscene showing.
    pub(crate) fn recompile(&mut self) {
        let shown = self.audition();
        let mut compilation = self.compiler.compile_one_language(&shown);
        self.readdress(&mut compilation.problems);
        self.supervision.follow(&shown, &mut compilation);
        (self.problems, self.files) = (compilation.problems, compilation.files);
        if let Some(cutscene) = compilation.cutscene {
            self.cutscene = Some(Arc::new(cutscene));
        }
        self.problems.splice(..0, self.shader_problems());
        self.evaluate();
    }

    fn travelled(&mut self, notice: String) -> Outcome {
        self.recompile();
        self.prune_selection();
        self.say(notice);
        Ok(())
    }
}

fn undo(session: &mut Session) -> Outcome {
    let notice = format!("Undone: {}", session.history.undo_label().unwrap_or_default());
    session.history.undo();
    session.travelled(notice)
}

fn redo(session: &mut Session) -> Outcome {
    let notice = format!("Redone: {}", session.history.redo_label().unwrap_or_default());
    session.history.redo();
    session.travelled(notice)
}
