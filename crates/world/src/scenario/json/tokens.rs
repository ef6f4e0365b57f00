//! JSON's grammar. Nothing here is generic or inlined, so it is compiled once however many types are read.

use super::error::{Cause, JsonError, Result};
use super::near;

/// How deep lists and objects may lie within each other. A scenario needs 7.
const MAX_DEPTH: u32 = 64;

pub(super) struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    depth: u32,
    /// Whether a list or an object has just been opened, so that no comma is due.
    fresh: bool,
    /// The last string, without its escapes.
    string: Vec<u8>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, depth: 0, fresh: false, string: Vec::new() }
    }

    /// The next byte that is not white space.
    #[inline(never)]
    pub fn peek(&mut self) -> Option<u8> {
        while let Some(b' ' | b'\t' | b'\r' | b'\n') = self.text.get(self.at) {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    /// Passes over a word if it comes next.
    #[inline(never)]
    pub fn take(&mut self, word: &str) -> bool {
        self.peek();
        let found = self.text.get(self.at..).is_some_and(|rest| rest.starts_with(word.as_bytes()));
        self.at += if found { word.len() } else { 0 };
        found
    }

    #[inline(never)]
    pub fn boolean(&mut self) -> Result<bool> {
        let value = self.take("true");
        if value || self.take("false") { Ok(value) } else { Err(self.expected("true or false")) }
    }

    #[inline(never)]
    pub fn number(&mut self, expected: &str) -> Result<&'a str> {
        if !matches!(self.peek(), Some(b'-' | b'0'..=b'9')) {
            return Err(self.expected(expected));
        }
        let start = self.at;
        self.either(b'-', b'-');
        let is_number = (self.either(b'0', b'0') || self.digits())
            && (!self.either(b'.', b'.') || self.digits())
            && (!self.either(b'e', b'E') || {
                self.either(b'+', b'-');
                self.digits()
            });
        let number = self.text.get(start..self.at).and_then(|number| str::from_utf8(number).ok());
        number.filter(|_| is_number).ok_or_else(|| self.misplaced("a digit"))
    }

    #[inline(never)]
    pub fn integer(&mut self, least: i64, most: i64) -> Result<i64> {
        let number = self.number("a whole number")?;
        // Through a float, since many programs write 1 as `1.0`.
        let value = near(number);
        let whole = value as i64;
        if whole as f64 == value && (least..=most).contains(&whole) {
            return Ok(whole);
        }
        Err(Cause::new(true, format_args!("{number:.40} is not a whole number from {least} to {most}")))
    }

    #[inline(never)]
    pub fn string(&mut self) -> Result<&str> {
        if !self.take("\"") {
            return Err(self.expected("text in double quotes"));
        }
        self.string.clear();
        loop {
            match self.byte()? {
                b'"' => break,
                b'\\' => {
                    let meant = self.escape()?;
                    self.string.extend_from_slice(meant.encode_utf8(&mut [0; 4]).as_bytes());
                }
                0..0x20 => {
                    self.at -= 1;
                    return Err(Cause::syntax("text lacks its closing quote, or holds a control character"));
                }
                byte => self.string.push(byte),
            }
        }
        str::from_utf8(&self.string).map_err(|_| Cause::syntax("the text is not UTF-8"))
    }

    #[inline(never)]
    pub fn open(&mut self, bracket: u8) -> Result<()> {
        if self.peek() != Some(bracket) {
            return Err(self.expected(if bracket == b'[' { "a list" } else { "an object" }));
        }
        (self.at, self.depth, self.fresh) = (self.at + 1, self.depth + 1, true);
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(Cause::new(false, format_args!("it is nested more than {MAX_DEPTH} deep, which is the limit")))
    }

    /// Whether another item comes before the closing bracket.
    #[inline(never)]
    pub fn more(&mut self, bracket: u8) -> Result<bool> {
        if self.peek() == Some(bracket) {
            return Ok(false);
        }
        if !std::mem::take(&mut self.fresh) && !self.take(",") {
            return Err(self.misplaced(if bracket == b']' { "`,` or `]`" } else { "`,` or `}`" }));
        }
        if self.peek() == Some(bracket) {
            Err(Cause::syntax("JSON allows no trailing comma"))
        } else {
            Ok(true)
        }
    }

    #[inline(never)]
    pub fn close(&mut self, bracket: u8) -> Result<()> {
        if self.more(bracket)? {
            return Err(self.expected("no more items"));
        }
        (self.at, self.depth, self.fresh) = (self.at + 1, self.depth - 1, false);
        Ok(())
    }

    #[inline(never)]
    pub fn colon(&mut self) -> Result<()> {
        self.fresh = false;
        if self.take(":") { Ok(()) } else { Err(self.misplaced("`:`")) }
    }

    /// Whether an enum is written as an object, rather than as a name alone.
    #[inline(never)]
    pub fn open_variant(&mut self) -> Result<bool> {
        if self.peek() == Some(b'{') { self.open(b'{').map(|()| true) } else { Ok(false) }
    }

    /// Passes from a variant's name to its value.
    #[inline(never)]
    pub fn variant_value(&mut self, has_one: bool, needs_one: bool) -> Result<()> {
        let problem = match (has_one, needs_one) {
            (true, true) => return self.colon(),
            (false, false) => return Ok(()),
            (true, false) => "takes no value: write its name alone",
            (false, true) => "needs a value, as in {\"name\": value}",
        };
        Err(Cause::new(
            true,
            format_args!("`{}` {problem}", str::from_utf8(&self.string).unwrap_or_default()),
        ))
    }

    #[inline(never)]
    pub fn close_variant(&mut self, has_value: bool) -> Result<()> {
        if has_value { self.close(b'}') } else { Ok(()) }
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.misplaced("nothing more")) }
    }

    /// Gives an error the place of the last character read.
    #[inline(never)]
    pub fn locate(&self, Cause(mut error): Cause) -> JsonError {
        error.line = 1;
        for &byte in self.text.iter().take(self.at) {
            match byte {
                b'\n' => (error.line, error.column) = (error.line + 1, 0),
                0x80..0xc0 => {}
                _ => error.column += 1,
            }
        }
        *error
    }

    fn byte(&mut self) -> Result<u8> {
        let byte = self.text.get(self.at).copied().ok_or_else(|| self.misplaced(""))?;
        self.at += 1;
        Ok(byte)
    }

    fn either(&mut self, one: u8, other: u8) -> bool {
        let found = self.text.get(self.at).is_some_and(|&byte| byte == one || byte == other);
        self.at += usize::from(found);
        found
    }

    fn digits(&mut self) -> bool {
        let start = self.at;
        while self.text.get(self.at).is_some_and(u8::is_ascii_digit) {
            self.at += 1;
        }
        self.at > start
    }

    fn escape(&mut self) -> Result<char> {
        let meant = match self.byte()? {
            b'b' => Some('\x08'),
            b'f' => Some('\x0c'),
            b'n' => Some('\n'),
            b'r' => Some('\r'),
            b't' => Some('\t'),
            itself @ (b'"' | b'\\' | b'/') => Some(itself.into()),
            b'u' => match self.code_unit()? {
                high @ 0xd800..0xdc00 if self.either(b'\\', b'\\') && self.either(b'u', b'u') => {
                    char::decode_utf16([high, self.code_unit()?]).next().and_then(Result::ok)
                }
                unit => char::from_u32(unit.into()),
            },
            _ => None,
        };
        meant.ok_or_else(|| Cause::syntax("this escape means nothing; a backslash is written \\\\"))
    }

    fn code_unit(&mut self) -> Result<u16> {
        (0..4).try_fold(0, |unit, _| {
            let digit = char::from(self.byte()?).to_digit(16);
            Ok(unit << 4 | digit.ok_or_else(|| Cause::syntax("\\u needs four hex digits"))? as u16)
        })
    }

    /// What comes next is a value of the wrong kind, or no value.
    fn expected(&mut self, what: &str) -> Cause {
        let found = match self.peek() {
            Some(b'"') => "text",
            Some(b'[') => "a list",
            Some(b'{') => "an object",
            Some(b'-' | b'0'..=b'9') => "a number",
            _ => match ["true", "false", "null"].into_iter().find(|word| self.take(word)) {
                Some(word) => return Cause::new(true, format_args!("expected {what}, not {word}")),
                None => return self.misplaced(what),
            },
        };
        self.at += 1;
        Cause::new(true, format_args!("expected {what}, not {found}"))
    }

    #[inline(never)]
    fn misplaced(&mut self, what: &str) -> Cause {
        if self.at >= self.text.len() {
            return Cause::syntax("it ends too soon, so a part may be missing");
        }
        self.at += 1;
        Cause::new(false, format_args!("expected {what}"))
    }
}
