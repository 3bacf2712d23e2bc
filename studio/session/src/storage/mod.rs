//! The document's file: opening, saving, and what happens when it changes behind the studio's back.

mod autosave;
mod memory;
mod outside;

use std::path::{Path, PathBuf};
use std::time::Instant;

use backlot_assets::real_path;
use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, History, starter};
use backlot_timeline::Transport;

use crate::adding::staging::Staged;
use crate::canvas::icon;
use crate::paths::{about, name_of, written_path};
use crate::places::{each_place, entries};
use crate::{Action, Answer, Command, FileChoice, Menu, Outcome, Request, Session};

pub(crate) const SOURCES: &[&str] = &["cut.toml", "toml"];

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("file.new", "New", |session| session.before_leaving(Command::new(start_anew)))
        .menu(Menu::File)
        .keys(&["Ctrl+N"])
        .icon(icon::FILE),
    Action::new("file.open", "Open…", choose_to_open).menu(Menu::File).keys(&["Ctrl+O"]).icon(icon::FOLDER),
    Action::new("file.save", "Save", |session| session.save(None))
        .menu(Menu::File)
        .starts_group()
        .keys(&["Ctrl+S"])
        .icon(icon::SAVE),
    Action::new("file.save_as", "Save as…", |session| choose_to_save(session, None))
        .menu(Menu::File)
        .keys(&["Ctrl+Shift+S"]),
];

pub(crate) const QUIT: &[Action] =
    &[Action::new("file.quit", "Quit", ask_to_quit).menu(Menu::File).starts_group().keys(&["Ctrl+Q"])];

/// Where on this machine the studio keeps its own things.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// For the layout, recent files and autosaves. A document that lies in it, as the demo does, is saved elsewhere.
    pub cache: PathBuf,
    /// Written only when the user changes a key.
    pub keymap: Option<PathBuf>,
    /// The `backlot` that records.
    pub program: PathBuf,
}

#[derive(Default)]
pub(crate) struct Storage {
    pub surroundings: Option<Surroundings>,
    /// Whether it has no file of the user's yet.
    pub is_untitled: bool,
    /// The file as the studio last read or wrote it.
    on_disk: Option<Vec<u8>>,
    memory: memory::Memory,
    autosave: autosave::Autosave,
    has_quit: bool,
}

impl Storage {
    pub fn of(document: &Document) -> Self {
        Self { on_disk: std::fs::read(document.path()).ok(), ..Self::default() }
    }
}

impl Session {
    /// Takes up the layout, the keys and the recent files, and offers any work that a crash left behind.
    pub fn settle_in(&mut self, surroundings: Surroundings) {
        self.storage.is_untitled = real_path(self.document().path()).starts_with(real_path(&surroundings.cache));
        self.storage.surroundings = Some(surroundings);
        self.recall();
        self.note_recent();
        self.offer_recovery();
    }

    /// The file's name, marked if there is unsaved work.
    pub fn title(&self) -> String {
        format!("{}{}", name_of(self.document().path()), if self.history.is_modified() { " *" } else { "" })
    }

    pub fn has_quit(&self) -> bool {
        self.storage.has_quit
    }

    /// Where the user's files for this cutscene are likely to be.
    pub(crate) fn home_folder(&self) -> PathBuf {
        real_path(if self.storage.is_untitled { Path::new(".") } else { self.document().folder() })
    }

    /// The file's name without `.cut.toml`.
    pub(crate) fn stem(&self) -> String {
        name_of(self.document().path()).trim_end_matches(".toml").trim_end_matches(".cut").into()
    }

    /// Opens another source, asking first if that would lose work.
    pub(crate) fn open_file(&mut self, path: &Path) -> Outcome {
        Document::open(path)?;
        let path = path.to_owned();
        self.before_leaving(Command::new(move |session| {
            session.take_up(Document::open(&path)?, false);
            session.offer_recovery();
            Ok(())
        }))
    }

    pub(crate) fn attend_to_storage(&mut self, now: Instant) -> Option<Instant> {
        self.remember();
        self.attend_to_autosave(now)
    }

    pub(crate) fn take_up(&mut self, document: Document, is_untitled: bool) {
        self.storage.autosave.discard();
        (self.storage.on_disk, self.storage.is_untitled) = (std::fs::read(document.path()).ok(), is_untitled);
        (self.history, self.cutscene, self.transport) = (History::new(document), None, Transport::default());
        self.forget_views();
        self.recompile();
        self.note_recent();
        self.say(if is_untitled {
            "A new cutscene. Add a set and actors from the Add menu".into()
        } else {
            format!("Opened {}", self.title())
        });
    }

    pub(crate) fn before_leaving(&mut self, then: Command) -> Outcome {
        if !self.history.is_modified() {
            return then.attempt(self);
        }
        let after_saving = Some(then.clone());
        self.request(Request::Question {
            title: format!("Save the changes to {}?", name_of(self.document().path())),
            text: "They will be lost if you do not.".into(),
            answers: vec![
                ("Save".into(), Command::new(move |session| session.save(after_saving.clone()))),
                ("Don't save".into(), then),
            ],
        });
        Ok(())
    }

    fn save(&mut self, then: Option<Command>) -> Outcome {
        if self.storage.is_untitled {
            return choose_to_save(self, then);
        }
        let write = Command::new(move |session| {
            let outcome = session.history.save();
            session.saved(outcome, then.as_ref())
        });
        if std::fs::read(self.document().path()).ok().is_none_or(|there| Some(there) == self.storage.on_disk) {
            return write.attempt(self);
        }
        self.request(Request::Question {
            title: format!("{} has changed on disk", name_of(self.document().path())),
            text: "Saving will replace what another program wrote there.".into(),
            answers: vec![
                ("Save as…".into(), Command::new(|session| choose_to_save(session, None))),
                ("Replace it".into(), write),
            ],
        });
        Ok(())
    }

    fn saved(&mut self, outcome: std::io::Result<()>, then: Option<&Command>) -> Outcome {
        if let Err(error) = outcome {
            let text = format!("{error}.\nThe file is as it was, and your changes are still here.");
            let elsewhere = ("Save as…".into(), Command::new(|session| choose_to_save(session, None)));
            self.request(Request::Question {
                title: "The cutscene was not saved".into(),
                text,
                answers: vec![elsewhere],
            });
            return Err(format!("Not saved: {error}").into());
        }
        (self.storage.on_disk, self.storage.is_untitled) = (std::fs::read(self.document().path()).ok(), false);
        self.storage.autosave.discard();
        self.note_recent();
        self.say(format!("Saved {}", self.document().path().display()));
        then.map_or(Ok(()), |then| then.attempt(self))
    }

    /// What the document uses from the cache is copied beside the new file, since a cache may be emptied.
    fn save_as(&mut self, path: &Path, then: Option<&Command>) -> Outcome {
        let cache = self.storage.surroundings.as_ref().map(|surroundings| real_path(&surroundings.cache));
        let mut copies = Vec::new();
        for file in
            self.all_files().iter().skip(1).filter(|file| cache.as_ref().is_some_and(|cache| file.starts_with(cache)))
        {
            let (copy, bytes) = (path.with_file_name(name_of(file)), std::fs::read(file).map_err(about(file))?);
            match std::fs::read(&copy) {
                Ok(there) if there != bytes => {
                    return Err(format!("Another {} is in that folder", name_of(file)).into());
                }
                Ok(_) => {}
                Err(_) => backlot_authoring::write_atomically(&copy, &bytes).map_err(about(&copy))?,
            }
            copies.push((file.clone(), copy));
        }
        self.history
            .save_as(|document| {
                document.relocate(path);
                each_place(&document.clone(), &Default::default(), |address, kind, value| {
                    let named = value.as_text().filter(|_| matches!(kind, Kind::File(_)) && !copies.is_empty());
                    let named = named.map(|named| real_path(&document.folder().join(named)));
                    if let Some((_, copy)) = copies.iter().find(|(file, _)| Some(file) == named.as_ref()) {
                        _ = document.set(address, written_path(document, copy));
                    }
                });
            })
            .map_err(|error| format!("Not saved to {}: {error}", path.display()))?;
        self.recompile();
        self.saved(Ok(()), then)
    }
}

fn start_anew(session: &mut Session) -> Outcome {
    let path = real_path(&session.home_folder().join("untitled.cut.toml"));
    let commented = Document::parse(starter(&mut session.compiler, &path, &[], &[])?, &path)?;
    // Its comments are advice for someone with a text editor.
    let mut plain = Document::parse("", &path)?;
    entries(Some(commented.root()))
        .try_for_each(|(name, value)| plain.set(&Address::default().key(name), value.clone()))?;
    session.take_up(Document::parse(plain.edited_text(), path)?, true);
    session.staged = Some(Staged::of(session.document()));
    Ok(())
}

fn choose_to_open(session: &mut Session) -> Outcome {
    let (title, folder, then) = ("Open a cutscene".into(), session.home_folder(), Answer::new(Session::open_file));
    session.request(Request::File(FileChoice { title, folder, extensions: SOURCES, save_as: None, then }));
    Ok(())
}

fn choose_to_save(session: &mut Session, then: Option<Command>) -> Outcome {
    session.request(Request::File(FileChoice {
        title: "Save the cutscene as".into(),
        folder: session.home_folder(),
        extensions: SOURCES,
        save_as: Some(name_of(session.document().path())),
        then: Answer::new(move |session, path: &Path| session.save_as(path, then.as_ref())),
    }));
    Ok(())
}

fn ask_to_quit(session: &mut Session) -> Outcome {
    session.desk.dialogs.clear();
    session.cancel();
    let leave = Command::new(|session| session.before_leaving(Command::new(quit)));
    let Some(job) = &session.job else { return leave.attempt(session) };
    let (title, text) = ("Quit before this is finished?".into(), job.progress().0);
    session.request(Request::Question { title, text, answers: vec![("Cancel it and quit".into(), leave)] });
    Ok(())
}

fn quit(session: &mut Session) -> Outcome {
    session.storage.autosave.discard();
    session.storage.has_quit = true;
    Ok(())
}
