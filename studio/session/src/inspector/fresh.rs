//! Something sensible to start a property with.

use backlot_authoring::schema::{Kind, Referent};
use backlot_authoring::{Address, Step, Value};
use glam::Vec3;

use super::rows::kind_of;
use super::{choices, rails, writing};
use crate::paths::written_path;
use crate::places::{entries, names_in, rounded, unused_entry};
use crate::{Answer, Outcome, Session};

/// `None` where only the user can say, as for a file.
pub(super) fn value(session: &Session, address: &Address, kind: &'static Kind) -> Option<Value> {
    let slot = session.document().slot(address)?;
    let (name, property) = (names_in(address).next_back().unwrap_or_default(), slot.property());
    let is_like = |value: &Value| kind_of(slot, Some(value)) == kind && *kind != Kind::Time;
    if let Some(default) = property.default.map(Value::from).filter(is_like) {
        return Some(default);
    }
    let limits = slot.limits(kind);
    let within = |number: f64| number.max(limits.least.unwrap_or(f64::MIN)).min(limits.most.unwrap_or(f64::MAX));
    Some(match kind {
        Kind::Bool => true.into(),
        Kind::Integer => within(0.0).into(),
        Kind::Number | Kind::Scale => within(if name == "f_stop" { 2.8 } else { 1.0 }).into(),
        Kind::Vec2 => Value::list([within(0.5); 2]),
        Kind::Vec3 if name == "points" => rounded(rails::next_point(session, address)),
        Kind::Vec3 if slot.kind(None).options().len() > 1 && property.unit == "m" => {
            rounded(session.free_camera().pivot())
        }
        Kind::Vec3 => rounded(Vec3::ZERO),
        Kind::Color => "#ffffff".into(),
        Kind::Time => {
            let mut scratch = session.document().clone();
            scratch.set_time(&Address::default().key("at"), session.keying().time_of(&scratch, address)).ok()?;
            scratch.root().get("at")?.clone()
        }
        Kind::Duration => "1s".into(),
        Kind::Text => if name == "aspect" { "16:9" } else { name }.into(),
        Kind::Choice(choices) => (*choices.first()?).into(),
        Kind::Reference(_) => choices::names(session, address, kind).first()?.as_str().into(),
        Kind::Table(properties) => {
            let is_wanted = |name, required| required || matches!(name, "at" | "clip");
            let wanted = properties.iter().filter(|inner| is_wanted(inner.name, inner.required));
            Value::table(
                wanted.filter_map(|inner| Some((inner.name, any(session, &address.key(inner.name), &inner.kind)?))),
            )
        }
        Kind::List(item) => {
            let count = if name == "points" { 2 } else { 1 };
            Value::list((0..count).map(|index| any(session, &address.index(index), item)).collect::<Option<Vec<_>>>()?)
        }
        _ => return None,
    })
}

/// The `position` or `rotation` that would leave a camera or an actor as it is at the playhead.
pub(super) fn as_it_stands(session: &Session, address: &Address) -> Option<Value> {
    let (cutscene, frame) = (session.cutscene()?, session.frame());
    let [table, name, property] = names_in(address).collect::<Vec<_>>()[..] else { return None };
    let (position, rotation) = match table {
        "cameras" => {
            let camera = (0..cutscene.camera_count()).find(|&camera| cutscene.camera_name(camera) == name)?;
            let view = cutscene.camera(camera)?.view(session.transport().clocks(), frame);
            (view.position, view.rotation)
        }
        "lights" => cutscene
            .lights()
            .iter()
            .zip(&frame.lights)
            .find(|(light, _)| light.name == name)
            .map(|(_, light)| (light.position, light.rotation))?,
        _ => cutscene
            .roles()
            .iter()
            .zip(&frame.roles)
            .find(|(role, _)| role.name() == name)
            .map(|(_, role)| (role.transform.translation, role.transform.rotation))?,
    };
    let (yaw, pitch, roll) = rotation.to_euler(glam::EulerRot::YXZ);
    match property {
        "position" => Some(rounded(position)),
        "rotation" => Some(rounded(Vec3::new(pitch, yaw, roll).map(f32::to_degrees))),
        _ => None,
    }
}

/// Of several kinds, a name is preferred, if there is something to name.
fn any(session: &Session, address: &Address, kind: &'static Kind) -> Option<Value> {
    let (names, others) = kind.options().iter().partition::<Vec<_>, _>(|kind| matches!(kind, Kind::Reference(_)));
    names.into_iter().chain(others).find_map(|kind| value(session, address, kind))
}

/// Starts a table, or adds to a list or to a table of names.
pub(super) fn add_to(session: &mut Session, address: &Address) -> Outcome {
    if let Some(outcome) = rails::add_to(session, address) {
        return outcome;
    }
    let (document, holder) = (session.document(), address.clone());
    let slot = document.slot(address).ok_or("The format has no such property")?;
    let count = document.get(address).and_then(Value::as_list).map(<[_]>::len);
    match (kind_of(slot, document.get(address)), count) {
        (Kind::List(item), count) if count.is_some() || slot.property().name != "points" => {
            start(session, address.index(count.unwrap_or(0)), item)
        }
        (Kind::Named(item), _) => {
            let then =
                Answer::new(move |session, name: &str| match unused_entry(session.document(), &holder, name.trim()) {
                    place if place == holder.key(name.trim()) && !name.trim().is_empty() => start(session, place, item),
                    _ => Err("Give a name that is not in use".into()),
                });
            let names = match slot.property().name {
                "nodes" => choices::names(session, address, &Kind::Reference(Referent::Joint)),
                "morphs" => choices::morphs(session, address),
                "materials" => choices::materials(session, address),
                other => return session.ask_text(&format!("Name for one of the {other}"), "", then),
            };
            choices::pick(session, names, None, None, then)
        }
        (kind, _) => start(session, holder, kind),
    }
}

/// Asks for the file first, if the thing needs one.
fn start(session: &mut Session, address: Address, kind: &'static Kind) -> Outcome {
    let needs_file = match kind {
        Kind::Table(properties) => properties.iter().find_map(|inner| match inner.kind {
            Kind::File(file) if inner.required => Some((Some(inner.name), file)),
            _ => None,
        }),
        _ => {
            kind.options().iter().find_map(|kind| if let Kind::File(file) = kind { Some((None, *file)) } else { None })
        }
    };
    let Some((name, file)) = needs_file else {
        let value = any(session, &address, kind).ok_or("There is nothing to name here yet")?;
        return put(session, &address, value);
    };
    session.choose_file("Choose a file", file, move |session, path| {
        let (file, rest) = (Value::from(written_path(session.document(), path)), value(session, &address, kind));
        let rest = entries(rest.as_ref()).map(|(name, value)| (name, value.clone()));
        put(session, &address, name.map_or(file.clone(), |name| Value::table([(name, file)].into_iter().chain(rest))))
    })
}

fn put(session: &mut Session, address: &Address, value: Value) -> Outcome {
    session.refuse_if_locked(address)?;
    session.inspector.reveal(address);
    match address.split_last() {
        Some((_, Step::Index(_))) => {
            session.edit(&format!("Add {address}"), |document| Ok(document.insert(address, value)?))
        }
        _ => writing::replace(session, address, value),
    }
}
