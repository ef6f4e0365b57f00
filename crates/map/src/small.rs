//! Stand-ins for library code that is too large for a figure in a page.

use std::collections::BinaryHeap;
use std::fmt;

/// Sorts as `sort_unstable` does, in a tenth of the code for each type and about three times the time.
pub fn heap_sort<T: Ord>(items: &mut Vec<T>) {
    *items = BinaryHeap::from(std::mem::take(items)).into_sorted_vec();
}

/// Reads unpadded base64 whose last two digits are `extra`. An error is the place of a character that is no digit.
pub fn from_base64(text: &[u8], extra: [u8; 2]) -> Result<Vec<u8>, usize> {
    let (mut bytes, mut bits) = (Vec::with_capacity(text.len()), 0_u32);
    for (at, &character) in text.iter().enumerate() {
        let digit = match character {
            b'A'..=b'Z' => character - b'A',
            b'a'..=b'z' => character - b'a' + 26,
            b'0'..=b'9' => character - b'0' + 52,
            _ if extra.contains(&character) => 62 + u8::from(character == extra[1]),
            _ => return Err(at),
        };
        bits = bits << 6 | u32::from(digit);
        if at % 4 != 0 {
            bytes.push((bits >> (6 - at % 4 * 2)) as u8);
        }
    }
    Ok(bytes)
}

/// A number to so many decimal places at most, written without the code that prints any float.
pub struct Decimal(pub f64, pub u32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut scaled, mut places) = (libm::round(self.0 * f64::from(10_u32.pow(self.1))) as i64, self.1);
        if matches!(scaled, i64::MIN | i64::MAX) {
            return f.write_str("a number so large");
        }
        while places > 0 && scaled % 10 == 0 {
            (scaled, places) = (scaled / 10, places - 1);
        }
        let (sign, size, one) = (if scaled < 0 { "-" } else { "" }, scaled.abs(), 10_i64.pow(places));
        let text = match places as usize {
            0 => format!("{scaled}"),
            places => format!("{sign}{}.{:0places$}", size / one, size % one),
        };
        f.pad_integral(true, "", &text)
    }
}

#[cfg(test)]
mod tests {
    use base64::prelude::*;

    use super::{Decimal, from_base64};

    #[test]
    fn base64_of_any_length_is_read_back() {
        for start in 0..4 {
            let bytes: Vec<u8> = (start..=255).collect();
            assert_eq!(from_base64(BASE64_URL_SAFE_NO_PAD.encode(&bytes).as_bytes(), *b"-_"), Ok(bytes));
        }
        assert_eq!(from_base64(b"ab+c", *b"-_"), Err(2));
    }

    #[test]
    fn a_decimal_reads_as_the_rounded_float_does() {
        for value in [0.0, -0.004, 0.005, -0.05, 1.5, -12.305, 100.0, 32767.999, -32768.0, 7.07] {
            let float = libm::round(value * 100.0) / 100.0 + 0.0;
            assert_eq!(format!("{:9}", Decimal(value, 2)), format!("{float:9}"));
        }
    }
}
