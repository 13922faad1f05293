//! XML and packed data, as map editors and other tools write them.

use base64::Engine;
use serde_json::{Map, Value as Json, json};
use std::io::Read;

const MAX_XML_BYTES: usize = 16 << 20;
const MAX_XML_NODES: u32 = 1_000_000;
const MAX_DEPTH: usize = 40;
const MAX_UNPACKED: usize = 16 << 20;

/// Counts lines as it goes through a text, since the parser would count from the start for each element.
struct Lines<'a> {
    text: &'a [u8],
    place: usize,
    line: usize,
}

impl Lines<'_> {
    fn line_at(&mut self, place: usize) -> usize {
        // An element that an entity stands for lies earlier in the text.
        if place > self.place {
            self.line += memchr::memchr_iter(b'\n', &self.text[self.place..place]).count();
            self.place = place;
        }
        self.line
    }
}

fn element(node: roxmltree::Node, depth: usize, lines: &mut Lines) -> Result<Json, String> {
    let line = lines.line_at(node.range().start);
    if depth > MAX_DEPTH {
        return Err(format!("{line}: past the limit of {MAX_DEPTH} elements within each other"));
    }
    let attributes: Map<String, Json> =
        node.attributes().map(|each| (each.name().into(), each.value().into())).collect();
    let text: String = node.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect();
    let mut children = Vec::new();
    for child in node.children().filter(|child| child.is_element()) {
        children.push(element(child, depth + 1, lines)?);
    }
    let mut element = json!({"name": node.tag_name().name(), "line": line});
    element["attributes"] = attributes.into();
    element["text"] = text.into();
    element["children"] = children.into();
    Ok(element)
}

/// The root element. An error begins with its line.
pub fn parse_xml(text: &str) -> Result<Json, String> {
    if text.len() > MAX_XML_BYTES {
        return Err(format!("1: past the limit of {} MB for XML", MAX_XML_BYTES >> 20));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let is_at_end = matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let line = if is_at_end { text.lines().count() } else { error.pos().row as usize };
        format!("{line}: {error}")
    })?;
    element(document.root_element(), 1, &mut Lines { text: text.as_bytes(), place: 0, line: 1 })
}

#[derive(Clone, Copy)]
pub enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

pub fn unpack(text: &str, compression: Option<Compression>) -> Result<Vec<u8>, String> {
    let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(letters).map_err(|error| format!("not Base64: {error}"))?;
    let damaged = |error: &dyn std::fmt::Display| format!("the compressed data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some(Compression::Zlib) => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        Some(Compression::Gzip) => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        Some(Compression::Zstd) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
        }
    };
    let mut bytes = Vec::new();
    reader.take(MAX_UNPACKED as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() > MAX_UNPACKED {
        return Err(format!("past the limit of {} MB of unpacked data", MAX_UNPACKED >> 20));
    }
    Ok(bytes)
}
