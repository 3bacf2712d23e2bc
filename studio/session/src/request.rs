//! What the session asks of the window: menus, questions and dialogs, each with what to do about the answer.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use backlot_authoring::schema::FileKind;

use crate::canvas::{Icon, Rect};
use crate::paths::extensions_of;
use crate::{Action, Session};

/// Why something was not done, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

/// Something to do later, given an answer of type `T`.
pub struct Answer<T: ?Sized>(Rc<AnswerFn<T>>);
type AnswerFn<T> = dyn Fn(&mut Session, &T) -> Outcome;

impl<T: ?Sized> Clone for Answer<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> Answer<T> {
    pub fn new(then: impl Fn(&mut Session, &T) -> Outcome + 'static) -> Self {
        Self(Rc::new(then))
    }

    /// A refusal goes to the status bar as well.
    pub fn give(&self, session: &mut Session, answer: &T) -> Outcome {
        let outcome = (self.0)(session, answer);
        session.report(outcome.clone());
        outcome
    }
}

/// Something to do later.
#[derive(Clone)]
pub struct Command(Answer<()>);

impl Command {
    pub fn new(run: impl Fn(&mut Session) -> Outcome + 'static) -> Self {
        Self(Answer::new(move |session, ()| run(session)))
    }

    /// A refusal goes to the status bar.
    pub fn run(&self, session: &mut Session) {
        _ = self.attempt(session);
    }

    pub(crate) fn attempt(&self, session: &mut Session) -> Outcome {
        self.0.give(session, &())
    }
}

/// Rectangles are those of the panel that the pointer was last in.
#[derive(Clone)]
pub enum Request {
    /// Under a control, or else at the pointer.
    Menu {
        items: Vec<Item>,
        under: Option<Rect>,
    },
    /// A line of text, typed over a field or else in a dialog. Escape gives no answer.
    Text {
        title: String,
        text: String,
        over: Option<Rect>,
        then: Answer<str>,
    },
    /// The first answer is the one that Enter gives. The window adds Cancel.
    Question {
        title: String,
        text: String,
        answers: Vec<(String, Command)>,
    },
    File(FileChoice),
}

#[derive(Clone)]
pub struct FileChoice {
    pub title: String,
    pub folder: PathBuf,
    /// Without their dots.
    pub extensions: &'static [&'static str],
    /// The name to offer for a file that is to be written. `None` chooses one that exists.
    pub save_as: Option<String>,
    pub then: Answer<Path>,
}

/// A row of a menu.
#[derive(Clone, Default)]
pub struct Item {
    /// Empty for a divider.
    pub label: String,
    pub icon: Option<Icon>,
    /// Shown at the right, as keys are.
    pub note: String,
    pub checked: bool,
    /// With neither this nor children, it is greyed.
    pub command: Option<Command>,
    pub children: Vec<Item>,
}

impl Item {
    pub fn new(label: impl Into<String>, run: impl Fn(&mut Session) -> Outcome + 'static) -> Self {
        Self { label: label.into(), command: Some(Command::new(run)), ..Self::default() }
    }

    /// The action with this id, as it stands now.
    pub fn action(session: &Session, id: &str) -> Self {
        Action::find(id).map_or_else(Self::default, |action| Self {
            label: action.label.into(),
            icon: action.icon,
            note: session.keymap().describe(action),
            checked: action.is_checked(session) == Some(true),
            command: action.is_enabled(session).then(|| action.command()),
            children: Vec::new(),
        })
    }

    pub fn submenu(label: impl Into<String>, children: Vec<Item>) -> Self {
        Self { label: label.into(), children, ..Self::default() }
    }

    pub fn divider() -> Self {
        Self::default()
    }

    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }
}

impl Session {
    pub(crate) fn offer_menu(&mut self, items: Vec<Item>, under: Option<Rect>) -> Outcome {
        self.request(Request::Menu { items, under });
        Ok(())
    }

    /// In a dialog, which starts with `text`.
    pub(crate) fn ask_text(&mut self, title: &str, text: &str, then: Answer<str>) -> Outcome {
        self.request(Request::Text { title: title.into(), text: text.into(), over: None, then });
        Ok(())
    }

    /// Starts in the folder where a file was last chosen.
    pub(crate) fn ask_file(
        &mut self,
        title: &str,
        extensions: &'static [&'static str],
        save_as: Option<String>,
        then: Answer<Path>,
    ) -> Outcome {
        let folder = self.last_folder.clone().unwrap_or_else(|| self.home_folder());
        self.request(Request::File(FileChoice { title: title.into(), folder, extensions, save_as, then }));
        Ok(())
    }

    /// Asks for an existing file that a document can name.
    pub(crate) fn choose_file(
        &mut self,
        title: &str,
        kind: FileKind,
        then: impl Fn(&mut Session, &Path) -> Outcome + 'static,
    ) -> Outcome {
        self.ask_file(title, extensions_of(kind), None, Answer::new(then))
    }
}
