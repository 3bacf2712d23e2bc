//! The events that playback has fired, as a game would get them.

use std::collections::VecDeque;

use backlot_timeline::Event;
use glam::Vec2;

use crate::canvas::{BAR_HEIGHT, Drawing, ROW_HEIGHT, Rect, Scroll, Tool, icon, palette};
use crate::panel::Behaviour;
use crate::{Action, Command, Panel, Session};

const MOST: usize = 1000;

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw, |session, pointer| {
    session.event_log.scroll.pointer(pointer);
    Ok(())
});

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("events.skip", "Skip to the end, as a player would", |session| {
        if let Some(cutscene) = session.cutscene.clone() {
            session.event_log.note(session.transport.skip(&cutscene));
        }
        session.evaluate();
        Ok(())
    })
    .within(Panel::Events)
    .icon(icon::TO_END),
    Action::new("events.clear", "Clear the log", |session| {
        session.event_log.fired.clear();
        Ok(())
    })
    .within(Panel::Events)
    .icon(icon::TRASH)
    .enabled(|session| !session.event_log.fired.is_empty()),
];

#[derive(Default)]
pub(crate) struct EventLog {
    /// Oldest first.
    fired: VecDeque<Event>,
    scroll: Scroll,
}

impl EventLog {
    pub fn note<'a>(&mut self, events: impl Iterator<Item = &'a Event>) {
        for event in events.take(MOST) {
            self.fired.drain(..self.fired.len().saturating_sub(MOST - 1));
            self.fired.push_back(event.clone());
            self.scroll.reveal_row(self.fired.len() - 1, ROW_HEIGHT);
        }
    }
}

fn draw(session: &mut Session, size: Vec2) -> Drawing {
    let (mut drawing, mut body) = (Drawing::default(), Rect::of_size(size));
    let tools = [Tool::Labelled("events.skip"), Tool::Spring, Tool::Action("events.clear")];
    drawing.toolbar(session, body.cut_top(BAR_HEIGHT), &tools);
    drawing.rect(body, palette::PANEL);
    let log = &mut session.event_log;
    if log.fired.is_empty() {
        drawing.empty_state(body, icon::EVENT, "No events have fired", "They are listed here as playback passes them.");
    }
    drawing.clip(Some(body));
    for (index, rect) in log.scroll.rows(body.inset(0.0, 3.0), log.fired.len(), ROW_HEIGHT) {
        let (event, mut rect) = (&session.event_log.fired[index], rect.inset(4.0, 0.0));
        let at = event.at;
        let go = Command::new(move |session| {
            session.seek(at);
            Ok(())
        });
        drawing.button(rect, "Go to this time", go);
        drawing.icon(icon::EVENT, rect.cut_left(28.0).center(), palette::of_table("events"));
        drawing.text(rect.cut_left(96.0), session.format_time(at), palette::DIM);
        if event.essential {
            drawing.text(rect.cut_right(70.0), "essential", palette::DIM.text().small());
        }
        drawing.text(rect, event.to_string(), palette::TEXT);
    }
    session.event_log.scroll.draw(&mut drawing);
    drawing
}
