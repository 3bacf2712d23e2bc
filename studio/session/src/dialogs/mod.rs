//! Boxes that lie over the window until they are answered.

mod files;
pub(crate) mod first_cut;
pub(crate) mod keys;
pub(crate) mod picker;
mod prompts;

use std::any::Any;

use glam::{Vec2, vec2};

use crate::canvas::{Color, Drawing, Field, Icon, Motion, Pointer, Rect, Scroll, palette, text_width};
use crate::{Chord, Command, Outcome, Refusal, Session};
pub(crate) use files::Files;
pub(crate) use picker::Picker;
pub(crate) use prompts::{Prompt, Question};

const MARGIN: f32 = 18.0;
const TITLE_HEIGHT: f32 = 34.0;
const FOOT_HEIGHT: f32 = 56.0;
/// The height of a [`form_row`], and the width of its label.
pub(crate) const FORM_ROW: f32 = 34.0;
pub(crate) const FORM_LABEL: f32 = 130.0;

pub(crate) trait Dialog: Any {
    /// With none, it has no buttons either, and a click outside closes it.
    fn title(&self) -> &str;
    /// What it would like for its body.
    fn size(&self) -> Vec2;
    fn draw(&mut self, session: &Session, drawing: &mut Drawing, body: Rect);
    /// Enter gives the first. One that only closes is added.
    fn answers(&self) -> Vec<(String, Command)>;

    fn closing_label(&self) -> &str {
        "Cancel"
    }

    /// The text that has the keyboard.
    fn field(&self, _body: Rect) -> Option<Field> {
        None
    }

    fn typed(&mut self, _text: &str) {}

    /// What to do about a key, in place of the usual.
    fn key(&self, _chord: &Chord) -> Option<Command> {
        None
    }

    /// What to do about the pointer, where it is on no button.
    fn pointer(&mut self, pointer: &Pointer) -> Option<Command> {
        self.scroll()?.pointer(pointer);
        None
    }

    /// Whether it keeps to the side with no veil, so that the viewport can be watched.
    fn is_aside(&self) -> bool {
        false
    }

    fn scroll(&mut self) -> Option<&mut Scroll> {
        None
    }
}

pub(crate) struct Open {
    dialog: Box<dyn Dialog>,
    /// Why the last answer was refused.
    complaint: Option<String>,
    frame: Rect,
    body: Rect,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Then {
    Stay,
    Close,
}

impl Open {
    pub fn field(&self) -> Option<Field> {
        self.dialog.field(self.body)
    }

    pub fn typed(&mut self, text: &str) {
        self.complaint = None;
        self.dialog.typed(text);
    }

    fn draw(&mut self, session: &Session, window: Vec2) -> Drawing {
        let (mut drawing, title) = (Drawing::default(), self.dialog.title().to_owned());
        let (margin, extra) = if title.is_empty() { (8.0, 8.0) } else { (MARGIN, TITLE_HEIGHT + FOOT_HEIGHT) };
        let size = (self.dialog.size() + vec2(2.0 * margin, margin + extra)).min(window - 24.0);
        let min = ((window - size) * if self.dialog.is_aside() { vec2(0.98, 0.6) } else { vec2(0.5, 0.3) }).round();
        self.frame = Rect { min, max: min + size };
        self.body = self.frame.inset(margin, margin);
        drawing.card(self.frame, palette::BAR);
        if !title.is_empty() {
            let mut heading = self.body.cut_top(TITLE_HEIGHT);
            drawing.text(heading.cut_top(20.0), title, palette::BRIGHT.text().sized(15.0).bold());
            let mut foot = self.body.cut_bottom(FOOT_HEIGHT - margin).cut_bottom(28.0).moved(Vec2::Y * 4.0);
            let answers = self.dialog.answers();
            let (has_default, closing) = (!answers.is_empty(), (self.dialog.closing_label().into(), close()));
            for (index, (label, command)) in answers.into_iter().chain([closing]).enumerate() {
                let rect = foot.cut_right((text_width(&label, 13.0) + 28.0).max(80.0));
                let is_default = index == 0 && has_default;
                drawing.rounded(rect, 4.0, if is_default { palette::PRIMARY } else { palette::CONTROL });
                drawing.text(rect, label, if is_default { palette::BRIGHT } else { palette::TEXT }.text().centered());
                drawing.button(rect, "", command);
                foot.cut_right(8.0);
            }
            if let Some(complaint) = &self.complaint {
                drawing.paragraph(foot.inset(0.0, -4.0), complaint, palette::WARNING.text().sized(12.0));
                drawing.hint(foot, complaint);
            }
        }
        self.dialog.draw(session, &mut drawing, self.body);
        drawing
    }
}

/// Draws a label and an empty control beside it. Gives the control's place, and the place for its text.
pub(crate) fn form_row(drawing: &mut Drawing, row: Rect, label: &str, icon: Icon) -> (Rect, Rect) {
    let mut control = row.inset(0.0, 4.0);
    drawing.text(control.cut_left(FORM_LABEL), label, palette::DIM);
    drawing.rounded(control, 4.0, palette::CONTROL);
    let mut text = control.inset(8.0, 0.0);
    drawing.icon(icon, text.cut_right(18.0).center(), palette::DIM);
    (control, text)
}

fn close() -> Command {
    Command::new(|session| {
        session.desk.dialogs.pop();
        session.cancel();
        Ok(())
    })
}

/// A command for the topmost dialog of a kind. See [`Session::with_dialog`].
pub(crate) fn on<D: Dialog>(run: impl Fn(&mut D, &mut Session) -> Outcome<Then> + 'static) -> Command {
    Command::new(move |session| session.with_dialog(&run))
}

impl Session {
    pub(crate) fn open(&mut self, dialog: impl Dialog) {
        let (frame, body) = Default::default();
        self.desk.dialogs.push(Open { dialog: Box::new(dialog), complaint: None, frame, body });
        self.desk.typing = None;
        self.cancel_drag();
    }

    /// Changes the topmost dialog of a kind. After a refusal it stays open and shows why.
    pub(crate) fn with_dialog<D: Dialog>(
        &mut self,
        run: impl FnOnce(&mut D, &mut Session) -> Outcome<Then>,
    ) -> Outcome {
        let is_wanted = |open: &Open| (&*open.dialog as &dyn Any).is::<D>();
        let Some(index) = self.desk.dialogs.iter().rposition(is_wanted) else { return Ok(()) };
        let mut open = self.desk.dialogs.remove(index);
        let outcome =
            (&mut *open.dialog as &mut dyn Any).downcast_mut().map_or(Ok(Then::Stay), |dialog| run(dialog, self));
        if outcome != Ok(Then::Close) {
            open.complaint = outcome.as_ref().err().map(|Refusal(why)| why.clone());
            self.desk.dialogs.insert(index.min(self.desk.dialogs.len()), open);
        }
        outcome.map(drop)
    }

    pub(crate) fn is_asking(&self, title: &str) -> bool {
        self.desk.dialogs.iter().any(|open| open.dialog.title() == title)
    }

    pub(crate) fn dialog_key(&mut self, chord: &Chord) {
        let Some(Open { dialog, .. }) = self.desk.dialogs.last() else { return };
        let usual = || match chord.key.as_str() {
            "Enter" => dialog.answers().into_iter().next().map(|(_, command)| command),
            "Escape" => Some(close()),
            _ => None,
        };
        dialog.key(chord).or_else(usual).inspect(|command| command.run(self));
    }

    pub(crate) fn dialog_pointer(&mut self, pointer: &Pointer) {
        let Some(Open { dialog, frame, .. }) = self.desk.dialogs.last_mut() else { return };
        let is_dismissed = matches!(pointer.motion, Motion::Press { .. })
            && dialog.title().is_empty()
            && !frame.contains(pointer.position);
        if is_dismissed { Some(close()) } else { dialog.pointer(pointer) }.inspect(|command| command.run(self));
    }

    /// A veil and a box for each, and whether that is the one that answers.
    pub(crate) fn draw_dialogs(&mut self, window: Vec2) -> Vec<(Rect, Drawing, bool)> {
        let (mut dialogs, mut drawings) = (std::mem::take(&mut self.desk.dialogs), Vec::new());
        let count = dialogs.len();
        for (index, open) in dialogs.iter_mut().enumerate() {
            let (mut veil, drawing) = (Drawing::default(), open.draw(self, window));
            veil.rect(Rect::of_size(window), Color::hex(0).faded(if open.dialog.is_aside() { 0.0 } else { 0.4 }));
            drawings.push((Rect::of_size(window), veil, false));
            drawings.push((open.frame.inset(-12.0, -12.0), drawing, index + 1 == count));
        }
        self.desk.dialogs = dialogs;
        drawings
    }
}
