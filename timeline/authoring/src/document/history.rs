//! Undo and redo, as snapshots.

use std::io;

use super::Document;

/// A document and the way back through its edits. A step costs only the tracks that it changed.
#[derive(Clone, Debug)]
pub struct History {
    current: Document,
    /// Each step's label, with the document on its other side.
    undone: Vec<(String, Document)>,
    done: Vec<(String, Document)>,
    /// What is shown while a gesture is under way.
    previewed: Option<Document>,
    saved: Document,
}

impl History {
    /// Starts with nothing to undo, and takes the document to be saved.
    pub fn new(document: Document) -> Self {
        Self { saved: document.clone(), current: document, undone: Vec::new(), done: Vec::new(), previewed: None }
    }

    /// The document as it is now.
    pub fn document(&self) -> &Document {
        self.previewed.as_ref().unwrap_or(&self.current)
    }

    /// Makes one step. An edit that fails or changes nothing leaves no trace. If it renames or deletes a line, a marker
    /// or a shot, the times that hang on that are mended.
    pub fn edit<T, E>(&mut self, label: &str, edit: impl FnOnce(&mut Document) -> Result<T, E>) -> Result<T, E> {
        let result = self.preview(edit)?;
        self.commit(label);
        Ok(result)
    }

    /// Shows an edit without making a step. Each call starts again from the document as it was before the gesture, so
    /// a drag gives its whole movement every time. After a failure the last preview stays.
    ///
    /// [`document`](Self::document) gives the preview, which is not saved and does not count as a modification. An
    /// edit, an undo or a redo cancels it.
    #[doc(hidden)]
    pub fn preview<T, E>(&mut self, edit: impl FnOnce(&mut Document) -> Result<T, E>) -> Result<T, E> {
        let mut edited = self.current.clone();
        let result = edit(&mut edited)?;
        edited.language.clone_from(&self.current.language);
        edited.mend_anchors(&self.current);
        edited.follow_renamed_shots(&self.current);
        self.previewed = Some(edited);
        Ok(result)
    }

    /// Ends the gesture, making its last preview one step.
    #[doc(hidden)]
    pub fn commit(&mut self, label: &str) {
        if let Some(edited) = self.previewed.take().filter(|edited| *edited != self.current) {
            self.done.push((label.into(), std::mem::replace(&mut self.current, edited)));
            self.undone.clear();
        }
    }

    /// Ends the gesture, leaving the document as it was before.
    #[doc(hidden)]
    pub fn cancel(&mut self) {
        self.previewed = None;
    }

    /// Returns false when there is no step to undo.
    pub fn undo(&mut self) -> bool {
        self.cancel();
        step(&mut self.done, &mut self.current, &mut self.undone)
    }

    /// Returns false when there is no step to redo.
    pub fn redo(&mut self) -> bool {
        self.cancel();
        step(&mut self.undone, &mut self.current, &mut self.done)
    }

    /// Sets the language of every snapshot, so that undoing stays in it.
    #[doc(hidden)]
    pub fn set_language(&mut self, language: &str) {
        let steps = self.done.iter_mut().chain(&mut self.undone).map(|(_, document)| document);
        steps
            .chain([&mut self.current])
            .chain(&mut self.previewed)
            .for_each(|document| document.set_language(language));
    }

    #[doc(hidden)]
    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|(label, _)| label.as_str())
    }

    #[doc(hidden)]
    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|(label, _)| label.as_str())
    }

    /// Whether the document differs from what was last opened or saved.
    pub fn is_modified(&self) -> bool {
        self.current != self.saved
    }

    /// Saves the document. Undoing past this point is still possible.
    pub fn save(&mut self) -> io::Result<()> {
        self.current.save()?;
        self.saved = self.current.clone();
        Ok(())
    }

    /// Saves after applying `relocate` to every snapshot, so that undoing stays in the new file. A failure changes
    /// nothing.
    #[doc(hidden)]
    pub fn save_as(&mut self, relocate: impl Fn(&mut Document)) -> io::Result<()> {
        let mut moved = self.current.clone();
        relocate(&mut moved);
        moved.save()?;
        self.done.iter_mut().chain(&mut self.undone).for_each(|(_, document)| relocate(document));
        (self.saved, self.current, self.previewed) = (moved.clone(), moved, None);
        Ok(())
    }

    /// Takes the file as another program left it, comments and all, as a step that can be undone.
    #[doc(hidden)]
    pub fn reload(&mut self, label: &str, mut document: Document) {
        document.language.clone_from(&self.current.language);
        self.previewed = Some(document.clone());
        self.commit(label);
        (self.saved, self.current) = (document.clone(), document);
    }
}

fn step(from: &mut Vec<(String, Document)>, current: &mut Document, to: &mut Vec<(String, Document)>) -> bool {
    let Some((label, document)) = from.pop() else { return false };
    to.push((label, std::mem::replace(current, document)));
    true
}
