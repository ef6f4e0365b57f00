//! Guards that hand-written files and mangled links are taken as meant, or refused with the cause.

use noisebox_scenario::Scenario;

const WRITTEN: &str = r#"{
  "noisebox": 1,
  "title": "The Imp",
  "rules": "boom",
  "labels": [{"at": [0, 0], "text": "Look \"Here\""}],
  "script": [{"time": 2, "do": "reset-hearing"}, {"time": 1, "do": {"fire": {"weapon": "pistol"}}}],
  "map": {"name": "MAP01", "things": [{"kind": "imp", "at": [0, 0], "flags": ["ambush"], "extra": {"Comment": "Keep Me"}}]}
}"#;

fn refusal(text: &str) -> String {
    Scenario::read(text).unwrap_err().to_string()
}

#[test]
fn a_byte_order_mark_line_ends_and_trailing_spaces_change_nothing() {
    let messy = format!("\u{feff}\r\n{}  \r\n", WRITTEN.replace('\n', "  \r\n"));
    assert_eq!(Scenario::read(&messy), Ok(Scenario::read(WRITTEN).unwrap()));
}

#[test]
fn comments_and_trailing_commas_change_nothing_and_text_keeps_its_slashes() {
    let plain = WRITTEN.replace("The Imp", "a // b /* c */ #d");
    let commented = plain
        .replace("\"boom\",", "/* \"mbf\",\n{ é */ \"boom\", // or \"mbf")
        .replace("\"ambush\"", "\"ambush\",");
    let scenario = Scenario::read(&format!("// My map\n# {{1}}\n{commented} // The end")).unwrap();
    assert_eq!(scenario.title, "a // b /* c */ #d");
    assert_eq!(Ok(scenario), Scenario::read(&plain));
}

#[test]
fn deep_nesting_is_refused() {
    let deep = format!(r#"{{"noisebox": 1, "map": {{"extra": {{"a": {}"#, "[".repeat(100_000));
    assert!(refusal(&deep).starts_with("line 1, column"));
}

#[test]
fn names_may_be_in_any_case_and_text_keeps_its_own() {
    let mut shouted = WRITTEN.to_owned();
    for name in ["noisebox", "title", "boom", "reset-hearing", "pistol", "kind", "\"imp\"", "ambush", "extra"]
    {
        shouted = shouted.replace(name, &name.to_uppercase());
    }
    let scenario = Scenario::read(&shouted).unwrap();
    assert_eq!(scenario, Scenario::read(WRITTEN).unwrap());
    assert_eq!(
        [&scenario.title, &scenario.labels[0].text, &scenario.map.name],
        ["The Imp", "Look \"Here\"", "MAP01"]
    );
    assert!(scenario.to_json().contains(r#""Comment": "Keep Me""#));
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let read = |version, seed, kind| {
        let things = format!(r#"[{{"kind": {kind}, "at": [0, 0]}}]"#);
        Scenario::read(&format!(
            r#"{{"noisebox": {version}, "seed": {seed}, "map": {{"things": {things}}}}}"#
        ))
    };
    let plain = read("1", "4294967295", "3001").unwrap();
    assert_eq!(plain.seed, u32::MAX);
    assert_eq!(read("1.0", "4294967295.000000000000", "3001.0").unwrap(), plain);
    assert_eq!(read("1e0", "4.294967295e+9", "3.001E3").unwrap(), plain);
    for (seed, kind) in [("1.5", "1"), ("1e10", "1"), ("1e999", "1"), ("1", "1.5"), ("1", "1e10")] {
        assert!(read("1", seed, kind).is_err(), "{seed}, {kind}");
    }
}

#[test]
fn the_script_may_be_written_in_any_order() {
    let times: Vec<_> =
        Scenario::read(WRITTEN).unwrap().script.iter().map(|cue| cue.time.seconds()).collect();
    assert_eq!(times, [1.0, 2.0]);
}

#[test]
fn each_mistake_is_refused_with_its_place_and_cause() {
    for (right, wrong, expected) in [
        ("\"rules\"", "\"rulse\"", "line 4, column 9 of the scenario: unknown field `rulse`"),
        ("\"flags\"", "\"flag\"", "unknown field `flag`"),
        ("ambush", "ambsh", "unknown variant `ambsh`"),
        ("boom", "quake", "line 4, column 18 of the scenario: unknown variant `quake`"),
        ("\"imp\"", "\"impp\"", "thing 0: no game has a kind of thing named \"impp\""),
        ("pistol", "spoon", "action 0 of the script, at 1 s: no game has a weapon named \"spoon\""),
        ("\"time\": 2", "\"time\": -2", "-2 is not a time"),
        ("[0, 0], \"text", "[40000, 0], \"text", "40000 is outside the map's range"),
        ("\"reset-hearing\"", "{\"open\": 3}", "there is no sector 3"),
        ("\"reset-hearing\"", "{\"drive\": {\"thing\": 0}}", "thing 0 is not a runner"),
        (
            "\"flags\"",
            "\"emits\": {\"volume\": 21}, \"flags\"",
            "thing 0: volume must be from 1 to 20, not 21",
        ),
        ("\"things\"", "\"lines\": [{\"from\": 0, \"to\": 1}], \"things\"", "line 0 names vertex 0"),
        ("\"title\"", "\"seed\": 1, \"seed\": 2, \"title\"", "duplicate field `seed`"),
        ("\"noisebox\": 1", "\"noisebox\": 0", "the format version must be 1"),
        ("\"noisebox\": 1,", "", "not a noisebox scenario"),
        ("\"reset-hearing\"", "\"noise\"", "this name needs a value"),
        ("\"boom\"", "/\"boom\"", "line 4, column 12"),
        (
            "\"The Imp\"",
            "\"ééé\", \"seed\": 1.5",
            "line 3, column 29 of the scenario: invalid type: floating point `1.5`",
        ),
        ("\"rules\"", "/* one\ntwo */ \"rulse\"", "line 5, column 14 of the scenario: unknown field `rulse`"),
        ("{", "My map\n{", "text stands before the opening brace"),
        ("{", "```json\n{", "a code fence"),
        ("\n}", "", "it ends too soon"),
    ] {
        let message = refusal(&WRITTEN.replacen(right, wrong, 1));
        assert!(message.contains(expected), "{wrong}: {message}");
    }
}

#[test]
fn a_newer_format_says_so_whatever_else_is_in_it() {
    assert!(refusal(r#"{"portals": [], "noisebox": 2}"#).contains("format version 2, which is newer"));
    assert!(refusal("https://example.org/#s=2AAAA").contains("format version 2, which is newer"));
}

#[test]
fn a_link_opens_as_forums_and_mail_programs_leave_it() {
    let scenario = Scenario::read(&WRITTEN.replace("The Imp", "Ünïcode ✓")).unwrap();
    let payload = scenario.to_link();
    let (head, tail) = payload.split_at(40);
    for link in [
        payload.clone(),
        format!("https://example.org/box/?a=1#s={payload}"),
        format!("<https://example.org/#s={payload}>."),
        format!("(https://example.org/#s={payload})!\n"),
        format!("#s={head}\r\n  {tail}"),
        format!("#s={head}%0A{tail}%3D%3D"),
        format!("https://example.org/%23s%3D{}", payload.replace('-', "%2D").replace('_', "%5f")),
        format!("#s={}", payload.replace('_', "\\_")),
        format!("embed.html#theme=dark&s={payload}&autoplay"),
        format!("`https://example.org/#s={payload}`"),
        format!("**https://example.org/#s={payload}** is _mine_"),
        format!("_https://example.org/#s={payload}_"),
        format!("[url=https://example.org/#s={payload}]my map[/url]"),
        format!("[example.org/#s={head}…](https://example.org/#s={payload})"),
        format!("Try “https://example.org/#s={payload}”。"),
        format!("> https://example.org/#s={head}\n> > {tail}\n\nThanks, Ann"),
        format!("https://example.org/?s=1&s=20#s={payload}/?utm_source=x"),
        format!("#s={head}\u{200b}\u{ad}%E2%80%8B{tail}"),
        format!("[code]{payload}[/code]"),
    ] {
        assert_eq!(Scenario::read(&link).as_ref(), Ok(&scenario), "{link}");
    }
}

#[test]
fn a_link_cut_anywhere_says_so_and_one_changed_anywhere_is_never_misread() {
    let scenario = Scenario::read(WRITTEN).unwrap();
    let link = format!("#s={}", scenario.to_link());
    for end in 5..link.len() - 1 {
        assert!(refusal(&link[..end]).contains("cut short"), "{}", &link[..end]);
    }
    for at in 4..link.len() {
        let changed =
            format!("{}{}{}", &link[..at], if &link[at..=at] == "A" { "B" } else { "A" }, &link[at + 1..]);
        match Scenario::read(&changed) {
            // Base64 and deflate both have bits to spare.
            Ok(read) => assert_eq!(read, scenario),
            Err(error) => assert!(error.to_string().starts_with("the link is damaged"), "{error}"),
        }
    }
    for damaged in [link.replacen('e', "*", 1), format!("[url]{}[/url] and more words", &link[..60])] {
        assert!(refusal(&damaged).starts_with("the link is damaged"), "{damaged}");
    }
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused_by_name() {
    use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; Scenario::MAX_BYTES + 1], 1);
    let link = format!("#s=1{}", BASE64_URL_SAFE_NO_PAD.encode(bomb));
    assert!(refusal(&link).contains("more than 64 MiB"));
}
