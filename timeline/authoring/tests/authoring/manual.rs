//! Keeps docs/source-format.md true: its reference is made from the schema, and its examples compile.

use std::fs;

use backlot_authoring::schema::{KEY, Kind, Limits, Literal, Property, properties};

use crate::stage::{Stage, clean};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/source-format.md");
const UPDATE: &str = "BACKLOT_UPDATE=1 cargo test --release --workspace --test authoring manual";

#[test]
fn the_reference_matches_the_schema() {
    let (page, marker) =
        (fs::read_to_string(PAGE).unwrap(), format!("<!-- Generated from here on, by: {UPDATE} -->\n"));
    let (written, _) = page.split_once(&marker).expect("the page has its marker");
    let mut reference = Reference::default();
    reference.table("Top level".into(), properties());
    reference.table("A key".into(), KEY);
    let expected = [written.into(), marker, reference.sections.concat()].concat();
    if std::env::var_os("BACKLOT_UPDATE").is_some() {
        fs::write(PAGE, expected).unwrap();
    } else {
        assert!(page == expected, "docs/source-format.md is stale; run {UPDATE}");
    }
}

#[test]
fn the_opening_example_compiles() {
    let (page, stage) = (fs::read_to_string(PAGE).unwrap(), Stage::new());
    let example = page.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(clean(stage.compile(&example.replace("hero.glb", "Figure.glb"))).roles().len(), 2);
}

#[derive(Default)]
struct Reference {
    sections: Vec<String>,
    /// A table that several places share is listed once: under its top-level name, or else under the first.
    titles: Vec<(&'static [Property], String)>,
}

impl Reference {
    /// Returns the title that the table is listed under.
    fn table(&mut self, title: String, properties: &'static [Property]) -> String {
        if let Some((_, known)) = self.titles.iter().find(|(other, _)| *other == properties) {
            return known.clone();
        }
        let top = backlot_authoring::schema::properties().iter().find(|top| top.kind == Kind::Table(properties));
        let title = top.map_or(title, |top| format!("`{}`", top.name));
        self.titles.push((properties, title.clone()));
        let (place, mut rows) = (self.sections.len(), String::new());
        self.sections.push(String::new());
        for property in properties {
            let path = if title.starts_with('`') {
                format!("{}.{}", title.trim_matches('`'), property.name)
            } else {
                property.name.into()
            };
            let facts = [self.kind(&property.kind, path), property.unit.into(), limits(property.limits)];
            let value = facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("; ");
            let keyed = if property.keyed { "yes" } else { "" };
            rows +=
                &format!("| `{}` | {value} | {} | {keyed} | {} |\n", property.name, default(property), property.help);
        }
        self.sections[place] =
            format!("\n### {title}\n\n| Key | Value | Default | Keyed | Meaning |\n|---|---|---|---|---|\n{rows}");
        title
    }

    fn kind(&mut self, kind: &Kind, path: String) -> String {
        let mut link = |words: &str, path: String, properties| {
            let title = self.table(format!("`{path}`"), properties);
            let anchor: String =
                title.to_lowercase().chars().filter(|letter| letter.is_alphanumeric() || *letter == '_').collect();
            format!("[{words}](#{anchor})")
        };
        match *kind {
            Kind::Table(properties) => link("a table", path, properties),
            Kind::Named(&Kind::Table(properties)) => link("named tables", path + ".NAME", properties),
            Kind::List(&Kind::Table(properties)) => link("a list of tables", path + "[]", properties),
            Kind::List(item) => format!("a list, each item {}", self.kind(item, path + "[]")),
            Kind::OneOf([]) => "as the property".into(),
            Kind::OneOf(options) => {
                options.iter().map(|option| self.kind(option, path.clone())).collect::<Vec<_>>().join(", or ")
            }
            Kind::Choice(backlot_camera_tracks::Ease::NAMES) => "an [ease](#eases)".into(),
            _ => kind.describe(),
        }
    }
}

fn limits(limits: Limits) -> String {
    match (limits.least, limits.above, limits.most) {
        (Some(least), true, Some(most)) => format!("above {least}, up to {most}"),
        (Some(least), false, Some(most)) => format!("{least} to {most}"),
        (Some(least), true, None) => format!("above {least}"),
        (Some(least), false, None) => format!("{least} or more"),
        (None, _, most) => most.map(|most| format!("up to {most}")).unwrap_or_default(),
    }
}

fn default(property: &Property) -> String {
    match property.default {
        Some(Literal::Bool(flag)) => format!("`{flag}`"),
        Some(Literal::Number(number)) => format!("`{number}`"),
        Some(Literal::Text(text)) => format!("`{text:?}`"),
        Some(Literal::Vector(numbers)) => {
            format!("`[{}]`", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(", "))
        }
        _ if property.required => "required".into(),
        _ => String::new(),
    }
}

#[test]
fn the_example_of_dialogue_compiles() {
    let (page, stage) = (fs::read_to_string(PAGE.replace("source-format", "dialogue")).unwrap(), Stage::new());
    let mut example = page.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap().to_owned();
    for file in ["greet.en.ogg", "greet.de.ogg", "music.ogg"] {
        example = example.replace(file, "art/voice.wav");
    }
    let cutscene = clean(stage.compile(&example.replace("fox.glb", "art/Figure.glb").replace("Wave", "Walk")));
    assert_eq!((cutscene.languages().count(), cutscene.lines().len()), (2, 2));
}
