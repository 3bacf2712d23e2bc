//! A line of text that is typed over the field it belongs to.

use crate::canvas::Rect;
use crate::{Answer, Panel, Session};

pub(crate) struct Typing {
    pub rect: Rect,
    pub text: String,
    pub then: Answer<str>,
    /// Whether each letter is an answer, as in a search. Escape then answers with nothing.
    is_live: bool,
    /// What Tab goes on to, told whether it is going backward.
    pub next: Option<Answer<bool>>,
    /// The panel that `rect` is in, if not the one that was last pressed.
    within: Option<Panel>,
    first_text: String,
}

impl Typing {
    pub fn new(rect: Rect, text: String, then: Answer<str>) -> Self {
        Self { rect, first_text: text.clone(), text, then, is_live: false, next: None, within: None }
    }

    /// Keeps the text that `search` leads to up to date.
    pub fn search(rect: Rect, text: String, search: fn(&mut Session) -> &mut String) -> Self {
        let then = Answer::new(move |session, text: &str| {
            *search(session) = text.into();
            Ok(())
        });
        Self { is_live: true, ..Self::new(rect, text, then) }
    }

    pub fn within(self, panel: Panel) -> Self {
        Self { within: Some(panel), ..self }
    }
}

impl Session {
    pub(crate) fn start_typing(&mut self, mut typing: Typing) {
        let place = typing.within.and_then(|panel| self.desk.place_of(panel));
        typing.rect = typing.rect.moved(place.map_or(self.desk.origin, |place| place.min));
        self.desk.typing = Some(typing);
        self.touch();
    }

    /// The text field now holds this.
    pub fn window_text(&mut self, text: &str) {
        match (&mut self.desk.typing, self.desk.dialogs.last_mut()) {
            (Some(typing), _) => {
                typing.text = text.into();
                if typing.is_live {
                    _ = typing.then.clone().give(self, text);
                }
            }
            (None, Some(open)) => open.typed(text),
            (None, None) => {}
        }
    }

    /// Gives the answer, if the text was changed. One that is refused stays to be put right, if `may_stay`.
    pub(super) fn finish_typing(&mut self, may_stay: bool) {
        let Some(typing) = self.desk.typing.take() else { return };
        if typing.text != typing.first_text && typing.then.give(self, &typing.text).is_err() && may_stay {
            self.desk.typing = Some(typing);
        }
        self.touch();
    }

    pub(super) fn typing_key(&mut self, key: &str, backward: bool) {
        let next = self.desk.typing.as_ref().and_then(|typing| typing.next.clone());
        match key {
            "Enter" | "Tab" => self.finish_typing(true),
            "Escape" => {
                if let Some(typing) = self.desk.typing.take().filter(|typing| typing.is_live) {
                    _ = typing.then.give(self, "");
                }
                self.touch();
            }
            _ => {}
        }
        if let Some(next) = next.filter(|_| key == "Tab" && self.desk.typing.is_none()) {
            _ = next.give(self, &backward);
        }
    }
}
