//! The list of what is wrong, whose rows lead to the place.

mod shaders;
pub(crate) mod supervision;

use backlot_authoring::{Address, Problem};
use glam::{Vec2, vec2};

use crate::canvas::{Color, Drawing, Icon, Rect, Scroll, icon, palette, text_width};
use crate::panel::Behaviour;
use crate::places::outward;
use crate::{Command, Outcome, Panel, Session};

const ROW: f32 = 42.0;

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw, |session, pointer| {
    session.problem_scroll.pointer(pointer);
    Ok(())
});

pub(crate) fn mark_of(problem: &Problem) -> (Icon, Color) {
    if problem.is_error() { (icon::ERROR, palette::ERROR) } else { (icon::WARNING, palette::WARNING) }
}

fn draw(session: &mut Session, size: Vec2) -> Drawing {
    let (mut drawing, body) = (Drawing::default(), Rect::of_size(size));
    drawing.rect(body, palette::PANEL);
    if session.problems().is_empty() {
        let advice = match session.is_supervising() {
            true => "The script supervisor is still watching it.",
            false => "The cutscene is checked after every change.",
        };
        drawing.empty_state(body, icon::CHECK, "No problems", advice);
    }
    let rows = Scroll::rows(&mut session.problem_scroll, body.inset(0.0, 4.0), session.problems.len(), ROW);
    for (index, rect) in rows {
        let (problem, mut rect) = (&session.problems()[index], rect.inset(4.0, 1.0));
        let ((icon, color), address) = (mark_of(problem), problem.address.clone());
        let start = problem.finding.as_ref().map(|finding| session.frame_rate().time_of(finding.frames.start));
        let go = Command::new(move |session| {
            session.go_to(&address, start.is_none());
            start.into_iter().for_each(|start| session.seek(start));
            session.show(Panel::Inspector)
        });
        drawing.button(rect, &problem.message, go);
        if let Some(name) = suggestion(problem).filter(|_| session.document().get(&problem.address).is_some()) {
            let (label, problem) = (format!("Use {name}"), problem.clone());
            let button = rect.cut_right(text_width(&label, 13.0).min(240.0) + 36.0).inset(8.0, 8.0);
            drawing.push_button(button, None, &label, Command::new(move |session| repair(session, &problem)));
        }
        if let Some(finding) = problem.finding.clone() {
            let button = rect.cut_right(88.0).inset(8.0, 8.0);
            drawing.push_button(button, None, "Silence", Command::new(move |session| session.silence(&finding)));
        }
        drawing.icon(icon, rect.cut_left(30.0).min + vec2(15.0, 12.0), color);
        let place = Some(problem.address.to_string()).filter(|place| !place.is_empty());
        let detail: Vec<_> = place.into_iter().chain(problem.help.clone()).collect();
        drawing.text(rect.cut_top(23.0), &problem.message, palette::TEXT);
        drawing.text(rect.cut_top(14.0), detail.join("  ·  "), palette::DIM.text().small());
    }
    session.problem_scroll.draw(&mut drawing);
    drawing
}

/// The nearest name that exists. A nested cutscene's mistake is in its own file, so it has none.
fn suggestion(problem: &Problem) -> Option<&str> {
    let is_nested = problem.message.starts_with("in `");
    problem.help.as_deref().filter(|_| !is_nested)?.strip_prefix("did you mean `")?.split('`').next()
}

/// Puts the suggestion where the unknown name is: in a table's key, which keeps all that is under it, or in a value,
/// of which it may be only the joint or the anchor.
fn repair(session: &mut Session, problem: &Problem) -> Outcome {
    session.refuse_if_locked(&problem.address)?;
    let (address, name) = (&problem.address, suggestion(problem).unwrap_or_default());
    let written = session.document().get(address).and_then(|value| value.as_text()).unwrap_or_default();
    let wrong =
        problem.message.split('`').skip(1).step_by(2).find(|quoted| written.split('/').any(|part| part == *quoted));
    let anchor = problem.message.split('`').nth(1).filter(|_| problem.message.contains("` is not a time"));
    let mended = match (anchor, wrong) {
        (Some(anchor), _) => {
            let stem = [".start", ".end", ".length"].into_iter().find_map(|edge| anchor.strip_suffix(edge));
            written.replacen(stem.unwrap_or(anchor), name, 1)
        }
        (None, Some(wrong)) if !name.contains('/') => {
            written.split('/').map(|part| if part == wrong { name } else { part }).collect::<Vec<_>>().join("/")
        }
        _ => name.into(),
    };
    let is_key = problem.is_about_key() || written.is_empty();
    session.edit(&format!("Use {name}"), |document| {
        Ok(if is_key { document.rename(address, name) } else { document.set(address, mended) }?)
    })
}

impl Session {
    /// Selects a place and has the inspector show it. With `seeks`, the playhead goes to its time, if it has one.
    pub(crate) fn go_to(&mut self, address: &Address, seeks: bool) {
        let at = outward(address).find_map(|outer| self.document().time(&outer.key("at")));
        at.into_iter().filter(|_| seeks).for_each(|at| self.seek(at));
        self.select([address.clone()]);
        self.inspector.reveal(address);
    }
}
