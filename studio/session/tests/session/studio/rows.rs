//! Which rows the inspector has, held against the schema and the compiler.

use backlot_authoring::schema::{self, Kind, Property};
use backlot_authoring::{Address, Document, Value};
use backlot_session::Panel;

use super::{SCENE, Studio, address};

impl Studio {
    /// Those of a table's properties that have a row while it is selected.
    fn rows_of(&mut self, table: &Address, properties: &[Property]) -> Vec<&'static str> {
        self.session.select([table.clone()]);
        let size = self.session.place_of(Panel::Inspector).unwrap().size();
        let drawing = self.session.draw(Panel::Inspector, size);
        let has_row = |name: &&str| drawing.texts().any(|(text, _)| text.eq_ignore_ascii_case(&name.replace('_', " ")));
        properties.iter().map(|property| property.name).filter(has_row).collect()
    }

    fn properties_of(&self, table: &Address) -> &'static [Property] {
        let Kind::Table(properties) = self.session.document().slot(table).unwrap().kind(None) else { panic!() };
        properties
    }
}

/// Every table that the schema has under this one, as the address of its first example.
fn tables(kind: &'static Kind, place: Address, found: &mut Vec<(Address, &'static [Property])>) {
    match *kind {
        Kind::Table(properties) => {
            found.push((place.clone(), properties));
            properties.iter().for_each(|property| tables(&property.kind, place.key(property.name), found));
        }
        Kind::Named(kind) => tables(kind, place.key("example"), found),
        Kind::List(kind) => tables(kind, place.index(0), found),
        Kind::OneOf(kinds) => kinds.iter().for_each(|kind| tables(kind, place.clone(), found)),
        _ => {}
    }
}

/// Writes an empty table, and the tables and lists around it.
fn write_empty(document: &mut Document, table: &Address) {
    let Some((holder, _)) = table.split_last() else { return };
    write_empty(document, holder);
    if table.to_string().ends_with(']') {
        document.set(holder, Value::list([Value::table([])])).unwrap();
    } else {
        document.set(table, Value::table([])).unwrap();
    }
}

fn choices_of(property: &Property) -> &'static [&'static str] {
    if let Kind::Choice(choices) = property.kind { choices } else { &[] }
}

#[test]
fn every_property_of_every_table_in_the_format_has_a_row_under_some_kind() {
    let (mut studio, mut found) = (Studio::new(), Vec::new());
    schema::properties().iter().for_each(|top| tables(&top.kind, Address::default().key(top.name), &mut found));
    assert!(found.len() > 40);
    for (table, properties) in found {
        let mut missing: Vec<_> = properties.iter().map(|property| property.name).collect();
        let kinds = properties.iter().flat_map(|key| choices_of(key).iter().map(|choice| Some((key.name, *choice))));
        for kind in [None].into_iter().chain(kinds) {
            let write = |document: &mut Document| {
                write_empty(document, &table);
                Ok(kind.map_or(Ok(()), |(key, choice)| document.set(&table.key(key), choice))?)
            };
            studio.session.preview(write).unwrap();
            let rows = studio.rows_of(&table, properties);
            missing.retain(|name| !rows.contains(name));
            if missing.is_empty() {
                break;
            }
        }
        assert!(missing.is_empty(), "{table} has no row for {missing:?}");
    }
}

#[test]
fn a_sky_shows_the_rows_of_its_own_kind_and_whatever_else_is_written() {
    for (written, rows) in [
        ("", &["kind"][..]),
        ("kind = 'uniform'", &["kind", "color", "intensity"]),
        ("kind = 'Gradient'", &["kind", "zenith", "horizon", "ground", "intensity"]),
        ("kind = 'hdri'", &["kind", "file", "rotation", "intensity"]),
        ("kind = 'atmosphere'", &["kind", "ground", "haze", "night", "disc", "intensity"]),
        ("kind = 'uniform'\nhaze = 2", &["kind", "color", "haze", "intensity"]),
    ] {
        let mut studio = Studio::of(&format!("{SCENE}[sky]\n{written}\n[worlds.dusk.sky]\n{written}\n"));
        for sky in ["sky", "worlds.dusk.sky"].map(address) {
            assert_eq!(studio.rows_of(&sky, studio.properties_of(&sky)), rows, "{sky} with {written}");
        }
    }
}

#[test]
fn a_row_is_left_out_just_where_the_compiler_would_say_that_it_has_no_effect() {
    let mut studio = Studio::of(&format!("{SCENE}[sky]\n[clouds.heap]\n"));
    for (table, chooser) in
        [("sky", "kind"), ("lights.lamp", "kind"), ("clouds.heap", "shape"), ("shots[1]", "transition")]
    {
        let (table, properties) = (address(table), studio.properties_of(&address(table)));
        let kinds = properties.iter().filter(|property| property.name == chooser).flat_map(choices_of);
        // With no file, an HDRI is not read as far as its warnings.
        for &kind in kinds.filter(|kind| **kind != "hdri") {
            studio.session.edit("Choose", |document| Ok(document.set(&table.key(chooser), kind)?)).unwrap();
            let rows = studio.rows_of(&table, properties);
            for property in properties.iter().filter(|property| property.name != chooser) {
                let value = match (property.default, property.kind) {
                    (Some(default), _) => Value::from(default),
                    (None, Kind::Number) => property.limits.least.unwrap_or(1.0).max(1.0).into(),
                    (None, Kind::Vec3) => Value::list([1.0, 2.0, 3.0]),
                    _ => continue,
                };
                let place = table.key(property.name);
                studio.session.preview(|document| Ok(document.set(&place, value)?)).unwrap();
                let said = studio.session.problems().iter().filter(|problem| problem.address == place);
                let is_idle = said
                    .map(|problem| &problem.message)
                    .any(|said| said.contains("has no effect") || said.contains("needs `transition"));
                // A point light's aim is passed over in silence.
                let is_idle = is_idle || (kind, property.name) == ("point", "aim");
                assert_eq!(rows.contains(&property.name), !is_idle, "{place} of a {kind}");
                studio.session.cancel();
            }
        }
    }
}
