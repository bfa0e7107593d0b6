//! Characters that a terminal obeys reach it neither in JSON nor in a usage error.

use serde_json::Value;

use crate::harness::{Sandbox, meadow};

const OBEYED: [char; 8] =
    ['\u{1b}', '\u{7f}', '\u{9b}', '\u{61c}', '\u{200f}', '\u{2028}', '\u{202e}', '\u{2066}'];

#[test]
fn json_escapes_them_and_keeps_its_meaning() {
    let biome = format!("mod:é{}", String::from_iter(OBEYED));
    let sandbox = Sandbox::new();
    sandbox.regions("world/region").write([meadow(0, 0).biome(&biome)]).unwrap();
    for (command, pointer) in [
        ("pick world -n 1 --format json", "/0/biome"),
        ("pick world -n 1 --format jsonl", "/biome"),
        ("check world 5 5 --format json", "/column/landing/biome"),
        ("scan world --format json", &format!("/biomes/{biome}/safe")),
    ] {
        let out = sandbox.rtp(command).exits(0).out;
        assert!(!out.contains(OBEYED) && out.contains('é'), "{out:?}");
        let json: Value = serde_json::from_str(&out).unwrap();
        assert!(json.pointer(pointer).is_some_and(|it| *it == biome || *it == 1), "{out}");
    }
}

#[test]
fn usage_errors_show_them_as_escapes() {
    let sandbox = Sandbox::with_meadow(1);
    let typed = format!("a{}[2J\n", String::from_iter(OBEYED));
    for (before, prefix) in [
        ("", ""),
        ("help", ""),
        ("pick world", ""),
        ("pick world", "--"),
        ("pick world", "--demo="),
        ("pick world --radius", ""),
        ("pick world --format", ""),
        ("pick world --deny-biome", ""),
        ("pick world --game-dimension", ""),
        ("check world 0", ""),
    ] {
        let mut command = sandbox.command(before);
        // Without this, colours are stripped from a pipe, and an escape sequence with them.
        let command = command.arg(format!("{prefix}{typed}")).env("CLICOLOR_FORCE", "1");
        let output = command.output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{err:?}");
        assert!(!err.contains(&OBEYED[1..]) && err.contains(r"a\u{1b}\u{7f}"), "{err:?}");
    }
}
