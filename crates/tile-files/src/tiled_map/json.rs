//! Tiled's JSON as its XML. Most fields are attributes of the same name.

use std::fmt::Write;

use quick_xml::escape::escape;
use serde_json::Value;

use crate::TileFileError;

pub fn to_xml(text: &str) -> Result<String, TileFileError> {
    let file: Value =
        serde_json::from_str(text).map_err(|error| TileFileError::Damaged(error.to_string()))?;
    let root = match file["type"].as_str() {
        Some(root @ ("map" | "tileset" | "template")) => root,
        // Files from before Tiled 1.0 do not say.
        _ if file["layers"].is_array() => "map",
        _ => "tileset",
    };
    let mut xml = String::new();
    element(root, &file, &mut xml);
    Ok(xml)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(escape(text).into()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        _ => None,
    }
}

fn element(tag: &str, record: &Value, xml: &mut String) {
    _ = write!(xml, "<{tag}");
    for (name, value) in record.as_object().into_iter().flatten() {
        // Except on a tile or an object, `type` says what kind of record it is.
        let is_content = name == "data" || name == "type" && !matches!(tag, "tile" | "object");
        if let Some(text) =
            text_of(value).filter(|_| !is_content && name.bytes().all(|byte| byte.is_ascii_lowercase()))
        {
            _ = write!(xml, " {name}=\"{text}\"");
        }
    }
    xml.push('>');
    properties(&record["properties"], xml);
    for (field, tag) in [("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object")] {
        items(&record[field]).for_each(|child| element(tag, child, xml));
    }
    for field in ["tileset", "object"].into_iter().filter(|&field| record[field].is_object()) {
        element(field, &record[field], xml);
    }
    for layer in items(&record["layers"]) {
        match layer["type"].as_str() {
            Some("tilelayer") => element("layer", layer, xml),
            Some(tag @ ("objectgroup" | "group")) => element(tag, layer, xml),
            _ => {}
        }
    }
    match tag {
        "layer" => data(record, xml),
        "chunk" => numbers(&record["data"], xml),
        "object" => shape(record, xml),
        _ => {}
    }
    _ = write!(xml, "</{tag}>");
}

fn properties(list: &Value, xml: &mut String) {
    if !list.is_array() {
        return;
    }
    xml.push_str("<properties>");
    for property in items(list) {
        let value =
            property["value"].as_bool().map(|flag| flag.to_string()).or_else(|| text_of(&property["value"]));
        if let (Some(name), Some(value)) = (text_of(&property["name"]), value) {
            _ = write!(xml, "<property name=\"{name}\" value=\"{value}\"/>");
        }
    }
    xml.push_str("</properties>");
}

fn data(layer: &Value, xml: &mut String) {
    let [encoding, compression] = ["encoding", "compression"].map(|field| text_of(&layer[field]));
    _ = write!(
        xml,
        "<data encoding=\"{}\" compression=\"{}\">",
        encoding.as_deref().unwrap_or("csv"),
        compression.unwrap_or_default()
    );
    numbers(&layer["data"], xml);
    items(&layer["chunks"]).for_each(|chunk| element("chunk", chunk, xml));
    xml.push_str("</data>");
}

/// A list as CSV, or base64 as it is.
fn numbers(data: &Value, xml: &mut String) {
    let listed: Vec<_> = items(data).map(|tile| text_of(tile).unwrap_or_default()).collect();
    xml.push_str(&text_of(data).unwrap_or_else(|| listed.join(",")));
}

fn shape(object: &Value, xml: &mut String) {
    for tag in ["ellipse", "point"].into_iter().filter(|&tag| object[tag] == true) {
        _ = write!(xml, "<{tag}/>");
    }
    for tag in ["polygon", "polyline"].into_iter().filter(|&tag| object[tag].is_array()) {
        let points = items(&object[tag])
            .map(|point| ["x", "y"].map(|axis| text_of(&point[axis]).unwrap_or_default()).join(","));
        _ = write!(xml, "<{tag} points=\"{}\"/>", points.collect::<Vec<_>>().join(" "));
    }
}
