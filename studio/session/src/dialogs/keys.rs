//! The list of every action's keys, where they can be changed.

use glam::{Vec2, vec2};

use super::picker::rank;
use super::{Dialog, Then, on};
use crate::canvas::{Drawing, Field, Rect, Scroll, icon, palette};
use crate::{Action, Chord, Command, Menu, Session, actions};

const ROW: f32 = 28.0;

pub(crate) const ACTIONS: &[Action] = &[Action::new("window.keys", "Keys…", |session| {
    session.open(Keys::default());
    Ok(())
})
.menu(Menu::Window)
.keys(&["F1"])];

#[derive(Default)]
struct Keys {
    search: String,
    /// The action that the next key goes to.
    listening: Option<&'static Action>,
    scroll: Scroll,
}

fn rebinding(action: &'static Action, chords: Option<Vec<Chord>>) -> Command {
    on(move |keys: &mut Keys, session| {
        keys.listening = None;
        session.rebind(action, chords.clone()).map(|()| Then::Stay)
    })
}

fn listening(action: Option<&'static Action>) -> Command {
    on(move |keys: &mut Keys, _| {
        keys.listening = action;
        Ok(Then::Stay)
    })
}

impl Dialog for Keys {
    fn title(&self) -> &str {
        "Keys"
    }

    fn size(&self) -> Vec2 {
        vec2(640.0, 480.0)
    }

    fn draw(&mut self, session: &Session, drawing: &mut Drawing, mut body: Rect) {
        drawing.well(body.cut_top(28.0), self.listening.is_none());
        drawing.text(
            body.cut_top(28.0),
            "Type to search. Click an action's keys, then press the new ones.",
            palette::DIM.text().sized(12.0),
        );
        let described =
            |action| session.keymap().chords(action).iter().map(Chord::to_string).collect::<Vec<_>>().join("  or  ");
        let rows = actions().map(|action| (action, action.full_label(), described(action)));
        let rows: Vec<_> =
            rows.filter(|(_, label, keys)| rank(&format!("{label} {keys}"), &self.search).is_some()).collect();
        drawing.clip(Some(body));
        for (row, mut rect) in self.scroll.rows(body, rows.len(), ROW) {
            let (action, ref label, ref keys) = rows[row];
            let (reset, clear, field) =
                (rect.cut_right(28.0), rect.cut_right(28.0), rect.cut_right(190.0).inset(2.0, 2.0));
            let is_listening = self.listening.is_some_and(|listening| listening.id == action.id);
            drawing.text(rect, label, palette::TEXT);
            drawing.well(field, is_listening);
            drawing.text(field.inset(8.0, 0.0), if is_listening { "Press a key" } else { keys }, palette::TEXT);
            drawing.button(field, "", listening(Some(action)));
            if !keys.is_empty() {
                drawing.icon_button(clear, icon::CLOSE, palette::DIM, "No key", rebinding(action, Some(Vec::new())));
            }
            if session.keymap().is_changed(action) {
                drawing.icon_button(reset, icon::UNDO, palette::ACCENT, "Back to the default", rebinding(action, None));
            }
        }
        self.scroll.draw(drawing);
    }

    fn answers(&self) -> Vec<(String, Command)> {
        Vec::new()
    }

    fn closing_label(&self) -> &str {
        "Close"
    }

    fn field(&self, mut body: Rect) -> Option<Field> {
        self.listening.is_none().then(|| Field {
            rect: body.cut_top(28.0),
            text: self.search.clone(),
            is_selected: false,
        })
    }

    fn typed(&mut self, text: &str) {
        (self.search, self.scroll) = (text.into(), Scroll::default());
    }

    fn key(&self, chord: &Chord) -> Option<Command> {
        let action = self.listening?;
        Some(if chord.key == "Escape" { listening(None) } else { rebinding(action, Some(vec![chord.clone()])) })
    }

    fn scroll(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}
