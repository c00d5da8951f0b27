//! The JSON Schema of a strategy, for editors, made from the same table of keys that loading uses.

use serde_json::{Map, Value, json};

use crate::game::Vocabulary;
use crate::strategy::keys::{Kind, Section};

pub fn json_schema(vocabulary: &Vocabulary) -> Value {
    let sections = [
        Section::Role,
        Section::Tool,
        Section::Model,
        Section::Layout,
        Section::Prompt,
        Section::Case,
        Section::Condition,
    ];
    let definitions: Map<_, _> =
        sections.iter().map(|&part| (format!("{part:?}"), section(part, vocabulary))).collect();
    let mut root = section(Section::Root, vocabulary);
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("jinro strategy");
    root["definitions"] = definitions.into();
    root["properties"]["input"]["propertyNames"] = json!({"enum": vocabulary.inputs});
    root
}

fn section(section: Section, vocabulary: &Vocabulary) -> Value {
    let mut properties = Map::new();
    for key in section.keys() {
        let mut schema = kind(key.kind);
        schema["description"] = key.about.into();
        properties
            .extend([key.name].iter().chain(key.aliases).map(|name| (name.to_string(), schema.clone())));
    }
    let mut add = |names: &[&[&str]], part| {
        properties.extend(names.concat().iter().map(|name| (name.to_string(), kind(Kind::Section(part)))));
    };
    let groups = vocabulary.groups.iter().map(|group| group.spellings);
    let audiences: Vec<_> = vocabulary.roles.iter().copied().chain(groups).collect();
    match section {
        Section::Root => {
            add(&vocabulary.tools, Section::Tool);
            add(&audiences, Section::Role);
        }
        Section::Role => add(&vocabulary.tools, Section::Tool),
        Section::Case => add(&[&vocabulary.tools[..], &audiences].concat(), Section::Case),
        _ => {}
    }
    let types = match section {
        Section::Root => json!("object"),
        Section::Model => json!(["object", "string", "null"]),
        _ => json!(["object", "string", "array", "null"]),
    };
    let mut schema = json!({"type": types, "properties": properties, "additionalProperties": false});
    if section.takes_conditions() {
        // A condition is a phrase. An unknown English word is still a slip.
        let fixed = properties.keys().map(String::as_str).collect::<Vec<_>>().join("|");
        schema["patternProperties"] =
            json!({format!("^(?!(?:{fixed})$).*[^A-Za-z_]"): kind(Kind::Section(Section::Case))});
    }
    schema
}

fn kind(of: Kind) -> Value {
    match of {
        Kind::Text | Kind::Steps | Kind::Words => {
            json!({"type": ["string", "array", "null"], "items": {"type": "string"}})
        }
        Kind::Label => json!({"type": ["string", "number", "null"]}),
        Kind::Word | Kind::Expression => json!({"type": ["string", "null"]}),
        Kind::Places => json!({"type": ["string", "array", "object", "null"]}),
        Kind::Choice(choices) => json!({"enum": choices}),
        Kind::Number => json!({"type": ["number", "null"], "minimum": 0}),
        Kind::Data | Kind::Any => json!({}),
        Kind::Section(section) => json!({"allOf": [{"$ref": format!("#/definitions/{section:?}")}]}),
        Kind::Named(&each) => json!({"type": ["object", "null"], "additionalProperties": kind(each)}),
    }
}
