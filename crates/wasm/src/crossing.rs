//! Values on their way to and from JavaScript.

use noisebox_map::Time;
use noisebox_scenario::json_cause;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

// `Point` is a struct that files hold as a pair, which tsify cannot see.
#[wasm_bindgen(typescript_custom_section)]
const POINT: &str = "export type Point = [number, number];";

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

/// Through JSON, because serde-wasm-bindgen ignores a misspelt field.
pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(value).map_err(|_| JsError::new("the value is not plain data"))?;
    let json = json.as_string().unwrap_or_else(|| "null".into());
    serde_json::from_slice(json.as_bytes()).map_err(|error| JsError::new(&json_cause(&error)))
}

/// The nearest time that there is.
pub fn time(seconds: f64) -> Time {
    Time::from_seconds(seconds.clamp(0.0, Time::MAX.seconds())).unwrap_or_default()
}
