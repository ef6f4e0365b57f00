//! Stand-ins for parts of the standard library that are too large for a figure in a page.

use std::collections::BinaryHeap;
use std::fmt;

/// Sorts as `sort_unstable` does, in a tenth of the code for each type and about three times the time.
pub fn heap_sort<T: Ord>(items: &mut Vec<T>) {
    *items = BinaryHeap::from(std::mem::take(items)).into_sorted_vec();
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
    use super::Decimal;

    #[test]
    fn a_decimal_reads_as_the_rounded_float_does() {
        for value in [0.0, -0.004, 0.005, -0.05, 1.5, -12.305, 100.0, 32767.999, -32768.0, 7.07] {
            let float = libm::round(value * 100.0) / 100.0 + 0.0;
            assert_eq!(format!("{:9}", Decimal(value, 2)), format!("{float:9}"));
        }
    }
}
