//! Values on their way to and from JavaScript.

use noisebox_acoustics::GridWindow;
use noisebox_map::{Fixed, Point, Time};
use noisebox_scenario::json_cause;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub type JsResult<T> = Result<T, JsError>;

// `Point` is a struct that files hold as a pair, which tsify cannot see.
#[wasm_bindgen(typescript_custom_section)]
const POINT: &str = "export type Point = [number, number];";

/// A place on the screen's map, which may be far outside any real one.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Place(pub f64, pub f64);

/// A window of the grid: its first column and row, and how many of each it has.
#[derive(Deserialize, Tsify)]
pub struct Squares(i32, i32, i32, i32);

pub fn to_js<T: Serialize + Tsify>(value: &T) -> JsResult<Ts<T>> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(Ts::new_unchecked(value.serialize(&serializer)?))
}

pub fn option_to_js<T: Serialize + Tsify>(value: Option<&T>) -> JsResult<Option<Ts<T>>> {
    value.map(to_js).transpose()
}

pub fn list_to_js<T: Serialize + Tsify>(values: impl IntoIterator<Item = T>) -> JsResult<Vec<Ts<T>>> {
    values.into_iter().map(|value| to_js(&value)).collect()
}

/// Through JSON, because serde-wasm-bindgen ignores a misspelt field.
pub fn from_js<T: DeserializeOwned + Tsify>(value: Ts<T>) -> JsResult<T> {
    let json =
        js_sys::JSON::stringify(&value.into()).map_err(|_| JsError::new("the value is not plain data"))?;
    let json = json.as_string().unwrap_or_else(|| "null".into());
    serde_json::from_slice(json.as_bytes()).map_err(|error| JsError::new(&json_cause(&error)))
}

pub fn option_from_js<T: DeserializeOwned + Tsify>(value: Option<Ts<T>>) -> JsResult<Option<T>> {
    value.map(from_js).transpose()
}

/// The nearest time that there is.
pub fn time(seconds: f64) -> Time {
    Time::from_seconds(seconds.clamp(0.0, Time::MAX.seconds())).unwrap_or_default()
}

/// The nearest volume that a sound can have.
pub fn whole_volume(volume: f64) -> u8 {
    volume.clamp(0.0, 20.0).round() as u8
}

/// The nearest length that a map can have.
pub fn length(units: f64) -> Fixed {
    Fixed::from_f64(units.clamp(-32768.0, 32767.0)).unwrap_or_default()
}

/// The nearest point that a map can have.
pub fn point(place: Ts<Place>) -> JsResult<Point> {
    let Place(x, y) = serde_wasm_bindgen::from_value(place.into())?;
    Ok(Point::new(length(x), length(y)))
}

pub fn window(squares: Ts<Squares>) -> JsResult<GridWindow> {
    let Squares(column, row, columns, rows) = serde_wasm_bindgen::from_value(squares.into())?;
    Ok(GridWindow { column, row, columns: columns.max(0) as u32, rows: rows.max(0) as u32 })
}
