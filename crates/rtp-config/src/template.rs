//! The file that `rtp init` writes.

use crate::key::{Key, Kind, Topic};
use crate::keys::TOPICS;
use crate::options::Options;

const WIDTH: usize = 100;

const HEAD: &str = "\
# Settings for rtp. It finds this file in the server's folder; a flag wins over it.
# To change a setting, remove the # before it. Distances are in blocks.
# Paths are relative to this file; put a Windows path in 'single quotes'.
";

const AREAS: &str = r#"
# Named areas, chosen with --area NAME. An area takes the settings from dimension to deviation,
# and its own landing, structures, biomes, biome_weights and datapack sections.
# What it leaves out comes from above.
#[areas.wilds]
#radius = 10000
#min_radius = 2000

#[areas.nether]
#dimension = "nether"
#radius = 1000
#[areas.nether.biomes]
#deny = ["basalt_deltas"]

# An area can have any outline, as can the top of the file.
#[areas.valley]
#polygon = [[0, 0], [4000, 0], [4000, 900], [900, 900], [900, 4000], [0, 4000]]
"#;

/// A config file that changes nothing, with every key as a comment.
pub fn template() -> String {
    let mut text = HEAD.to_owned();
    let mut sections = vec![None];
    for topic in TOPICS {
        if !sections.contains(&topic.section) {
            sections.push(topic.section);
        }
    }
    for section in sections {
        let keys = || TOPICS.iter().filter(|it| it.section == section).flat_map(|it| it.keys);
        text.extend(section.map(|name| format!("\n[{name}]")));
        for key in keys().filter(|key| key.kind() != Kind::Table) {
            text += &format!("\n{}", comment(key));
            text.extend(example(key).map(|value| format!("#{} = {value}\n", key.name)));
        }
        // A table is a section of its own, so it comes after the plain keys.
        for key in keys().filter(|key| key.kind() == Kind::Table) {
            text += &format!("\n{}\n{}", header(section, key), comment(key));
            for line in key.example.unwrap_or_default().lines() {
                text += &format!("{}{line}\n", if line.starts_with('#') { "" } else { "#" });
            }
        }
    }
    text + AREAS
}

fn header(section: Option<&str>, table: &Key) -> String {
    match section {
        Some(section) => format!("[{section}.{}]", table.name),
        None => format!("[{}]", table.name),
    }
}

fn example(key: &Key) -> Option<String> {
    let default = || {
        let text = key.default?(&Options::default());
        Some(if text.parse::<f64>().is_ok() { text } else { format!("{text:?}") })
    };
    let off = || (key.kind() == Kind::Switch).then(|| "false".to_owned());
    key.example.map(str::to_owned).or_else(default).or_else(off)
}

/// The help as lines of comment.
fn comment(key: &Key) -> String {
    let mut words = key.help.to_owned();
    if !key.possible_values().is_empty() {
        words += &format!(": {}", key.possible_values().join(", "));
    }
    words += ".";
    if let Some(default) = key.default_words().filter(|_| key.example.is_some()) {
        words += &format!(" Default: {default}.");
    }
    let mut lines = vec!["#".to_owned()];
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// Where the file has this key, for one that is right but in the wrong section.
pub(crate) fn places_of(name: &str) -> Vec<String> {
    let place = |topic: &Topic, key: &Key| {
        let mut lines = key.example.unwrap_or_default().lines();
        if key.kind() == Kind::Table && lines.any(|line| line.starts_with(&format!("{name} = "))) {
            return Some(format!("under {}", header(topic.section, key)));
        }
        (key.name == name).then(|| match topic.section {
            Some(section) => format!("under [{section}]"),
            None => "at the top of the file, above the first [section]".to_owned(),
        })
    };
    TOPICS.iter().flat_map(|topic| topic.keys.iter().filter_map(|key| place(topic, key))).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rtp_setup::StatePlace;

    use super::*;
    use crate::config::Config;

    #[test]
    fn the_template_changes_nothing() {
        let config = Config::parse(&template(), Path::new("")).unwrap();
        assert_eq!(format!("{config:?}"), format!("{:?}", Config::default()));
    }

    #[test]
    fn every_example_in_the_template_is_valid() {
        let template = template();
        let lines: Vec<_> = template
            .lines()
            .map(|line| line.strip_prefix('#').filter(|it| !it.starts_with(' ')).unwrap_or(line))
            .collect();
        let config = Config::parse(&lines.join("\n"), Path::new("server")).unwrap();
        let options = config.area(config.default_area()).unwrap();
        assert_eq!(options.area.outline.min_radius, Some(2000));
        assert_eq!(options.world.state, StatePlace::Folder("server/rtp-state".into()));
    }

    #[test]
    fn every_key_is_shown_with_a_value() {
        let keys = TOPICS.iter().flat_map(|topic| topic.keys);
        let bare: Vec<_> = keys.filter(|key| example(key).is_none()).map(|key| key.name).collect();
        assert_eq!(bare, ["polygon"], "only it cannot stand beside the others");
    }
}
