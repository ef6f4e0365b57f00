//! Guards the text notation: what it forgives, and that a refusal says where and why.

use noisebox_grid::text::{self, Scene};
use proptest::prelude::*;

use crate::scene::seeded;

#[test]
fn pasted_text_may_have_a_mark_any_line_ending_spaces_and_either_case() {
    let plain: Scene = "X0a\n0k0\n\n000\nXX1".parse().unwrap();
    for text in ["\u{feff}\r\n  #.A \r\n  .K.\t\r\n \r\n\r\n...\r\nx#1\r\n\r\n", "X0a\r0k0\r\r000\rXX1\r>\r?"]
    {
        assert_eq!(text.parse(), Ok(plain.clone()));
    }
    assert_eq!(text::frame(&plain.start()), "X0a\n0k0\n\n000\nXX1\n");
}

#[test]
fn a_refusal_gives_the_line_and_column() {
    for (text, expected) in [
        (" \n", "line 1, column 1: there are no squares"),
        ("00\n 0z", "line 2, column 3: 'z' is not a square;"),
        ("0é", "line 1, column 2: 'é' is not a square;"),
        ("000\n00\n", "line 2, column 3: this row has 2 squares, but the first has 3"),
        ("0\n0\n\n0\n", "line 4, column 1: this z-level has 1 rows, but the first has 2"),
        (&"0".repeat(70_000), "line 1, column 65536: the grid is too large;"),
    ] {
        let message = text.parse::<Scene>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_is_refused_or_comes_back_as_step_zero(text in "[0X5k\n\n\r >é]{0,8}") {
        if let Ok(mut frames) = text::frames(&text) {
            prop_assert_eq!(frames.next().unwrap().parse::<Scene>(), text.parse::<Scene>());
        }
    }
}
