//! Rewrites Tiled's XML with only what noisebox reads, and with every layer as CSV of the right length.

use std::fmt::Write;

use noisebox_scenario::Tiles;
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::layer_data::decode;
use crate::TileFileError;

/// The elements that are kept. Pictures, animations and terrain sets say nothing about sound.
const KEPT: [&str; 16] = [
    "map",
    "tileset",
    "template",
    "tile",
    "layer",
    "data",
    "chunk",
    "group",
    "objectgroup",
    "object",
    "ellipse",
    "point",
    "polygon",
    "polyline",
    "properties",
    "property",
];
const MAX_DEPTH: usize = 64;
/// The most tiles in all of a file's layers together.
const MAX_TILES: usize = 16 << 20;

type Attributes = Vec<(String, String)>;

fn attributes(element: &BytesStart) -> Result<Attributes, TileFileError> {
    let read = |attribute: Result<quick_xml::events::attributes::Attribute, _>| {
        let attribute = attribute.map_err(quick_xml::Error::InvalidAttr)?;
        Ok((String::from_utf8_lossy(attribute.key.as_ref()).into(), attribute.unescape_value()?.into()))
    };
    element.attributes().map(read).collect()
}

fn value<'a>(attributes: &'a Attributes, name: &str) -> &'a str {
    attributes.iter().find(|attribute| attribute.0 == name).map_or("", |attribute| &attribute.1)
}

fn reader(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.expand_empty_elements(true);
    reader
}

/// The path of each template that a map uses.
pub fn templates(xml: &str) -> Result<Vec<String>, TileFileError> {
    let (mut reader, mut paths) = (reader(xml), std::collections::BTreeSet::new());
    loop {
        match reader.read_event()? {
            Event::Start(element) => _ = paths.insert(value(&attributes(&element)?, "template").to_owned()),
            Event::Eof => return Ok(paths.into_iter().collect()),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Rewriter {
    xml: String,
    /// The elements that have begun and not ended, the outermost first.
    open: Vec<(String, Attributes)>,
    /// The text of the open element. Tiles that are elements of their own are gathered here as CSV.
    text: String,
    tiles: usize,
    /// The length of `xml` after the latest start tag.
    begun: usize,
}

pub fn rewrite(xml: &str, root: &str) -> Result<String, TileFileError> {
    let (mut reader, mut rewriter) = (reader(xml), Rewriter::default());
    loop {
        match reader.read_event()? {
            Event::Start(element) => {
                let tag = String::from_utf8_lossy(element.name().as_ref()).into_owned();
                if rewriter.open.is_empty() && tag != root {
                    return Err(match root {
                        "map" => TileFileError::NotAMap(tag),
                        _ => TileFileError::Damaged(format!("it is a {tag}, not a {root}")),
                    });
                }
                if !rewriter.begin(tag, attributes(&element)?)? {
                    reader.read_to_end(element.name())?;
                }
            }
            Event::Text(text) => rewriter.text += &text.unescape()?,
            Event::CData(text) => rewriter.text += &String::from_utf8_lossy(&text),
            Event::End(_) => {
                rewriter.end()?;
                if rewriter.open.is_empty() {
                    return Ok(rewriter.xml);
                }
            }
            Event::Eof => return Err(TileFileError::Damaged("it ends too soon".into())),
            _ => {}
        }
    }
}

impl Rewriter {
    fn within(&self, tag: &str) -> Option<&Attributes> {
        self.open.iter().rev().find(|open| open.0 == tag).map(|open| &open.1)
    }

    /// Returns whether the element is kept.
    fn begin(&mut self, tag: String, mut attributes: Attributes) -> Result<bool, TileFileError> {
        if self.open.len() == MAX_DEPTH {
            return Err(TileFileError::Damaged(format!("it is nested more than {MAX_DEPTH} deep")));
        }
        if tag == "tile" && self.within("data").is_some() {
            _ = write!(self.text, "0{},", value(&attributes, "gid"));
            return Ok(false);
        }
        // Inside a tile are its collision shapes, and inside a property the members of a class.
        let is_inner =
            tag == "objectgroup" && self.within("tile").is_some() || self.within("property").is_some();
        if !KEPT.contains(&&*tag) || is_inner {
            return Ok(false);
        }
        let written = attributes.clone();
        let mut set = |name: &str, value: Option<&str>| {
            attributes.retain(|attribute| attribute.0 != name);
            attributes.extend(value.map(|value| (name.into(), value.into())));
        };
        match &*tag {
            "data" => [("encoding", Some("csv")), ("compression", None)]
                .into_iter()
                .for_each(|(name, value)| set(name, value)),
            // The crate makes a record for every tile that is counted.
            "tileset" if value(&written, "source").is_empty() => {
                ["tilecount", "columns"].into_iter().for_each(|name| set(name, Some("0")))
            }
            // Every value is read as text.
            "property" => [("type", None), ("value", Some(value(&written, "value")))]
                .into_iter()
                .for_each(|(name, value)| set(name, value)),
            // A template that named itself would be read without end.
            "object" if self.within("template").is_some() => set("template", None),
            "map" => set("version", Some("1")),
            _ => {}
        }
        _ = write!(self.xml, "<{tag}");
        attributes.iter().for_each(|(name, value)| _ = write!(self.xml, " {name}=\"{}\"", escape(value)));
        self.xml.push('>');
        self.begun = self.xml.len();
        self.open.push((tag, written));
        self.text.clear();
        Ok(true)
    }

    fn end(&mut self) -> Result<(), TileFileError> {
        let is_infinite = self.within("map").is_some_and(|map| value(map, "infinite") == "1");
        let tag = self.open.last().map(|open| open.0.clone()).unwrap_or_default();
        if tag == if is_infinite { "chunk" } else { "data" } {
            let layer = self.within("layer").map_or("", |layer| value(layer, "name")).to_owned();
            let tiles = self
                .tiles(if is_infinite { "chunk" } else { "layer" })
                .map_err(|cause| TileFileError::Layer { layer, cause })?;
            self.xml += &tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        }
        self.open.pop();
        self.text.clear();
        // The crate takes the end tag of some elements that it expects to be empty for that of their parent.
        if self.begun == self.xml.len() {
            self.xml.insert(self.begun - 1, '/');
        } else {
            _ = write!(self.xml, "</{tag}>");
        }
        Ok(())
    }

    /// The tiles of the open element, whose size is that of the `sized` one.
    fn tiles(&mut self, sized: &str) -> Result<Vec<u32>, String> {
        let (sized, data) = self.within(sized).zip(self.within("data")).ok_or("its tiles are in no layer")?;
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| value(sized, name).parse::<i64>().unwrap_or(0));
        let is_near =
            [x, y, width, height].iter().all(|tiles| tiles.unsigned_abs() <= 4 * Tiles::RANGE as u64);
        let count = if is_near { (width.max(0) * height.max(0)) as usize } else { MAX_TILES };
        if self.tiles + count >= MAX_TILES {
            return Err(format!(
                "it is too large, or too far from tile 0, 0; the limit is {} tiles each way",
                Tiles::RANGE
            ));
        }
        let encoding = Some(value(data, "encoding")).filter(|encoding| !encoding.is_empty()).unwrap_or("csv");
        let tiles = decode(&self.text, encoding, value(data, "compression"), count)?;
        self.tiles += count;
        Ok(tiles)
    }
}
