//! Fields that are typed in, or dragged sideways.

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Value};
use backlot_timeline::Time;

use super::{fresh, menus, writing};
use crate::canvas::{BAR_HEIGHT, Button, Motion, Pointer, Rect};
use crate::desk::Typing;
use crate::{Answer, Outcome, Panel, Refusal, Session};

pub(super) const UNSET: &str = "Not set";
/// A press that moves less than this is a click.
const SLACK: f32 = 3.0;

#[derive(Clone)]
pub(super) struct Field {
    pub rect: Rect,
    pub address: Address,
    pub kind: &'static Kind,
    /// Which number of a vector.
    pub part: Option<usize>,
}

pub(super) struct Drag {
    field: Field,
    /// The number at the press; for a time, its frame.
    from: f64,
    last_x: f32,
    /// In pixels, of which fine ones count for less.
    moved: f32,
    has_begun: bool,
}

/// A value as it is typed.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        Value::Table(_) => "…".into(),
    }
}

/// To about four figures.
fn brief(value: &Value) -> String {
    match value {
        Value::Number(number) if *number != 0.0 && number.is_finite() => {
            let scale = 10f64.powf((3.0 - number.abs().log10().floor()).clamp(0.0, 3.0));
            ((number * scale).round() / scale + 0.0).to_string()
        }
        Value::List(items) => items.iter().map(brief).collect::<Vec<_>>().join(", "),
        _ => text_of(value),
    }
}

fn number(text: &str) -> Outcome<f64> {
    let number = text.trim().trim_end_matches(|letter: char| letter.is_alphabetic() || "°/ ".contains(letter)).parse();
    number
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("`{}` is not a number", text.trim()).into())
}

/// One number, several, or a word, as the first of `kinds` that can be read from it.
fn parsed(text: &str, kinds: &[Kind]) -> Outcome<Value> {
    let numbers =
        || text.split([',', ' ', '[', ']']).filter(|part| !part.is_empty()).map(number).collect::<Outcome<Vec<_>>>();
    let read = |kind: &Kind| match (kind, numbers()) {
        (Kind::Number | Kind::Integer, _) => number(&text.replace(',', ".")).map(Value::from),
        (Kind::Scale, Ok(numbers)) if numbers.len() == 1 => Ok(numbers[0].into()),
        (Kind::Vec2, Ok(numbers)) if numbers.len() == 2 => Ok(Value::list(numbers)),
        (Kind::Vec3 | Kind::Scale | Kind::Color, Ok(numbers)) if numbers.len() == 3 => Ok(Value::list(numbers)),
        (Kind::Color, _) if text.trim_start_matches('#').len() == 6 => {
            Ok(format!("#{}", text.trim_start_matches('#')).into())
        }
        (Kind::FrameRate, _) => Ok(text.parse::<f64>().map_or_else(|_| text.into(), Value::from)),
        (Kind::Text | Kind::Reference(_) | Kind::File(_), _) => Ok(text.into()),
        (Kind::Choice(choices), _) if choices.contains(&text) => Ok(text.into()),
        _ => Err(Refusal(format!("This takes {}", kind.describe().replace('`', "")))),
    };
    kinds
        .iter()
        .map(read)
        .reduce(|first, next| first.or_else(|why| next.or(Err(why))))
        .unwrap_or(Err("This cannot be typed".into()))
}

impl Field {
    fn is_time(&self) -> bool {
        matches!(self.kind, Kind::Time | Kind::Duration)
    }

    pub fn can_drag(&self) -> bool {
        self.part.is_some() || self.is_time() || matches!(self.kind, Kind::Number | Kind::Integer | Kind::Scale)
    }

    fn own<'a>(&self, value: Option<&'a Value>) -> Option<&'a Value> {
        self.part.map_or(value, |part| value?.as_list()?.get(part))
    }

    pub fn shown(&self, value: Option<&Value>) -> String {
        match self.own(value) {
            Some(seconds @ Value::Number(_)) if self.is_time() => format!("{}s", brief(seconds)),
            Some(value) => brief(value),
            None => UNSET.into(),
        }
    }

    /// The whole value, with this field's number changed.
    fn with(&self, whole: Option<Value>, number: f64) -> Value {
        let (Some(part), Some(Value::List(items))) = (self.part, whole) else { return number.into() };
        Value::list(
            items.iter().enumerate().map(|(index, item)| if index == part { number.into() } else { item.clone() }),
        )
    }

    fn take(&self, session: &mut Session, text: &str) -> Outcome {
        let (text, address) = (text.trim(), &self.address);
        match self.part {
            _ if text.is_empty() && self.part.is_none() => writing::reset(session, address),
            // An anchor is taken as it is typed, and the compiler says if it is wrong.
            _ if self.is_time() && text.starts_with(char::is_alphabetic) => {
                writing::checked(session, address, |session| {
                    session.preview(|document| Ok(document.set(address, text)?))
                })
            }
            _ if self.is_time() => {
                let time = session.frame_rate().parse_time(text)?;
                writing::checked(session, address, |session| writing::preview_time(session, address, time))
            }
            Some(_) => {
                let number = number(&text.replace(',', "."))?;
                writing::checked(session, address, |session| {
                    writing::preview(session, address, |whole| self.with(whole, number))
                })
            }
            None => {
                let others = session.document().slot(address).map_or(&[][..], |slot| slot.kind(None).options());
                let value = parsed(text, &[std::slice::from_ref(self.kind), others].concat())?;
                writing::checked(session, address, |session| writing::preview(session, address, |_| value.clone()))
            }
        }
    }

    fn start_typing(&self, session: &mut Session) {
        let text = self.own(session.value(&self.address).as_ref()).map(text_of).unwrap_or_default();
        let (field, here) = (self.clone(), (self.address.clone(), self.part));
        let mut typing =
            Typing::new(self.rect, text, Answer::new(move |session, text: &str| field.take(session, text)));
        typing.next = Some(Answer::new(move |session, &backward: &bool| {
            let fields = &session.inspector.fields;
            let index = fields.iter().position(|field| (&field.address, field.part) == (&here.0, here.1));
            let next = index.and_then(|index| fields.get(index.checked_add_signed(if backward { -1 } else { 1 })?));
            next.cloned().inspect(|next| next.start_typing(session));
            Ok(())
        }));
        session.start_typing(typing.within(Panel::Inspector));
    }

    fn start_drag(self, session: &Session, x: f32) -> Drag {
        let value = session.value(&self.address).or_else(|| fresh::value(session, &self.address, self.kind));
        let from = match self.own(value.as_ref()) {
            Some(Value::Text(text)) => {
                let time = session.document().time(&self.address).or(session.frame_rate().parse_time(text).ok());
                time.map_or(0.0, Time::seconds)
            }
            other => other.and_then(Value::as_number).unwrap_or_default(),
        };
        let from = if self.is_time() { (from * session.frame_rate().fps()).round() } else { from };
        Drag { field: self, from, last_x: x, moved: 0.0, has_begun: false }
    }
}

impl Drag {
    fn show(&self, session: &mut Session) -> Outcome {
        let Self { field, from, moved, .. } = self;
        let slot = session.document().slot(&field.address).ok_or("This property is gone")?;
        let (limits, moved) = (slot.limits(field.kind), f64::from(*moved));
        if field.is_time() {
            let least = if limits.above { 1 } else { 0 };
            let time = session.frame_rate().time_of(((from + moved / 3.0).round() as i64).max(least.min(*from as i64)));
            return writing::preview_time(session, &field.address, time);
        }
        let step = match (field.kind, slot.property().unit, limits.least.zip(limits.most)) {
            (Kind::Integer, ..) => 0.1,
            (_, "°", _) => 0.5,
            (_, _, Some((least, most))) if most - least <= 3.0 => 0.005,
            (_, "m", _) if field.part.is_some() => 0.02,
            _ => (from.abs() * 0.01).max(0.01),
        };
        let scale = if *field.kind == Kind::Integer { 1.0 } else { 10f64.powf(1.0 - step.log10().floor()) };
        let least = limits.least.map_or(f64::MIN, |least| if limits.above { least + 1.0 / scale } else { least });
        let number =
            (((from + moved * step) * scale).round() / scale + 0.0).min(limits.most.unwrap_or(f64::MAX)).max(least);
        writing::preview(session, &field.address, |whole| field.with(whole, number))
    }
}

pub(super) fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    let at = pointer.position;
    match (session.inspector.drag.take(), pointer.motion) {
        (None, _) if session.inspector.scroll.pointer(pointer) || at.y < BAR_HEIGHT => {}
        (None, Motion::Press { button: Button::Left, .. }) => {
            let field = session.inspector.fields.iter().find(|field| field.rect.contains(at)).cloned();
            session.inspector.drag = field.map(|field| field.start_drag(session, at.x));
        }
        (None, Motion::Press { button: Button::Right, .. }) => {
            let row = session.inspector.shown.iter().find(|(_, rect)| rect.contains(at));
            return session
                .offer_menu(row.map(|(address, _)| menus::of_row(session, address)).unwrap_or_default(), None);
        }
        (Some(drag), Motion::Release(_)) if drag.has_begun => session.commit(&writing::label(&drag.field.address)),
        (Some(drag), Motion::Release(_)) => drag.field.start_typing(session),
        (Some(mut drag), Motion::Move) => {
            drag.has_begun |= drag.field.can_drag() && (at.x - drag.last_x).abs() > SLACK;
            let mut outcome = Ok(());
            if drag.has_begun {
                drag.moved += (at.x - std::mem::replace(&mut drag.last_x, at.x))
                    * if pointer.modifiers.shift { 0.1 } else { 1.0 };
                outcome = drag.show(session);
            }
            session.inspector.drag = Some(drag);
            return outcome;
        }
        (_, Motion::Cancel) => {}
        (drag, _) => session.inspector.drag = drag,
    }
    Ok(())
}
