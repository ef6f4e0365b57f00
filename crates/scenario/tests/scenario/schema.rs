//! Guards the published JSON Schema against falling behind the types that it is generated from.

use std::{env, fs};

use noisebox_scenario::Scenario;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/scenario.schema.json");

fn generate() -> String {
    // Draft 7 is what text editors know best. Formats such as "uint8" are not in it, and validators warn of them.
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::draft07().with_transform(without_formats);
    let mut schema = settings.into_generator().into_root_schema_for::<Scenario>().to_value();
    schema["title"] = "A noisebox scenario".into();
    schema["properties"]["noisebox"]["const"] = Scenario::VERSION.into();
    format!("{schema:#}\n")
}

#[test]
fn the_published_schema_is_up_to_date() {
    let schema = generate();
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(PUBLISHED, &schema).unwrap();
    }
    assert!(
        fs::read_to_string(PUBLISHED).unwrap() == schema,
        "run UPDATE_SCHEMA=1 cargo test -p noisebox-scenario --features schema"
    );
}
