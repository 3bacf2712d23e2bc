//! Choosing a file to read or to write.

use std::path::{Path, PathBuf};

use backlot_assets::real_path;
use glam::{Vec2, vec2};

use super::picker::step_of;
use super::{Dialog, Question, Then, on};
use crate::canvas::{Drawing, Field, ROW_HEIGHT, Rect, Scroll, icon, palette};
use crate::paths::{ending_of, name_of};
use crate::{Chord, Command, FileChoice, Outcome, Session};

pub(crate) struct Files {
    choice: FileChoice,
    places: Vec<(&'static str, PathBuf)>,
    /// Folders first. Each name says whether it is a file's.
    entries: Vec<(bool, String)>,
    /// A name or a path.
    text: String,
    /// Whether `text` was put there for the user, and so does not narrow the list.
    is_offered: bool,
    scroll: Scroll,
}

impl Files {
    pub fn new(choice: FileChoice, session: &Session) -> Self {
        let places = [
            ("This cutscene", Some(session.home_folder())),
            ("Working folder", std::env::current_dir().ok()),
            ("Home", std::env::home_dir()),
        ];
        let places = places.into_iter().filter_map(|(name, folder)| Some((name, folder?))).collect();
        let (text, start) = (choice.save_as.clone().unwrap_or_default(), real_path(&choice.folder));
        let mut files = Self { choice, places, entries: Vec::new(), text, is_offered: true, scroll: Scroll::default() };
        _ = start.ancestors().find(|folder| files.enter(folder).is_ok());
        files
    }

    fn enter(&mut self, folder: &Path) -> Outcome<Then> {
        let entries = folder.read_dir().map_err(|error| format!("Cannot open {}: {error}", folder.display()))?;
        let entries =
            entries.flatten().filter_map(|entry| Some((!entry.path().is_dir(), entry.file_name().into_string().ok()?)));
        let is_wanted = |name: &str| ending_of(Path::new(name), self.choice.extensions).is_some();
        self.entries =
            entries.filter(|(is_file, name)| !name.starts_with('.') && (!is_file || is_wanted(name))).collect();
        self.entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        (self.choice.folder, self.scroll) = (real_path(folder), Scroll::default());
        (self.text, self.is_offered) = (self.choice.save_as.clone().unwrap_or_default(), true);
        Ok(Then::Stay)
    }

    fn shown(&self) -> Vec<(bool, String)> {
        let search = if self.is_offered { String::new() } else { self.text.to_lowercase() };
        self.entries.iter().filter(|(_, name)| name.to_lowercase().contains(&search)).cloned().collect()
    }

    fn accept(&mut self, session: &mut Session) -> Outcome<Then> {
        let text = self.text.trim();
        let at_home = text.strip_prefix("~/").or((text == "~").then_some("")).zip(std::env::home_dir());
        let mut path = at_home.map_or_else(|| self.choice.folder.join(text), |(rest, home)| home.join(rest));
        if let ([(_, only)], false, None) = (&self.shown()[..], path.exists(), &self.choice.save_as) {
            path = self.choice.folder.join(only);
        }
        if text.is_empty() {
            return Err("Choose a file, or type its name".into());
        } else if path.is_dir() {
            return self.enter(&path);
        } else if self.choice.save_as.is_none() && !path.exists() {
            return Err(format!("There is no file {}", path.display()).into());
        }
        if let (Some(_), None, Some(usual)) =
            (&self.choice.save_as, ending_of(&path, self.choice.extensions), self.choice.extensions.first())
        {
            path.as_mut_os_string().push(format!(".{usual}"));
        }
        session.last_folder = path.parent().map(real_path);
        if self.choice.save_as.is_none() || !path.exists() {
            return self.choice.then.give(session, &path).map(|()| Then::Close);
        }
        let (title, text) = (format!("Replace {}?", name_of(&path)), format!("{} already exists.", path.display()));
        let replace = on(move |files: &mut Self, session| files.choice.then.give(session, &path).map(|()| Then::Close));
        session.open(Question { title, text, answers: vec![("Replace".into(), replace)] });
        Ok(Then::Stay)
    }

    /// The first click chooses an entry and the second takes it.
    fn click(name: String) -> Command {
        on(move |files: &mut Self, session| {
            if files.text == name && files.is_offered {
                return files.accept(session);
            }
            (files.text, files.is_offered) = (name.clone(), true);
            Ok(Then::Stay)
        })
    }

    fn go_to(folder: PathBuf) -> Command {
        on(move |files: &mut Self, _| files.enter(&folder))
    }

    fn draw_entries(&mut self, drawing: &mut Drawing, place: Rect) {
        let shown = self.shown();
        drawing.well(place, false);
        if shown.is_empty() && (self.is_offered || !self.text.contains('/')) {
            let kinds: Vec<_> = self.choice.extensions.iter().map(|extension| format!(".{extension}")).collect();
            drawing.empty_state(place, icon::FOLDER, "No such files here", &kinds.join("  "));
        }
        let inside = place.inset(3.0, 3.0);
        drawing.clip(Some(inside));
        for (row, mut rect) in self.scroll.rows(inside, shown.len(), ROW_HEIGHT) {
            let (is_file, name) = &shown[row];
            if *name == self.text {
                drawing.rounded(rect, 4.0, palette::SELECTED);
            }
            drawing.button(rect, "", Self::click(name.clone()));
            let (icon, color) = if *is_file { (icon::FILE, palette::DIM) } else { (icon::FOLDER, palette::ACCENT) };
            drawing.icon(icon, rect.cut_left(28.0).center(), color);
            drawing.text(rect, name, palette::TEXT);
        }
        self.scroll.draw(drawing);
        drawing.clip(None);
    }
}

impl Dialog for Files {
    fn title(&self) -> &str {
        &self.choice.title
    }

    fn size(&self) -> Vec2 {
        vec2(700.0, 420.0)
    }

    fn draw(&mut self, _: &Session, drawing: &mut Drawing, mut body: Rect) {
        let mut name = body.cut_bottom(28.0);
        drawing.text(name.cut_left(140.0).inset(8.0, 0.0), "Name or path", palette::DIM);
        drawing.well(name, true);
        body.cut_bottom(10.0);
        let mut places = body.cut_left(140.0).inset(0.0, 32.0);
        places.cut_right(8.0);
        for (name, folder) in &self.places {
            let rect = places.cut_top(ROW_HEIGHT + 2.0);
            drawing.text(
                rect.inset(8.0, 0.0),
                *name,
                if *folder == self.choice.folder { palette::ACCENT } else { palette::TEXT },
            );
            drawing.button(rect, folder.display().to_string(), Self::go_to(folder.clone()));
        }
        let mut trail = body.cut_top(32.0).cut_top(26.0);
        let up = self.choice.folder.parent().unwrap_or(&self.choice.folder);
        drawing.icon_button(trail.cut_left(28.0), icon::UP, palette::TEXT, "Up one folder", Self::go_to(up.into()));
        drawing.path(trail.inset(6.0, 0.0), &self.choice.folder, palette::TEXT.text());
        self.draw_entries(drawing, body);
    }

    fn answers(&self) -> Vec<(String, Command)> {
        vec![(if self.choice.save_as.is_some() { "Save" } else { "Open" }.into(), on(Self::accept))]
    }

    fn field(&self, mut body: Rect) -> Option<Field> {
        body.cut_left(140.0);
        Some(Field { rect: body.cut_bottom(28.0), text: self.text.clone(), is_selected: self.is_offered })
    }

    fn typed(&mut self, text: &str) {
        (self.text, self.is_offered) = (text.into(), false);
    }

    fn key(&self, chord: &Chord) -> Option<Command> {
        if chord.key == "Up" && chord.modifiers.alt {
            return Some(Self::go_to(self.choice.folder.parent()?.into()));
        }
        let (shown, step) = (self.shown(), step_of(chord).or((chord.key == "Tab").then_some(0))?);
        let here = shown.iter().position(|(_, name)| *name == self.text);
        let row = here.map_or(0, |here| here.saturating_add_signed(step)).min(shown.len().checked_sub(1)?);
        Some(on(move |files: &mut Self, _| {
            (files.text, files.is_offered) = (shown[row].1.clone(), true);
            files
                .scroll
                .reveal_row(files.entries.iter().position(|entry| *entry == shown[row]).unwrap_or(0), ROW_HEIGHT);
            Ok(Then::Stay)
        }))
    }

    fn scroll(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}
