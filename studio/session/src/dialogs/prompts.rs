//! A question with buttons, and one with a line to type.

use glam::{Vec2, vec2};

use super::{Dialog, Then, on};
use crate::canvas::{Drawing, Field, Rect, palette, wrap};
use crate::{Answer, Command, Session};

const WIDTH: f32 = 460.0;

pub(crate) struct Question {
    pub title: String,
    pub text: String,
    pub answers: Vec<(String, Command)>,
}

impl Dialog for Question {
    fn title(&self) -> &str {
        &self.title
    }

    fn size(&self) -> Vec2 {
        vec2(WIDTH, wrap(&self.text, 13.0, WIDTH).len() as f32 * 18.0 + 8.0)
    }

    fn draw(&mut self, _: &Session, drawing: &mut Drawing, body: Rect) {
        drawing.paragraph(body, &self.text, palette::TEXT.text());
    }

    fn answers(&self) -> Vec<(String, Command)> {
        let closing = |command: Command| {
            on(move |_: &mut Self, session| {
                command.run(session);
                Ok(Then::Close)
            })
        };
        self.answers.iter().cloned().map(|(label, command)| (label, closing(command))).collect()
    }

    fn closing_label(&self) -> &str {
        if self.answers.is_empty() { "Close" } else { "Cancel" }
    }
}

pub(crate) struct Prompt {
    pub title: String,
    pub text: String,
    pub then: Answer<str>,
}

impl Dialog for Prompt {
    fn title(&self) -> &str {
        &self.title
    }

    fn size(&self) -> Vec2 {
        vec2(WIDTH, 32.0)
    }

    fn draw(&mut self, _: &Session, drawing: &mut Drawing, mut body: Rect) {
        drawing.well(body.cut_top(28.0), true);
    }

    fn answers(&self) -> Vec<(String, Command)> {
        vec![(
            "OK".into(),
            on(|prompt: &mut Self, session| prompt.then.give(session, &prompt.text).map(|()| Then::Close)),
        )]
    }

    fn field(&self, mut body: Rect) -> Option<Field> {
        Some(Field { rect: body.cut_top(28.0), text: self.text.clone(), is_selected: true })
    }

    fn typed(&mut self, text: &str) {
        self.text = text.into();
    }
}
