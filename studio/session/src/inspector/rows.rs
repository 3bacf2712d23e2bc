//! A table as a column of rows.

use backlot_authoring::schema::{Kind, Slot};
use backlot_authoring::{Address, Step, Value};

use crate::Session;
use crate::places::{entries, label_of};
use crate::variants::is_idle;

/// The tables in a list start folded if they would take more rows than this.
const FEW: usize = 10;

pub(super) struct Row {
    pub address: Address,
    pub depth: usize,
    /// `None` for a key that the format does not have.
    pub slot: Option<Slot>,
    /// Whether it heads other rows, and if so whether they show.
    pub section: Option<bool>,
}

/// What a slot holds now. Of several kinds with nothing written, it is the default's, or else the first.
pub(super) fn kind_of(slot: Slot, value: Option<&Value>) -> &'static Kind {
    &slot.kind(value).options()[0]
}

/// These show before any is written, since they are all that there is to a shader.
pub(super) fn is_shader_parameters(slot: Slot) -> bool {
    slot.property().name == "parameters" && matches!(slot.kind(None), Kind::Table(_))
}

pub(super) fn label(session: &Session, row: &Row) -> String {
    label_of(session.document(), &row.address)
}

pub(super) fn rows(session: &Session, subject: &Address) -> Vec<Row> {
    let mut rows = Vec::new();
    add_inside(session, subject, 0, &mut rows);
    rows
}

fn add_inside(session: &Session, holder: &Address, depth: usize, rows: &mut Vec<Row>) {
    let document = session.document();
    let (Some(slot), value) = (document.slot(holder), document.get(holder)) else { return };
    let written = entries(value).map(|(name, _)| name);
    let steps: Vec<_> = match kind_of(slot, value) {
        Kind::Table(properties) => {
            let unknown = written.filter(|name| properties.iter().all(|property| property.name != *name));
            // The outliner lists the top level's collections.
            let is_listed =
                |kind: &Kind| *holder == Address::default() && matches!(kind, Kind::Named(_) | Kind::List(_));
            let known = properties.iter().filter(|property| !is_listed(&property.kind)).map(|property| property.name);
            let is_shown = |name: &&str| *name != "format" || session.cutscene().is_none();
            unknown.chain(known.filter(is_shown)).map(|name| Step::Key(name.into())).collect()
        }
        Kind::Named(_) if slot.property().translated => {
            let languages = document.languages();
            let unknown: Vec<_> = written.filter(|name| !languages.contains(name)).collect();
            unknown.into_iter().chain(languages).map(|name| Step::Key(name.into())).collect()
        }
        Kind::Named(_) => written.map(|name| Step::Key(name.into())).collect(),
        _ => (0..value.and_then(Value::as_list).map_or(0, <[_]>::len)).map(Step::Index).collect(),
    };
    let is_crowded = match kind_of(slot, value) {
        Kind::List(Kind::Table(properties)) | Kind::Named(Kind::Table(properties)) => {
            steps.len() * properties.len() > FEW
        }
        _ => false,
    };
    for address in steps.into_iter().map(|step| holder.then(step)).filter(|address| !is_idle(document, address)) {
        let (slot, value) = (document.slot(&address), document.get(&address));
        let is_section = slot.is_some_and(|slot| match value {
            Some(value) if slot.holds_keys(value) => false,
            None if matches!(slot.kind(None), Kind::OneOf(_)) => false,
            _ => matches!(kind_of(slot, value), Kind::Table(_) | Kind::Named(_) | Kind::List(_)),
        });
        let has_rows = value.is_some() || slot.is_some_and(is_shader_parameters);
        let is_open = session.inspector.opened.get(&address).copied().unwrap_or(!is_crowded) && has_rows;
        rows.push(Row { address: address.clone(), depth, slot, section: is_section.then_some(is_open) });
        if is_section && is_open {
            add_inside(session, &address, depth + 1, rows);
        }
    }
}
