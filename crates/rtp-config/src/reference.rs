//! The manual's page of settings, which a test writes from the table and keeps current.

use std::path::Path;
use std::{env, fs};

use crate::key::{Command, Key, Topic};
use crate::keys::TOPICS;

const PAGE: &str = "../../docs/reference/settings.md";
/// What follows this heading is written by hand.
const BY_HAND: &str = "## Limits";

const HEAD: &str = "\
# Settings

<!-- Up to the limits, `cargo xtask codegen` writes this page from crates/rtp-config/src/keys. -->

Each key of `rtp.toml` is a flag too, with `-` for `_`, unless its row says otherwise. A switch is off by default,
and `--no-NAME` turns one off that the file has on. A named area, `[areas.NAME]`, takes the tables that are marked with *.
";

fn page() -> String {
    let (mut text, mut last) = (HEAD.to_owned(), String::new());
    for topic in TOPICS {
        let place = topic.section.map_or("At the top".to_owned(), |name| format!("`[{name}]`"));
        let heading = format!("{place}{}", if topic.per_area { " *" } else { "" });
        if heading != last {
            text += &format!("\n## {heading}\n\n|Key|Meaning|Default|\n|-|-|-|\n");
            last = heading;
        }
        text.extend(topic.keys.iter().map(|key| row(topic, key)));
    }
    text + "\n"
}

fn row(topic: &'static Topic, key: &Key) -> String {
    let is_flag = topic.flags_of(|_: Command| true).any(|it| std::ptr::eq(it, key));
    let flag = match key.long() {
        _ if !is_flag => " (file only)".to_owned(),
        long if long != key.name.replace('_', "-") => format!(" (`--{long}`)"),
        _ => String::new(),
    };
    let mut help = key.help.replace('*', "\\*").replace('|', "\\|");
    if !key.possible_values().is_empty() {
        help += &format!(": {}", key.possible_values().join(", "));
    }
    format!("|`{}`{flag}|{help}|{}|\n", key.name, key.default_words().unwrap_or_default())
}

#[test]
fn the_page_of_settings_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(PAGE);
    // Git may check text out with CRLF.
    let found = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let wanted = page() + &found[found.find(BY_HAND).unwrap()..];
    if env::var_os("RTP_CODEGEN").is_some() {
        fs::write(path, wanted).unwrap();
    } else {
        assert!(found == wanted, "{PAGE} is out of date: run `cargo xtask codegen`");
    }
}
