//! UDMF's grammar. Unlike crustywad's parser it takes any encoding, leaves missing fields to its caller,
//! and says where each field stands, so that a flag can be changed in place.

use std::ops::Range;

use noisebox_map::ExtraValue;

const MAX_TEXT: usize = 128 << 20;
const MAX_FIELDS: usize = 6_000_000;
const MAX_BLOCK_FIELDS: usize = 256;

pub(crate) struct Field {
    /// In lower case.
    pub key: String,
    pub value: ExtraValue,
    /// From the key to after the semicolon.
    pub span: Range<usize>,
    pub value_span: Range<usize>,
}

pub(crate) struct Block {
    /// In lower case.
    pub kind: String,
    pub fields: Vec<Field>,
    /// From the kind to after the closing brace.
    pub span: Range<usize>,
}

pub(crate) enum Item {
    Global(Field),
    Block(Block),
}

pub(crate) struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    fields: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, fields: 0 }
    }

    pub fn next_item(&mut self) -> Result<Option<Item>, String> {
        if self.text.len() > MAX_TEXT {
            return Err(format!("its TEXTMAP is over the limit of {} MiB", MAX_TEXT >> 20));
        }
        if matches!(self.text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err("its TEXTMAP is UTF-16 text, which no port reads; save it as UTF-8".to_owned());
        }
        while self.eat(b';') {}
        if self.peek().is_none() {
            return Ok(None);
        }
        let (start, kind) = self.name()?;
        if !self.eat(b'{') {
            return self.field(start, kind).map(|field| Some(Item::Global(field)));
        }
        let mut fields = Vec::new();
        while !self.eat(b'}') {
            if fields.len() == MAX_BLOCK_FIELDS {
                return Err(self.error(&format!("a block is over the limit of {MAX_BLOCK_FIELDS} fields")));
            }
            if !self.eat(b';') {
                let (start, key) = self.name()?;
                fields.push(self.field(start, key)?);
            }
        }
        Ok(Some(Item::Block(Block { kind, fields, span: start..self.at })))
    }

    fn error(&self, message: &str) -> String {
        let line = 1 + self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
        let end = if self.at == self.text.len() { ", where the text ends" } else { "" };
        format!("on line {line} of TEXTMAP{end}, {message}")
    }

    /// The next byte that is not space or comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest {
                [b'/', b'/', ..] => rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len()),
                [b'/', b'*', comment @ ..] => {
                    comment.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 4)
                }
                [..=b' ', ..] => 1,
                // A byte order mark, and the no-break space of text copied from a page.
                [0xef, 0xbb, 0xbf, ..] => 3,
                [0xc2, 0xa0, ..] => 2,
                _ => return rest.first().copied(),
            };
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Its marks include those of `-1.#IND`, `nan(ind)` and `0,5`, which editors print by mistake.
    fn word(&mut self) -> String {
        let rest = self.text[self.at..].iter();
        let length =
            rest.take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.#(),".contains(byte)).count();
        self.at += length;
        String::from_utf8_lossy(&self.text[self.at - length..self.at]).to_ascii_lowercase()
    }

    fn name(&mut self) -> Result<(usize, String), String> {
        self.peek();
        Some((self.at, self.word()))
            .filter(|(_, name)| is_name(name))
            .ok_or_else(|| self.error("a name is missing"))
    }

    fn field(&mut self, start: usize, key: String) -> Result<Field, String> {
        self.fields += 1;
        if self.fields > MAX_FIELDS {
            return Err(format!("its TEXTMAP is over the limit of {MAX_FIELDS} fields"));
        }
        if !self.eat(b'=') {
            return Err(self.error(&format!("\"=\" is missing after {key}")));
        }
        self.peek();
        let value_start = self.at;
        let value = if self.eat(b'"') { self.string() } else { scalar(self.word()) };
        let value = value.ok_or_else(|| self.error(&format!("the value of {key} cannot be read")))?;
        let value_span = value_start..self.at;
        if !self.eat(b';') {
            self.at = value_span.end;
            return Err(self.error(&format!("\";\" is missing after the value of {key}")));
        }
        Ok(Field { key, value, span: start..self.at, value_span })
    }

    fn string(&mut self) -> Option<ExtraValue> {
        let (mut bytes, mut escaped) = (Vec::new(), false);
        loop {
            let byte = *self.text.get(self.at)?;
            self.at += 1;
            match (escaped, byte) {
                (false, b'"') => return Some(ExtraValue::Text(String::from_utf8_lossy(&bytes).into_owned())),
                (false, b'\\') => {}
                (true, b'"' | b'\\') | (false, _) => bytes.push(byte),
                (true, _) => bytes.extend([b'\\', byte]),
            }
            escaped = !escaped && byte == b'\\';
        }
    }
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// What is no number stays as text, so that it matters only in a field that is needed.
fn scalar(word: String) -> Option<ExtraValue> {
    if word.is_empty() {
        return None;
    }
    if is_name(&word) {
        return Some(word.parse().map_or(ExtraValue::Text(word), ExtraValue::Bool));
    }
    let digits = word.strip_prefix(['+', '-']).unwrap_or(&word);
    let whole = match (digits.strip_prefix("0x"), digits.strip_prefix('0')) {
        (Some(hexadecimal), _) => u64::from_str_radix(hexadecimal, 16),
        (_, Some(octal)) if !octal.is_empty() => u64::from_str_radix(octal, 8),
        _ => digits.parse(),
    };
    match whole.ok().and_then(|whole| i64::try_from(whole).ok()) {
        Some(whole) => Some(ExtraValue::Int(if word.starts_with('-') { -whole } else { whole })),
        None => {
            let number = word.strip_suffix('f').unwrap_or(&word).parse().ok();
            Some(
                number
                    .filter(|number: &f64| number.is_finite())
                    .map_or(ExtraValue::Text(word), ExtraValue::Float),
            )
        }
    }
}

/// A value as UDMF spells it.
pub(crate) fn spell(value: &ExtraValue) -> String {
    match value {
        ExtraValue::Bool(value) => value.to_string(),
        ExtraValue::Int(value) => value.to_string(),
        ExtraValue::Float(value) if value.fract() == 0.0 => format!("{value:.1}"),
        ExtraValue::Float(value) => value.to_string(),
        ExtraValue::Text(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}
