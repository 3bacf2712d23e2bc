//! `backlot schema`: the source format as a JSON Schema.

use backlot_authoring::schema::{KEY, Kind, Limits, Literal, Property, properties};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::messages;

pub fn run() -> Result<(), Failure> {
    let mut shared = Definitions::default();
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "A Backlot cutscene" });
    merge(&mut schema, shared.table(properties()));
    schema["definitions"] = shared.schemas.into();
    messages::json(&schema)
}

/// What several places refer to, written once.
#[derive(Default)]
struct Definitions {
    schemas: Map<String, Value>,
}

impl Definitions {
    fn refer(&mut self, name: &str, schema: Value) -> Value {
        let known = self.schemas.iter().find(|(_, other)| **other == schema).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| format!("{name}_{}", self.schemas.len()));
        self.schemas.insert(name.clone(), schema);
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn table(&mut self, properties: &[Property]) -> Value {
        let keys: Map<_, _> = properties.iter().map(|each| (each.name.into(), self.property(each))).collect();
        let required: Vec<_> = properties.iter().filter(|each| each.required).map(|each| each.name).collect();
        json!({ "type": "object", "properties": keys, "required": required, "additionalProperties": false })
    }

    fn property(&mut self, property: &Property) -> Value {
        let mut schema = match property.kind {
            // In a keyed table of names, it is each entry that takes keys.
            Kind::Named(kind) if property.keyed => named(self.keyed(kind, property)),
            kind if property.keyed => self.keyed(&kind, property),
            kind => self.kind(&kind, property),
        };
        if schema.get("$ref").is_some() {
            // Whatever stands beside a reference is ignored.
            schema = json!({ "allOf": [schema] });
        }
        let unit = if property.unit.is_empty() { String::new() } else { format!(" ({})", property.unit) };
        schema["description"] = format!("{}{unit}", property.help).into();
        match property.default {
            Some(Literal::Bool(flag)) => schema["default"] = flag.into(),
            Some(Literal::Number(number)) => schema["default"] = number.into(),
            Some(Literal::Text(text)) => schema["default"] = text.into(),
            Some(Literal::Vector(numbers)) => schema["default"] = numbers.into(),
            _ => {}
        }
        schema
    }

    fn keyed(&mut self, kind: &Kind, property: &Property) -> Value {
        let (constant, mut key) = (self.kind(kind, property), self.table(KEY));
        merge(&mut key["properties"]["value"], constant.clone());
        json!({ "anyOf": [constant, list(self.refer("key", key))] })
    }

    fn kind(&mut self, kind: &Kind, property: &Property) -> Value {
        let number = || number("number", property.limits);
        let numbers =
            |count: usize| json!({ "type": "array", "items": number(), "minItems": count, "maxItems": count });
        match *kind {
            Kind::Bool => json!({ "type": "boolean" }),
            Kind::Number => number(),
            Kind::Integer => self::number("integer", property.limits),
            Kind::Vec2 => numbers(2),
            Kind::Vec3 => numbers(3),
            Kind::Scale => json!({ "anyOf": [number(), numbers(3)] }),
            Kind::Color => json!({ "anyOf": [{ "type": "string", "pattern": "^#[0-9a-fA-F]+$" }, numbers(3)] }),
            Kind::Time | Kind::Duration | Kind::FrameRate => json!({ "anyOf": [{ "type": "string" }, number()] }),
            Kind::Text | Kind::File(_) | Kind::Reference(_) => json!({ "type": "string" }),
            Kind::Choice(choices) => json!({ "enum": choices }),
            Kind::Table(properties) => {
                let table = self.table(properties);
                self.refer(property.name, table)
            }
            Kind::Named(kind) => named(self.kind(kind, property)),
            Kind::List(kind) => list(self.kind(kind, property)),
            Kind::OneOf(options @ [_, ..]) => {
                json!({ "anyOf": options.iter().map(|kind| self.kind(kind, property)).collect::<Vec<_>>() })
            }
            _ => json!({}),
        }
    }
}

fn number(sort: &str, limits: Limits) -> Value {
    let mut schema = json!({ "type": sort });
    if let Some(least) = limits.least {
        schema[if limits.above { "exclusiveMinimum" } else { "minimum" }] = least.into();
    }
    if let Some(most) = limits.most {
        schema["maximum"] = most.into();
    }
    schema
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn named(entry: Value) -> Value {
    json!({ "type": "object", "additionalProperties": entry })
}

fn merge(table: &mut Value, more: Value) {
    if let (Value::Object(table), Value::Object(more)) = (table, more) {
        table.extend(more);
    }
}
