//! Generates the JSON Schema. It is kept as a file, so that games do not build the generator.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::{At, StageFile};

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// TOML has no null, so an editor should not offer it.
fn without_null(schema: &mut Schema) {
    schema.remove("format");
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
}

#[test]
fn the_shipped_schema_is_current() {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
    let schema = settings.into_generator().into_root_schema_for::<StageFile>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/stage.schema.json"), text).unwrap();
    } else {
        assert!(text == crate::Stage::SCHEMA, "run this test with UPDATE_SCHEMA=1");
    }
}
