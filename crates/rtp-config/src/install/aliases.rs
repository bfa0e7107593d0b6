//! Aliases in Bukkit's `commands.yml`. Lines are added or taken out, and all other bytes stay.
//!
//! An edit counts only if the file then parses to what it did, but for those aliases.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Error, Result, ensure};
use serde_json::{Map, Value, json};

use super::Change;
use crate::import::parse_yaml;

pub(super) const FILE_NAME: &str = "commands.yml";
const KEY: &str = "aliases";
const MAX_BYTES: u64 = 1 << 20;

/// A command for players, and the one that it stands for.
#[derive(Clone, Debug)]
pub(super) struct Alias {
    name: String,
    target: String,
}

impl Alias {
    pub(super) fn of_trigger(trigger: &str) -> Self {
        Self { name: trigger.to_owned(), target: format!("minecraft:trigger {trigger}") }
    }

    /// The service sees the command in the log, and it only has to exist.
    pub(super) fn for_the_log(trigger: &str) -> Self {
        Self { name: trigger.to_owned(), target: "minecraft:msg $sender Searching".into() }
    }

    fn lines(&self, indent: &str, end: &str) -> String {
        format!("{indent}{}:{end}{indent}- \"{}\"{end}", self.name, self.target)
    }

    /// Whether the file has it, or `None` if it has no alias of that name.
    fn is_in(&self, file: &File) -> Option<bool> {
        let (_, targets) =
            file.aliases.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name))?;
        Some(*targets == json!([self.target]) || *targets == json!(self.target))
    }
}

/// The change that adds those of the aliases that the file lacks.
pub(super) fn add(path: &Path, aliases: &[Alias]) -> Result<Option<Change>> {
    if aliases.is_empty() {
        return Ok(None);
    }
    let file = File::read(path)?;
    let mut expected = file.aliases.clone();
    let mut missing = Vec::new();
    for alias in aliases {
        match alias.is_in(&file) {
            Some(is_ours) => ensure!(is_ours, "it has another alias `{}`", alias.name),
            None => {
                expected.insert(alias.name.clone(), json!([alias.target]));
                missing.push(alias);
            }
        }
    }
    if missing.is_empty() {
        return Ok(None);
    }

    let end = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines = file.lines();
    let head = heading(&lines).unwrap_or_else(|| {
        finish_line(lines.last_mut(), end);
        lines.push(format!("{KEY}:{end}"));
        lines.len() - 1
    });
    lines[head] = lines[head].replacen(" {}", "", 1).replacen(" []", "", 1);
    finish_line(lines.get_mut(head), end);
    let first = lines[head + 1..].iter().find(|line| has_content(line)).map(|line| indent(line));
    let indent = " ".repeat(first.filter(|&spaces| spaces > 0).unwrap_or(2));
    let added: String = missing.iter().map(|alias| alias.lines(&indent, end)).collect();
    lines.insert(head + 1, added.clone());
    file.change(path, lines.concat(), &expected, format!("gains\n{added}")).map(Some)
}

/// The change that takes out those of the aliases that the file has.
pub(super) fn remove(path: &Path, aliases: &[Alias]) -> Result<Option<Change>> {
    if aliases.is_empty() {
        return Ok(None);
    }
    let file = File::read(path)?;
    let (mut lines, mut expected, mut removed) =
        (file.lines(), file.aliases.clone(), String::new());
    for alias in aliases.iter().filter(|alias| alias.is_in(&file) == Some(true)) {
        expected.retain(|name, _| !name.eq_ignore_ascii_case(&alias.name));
        let is_its_key = |line: &String| {
            let key = line.split(':').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            key.eq_ignore_ascii_case(&alias.name)
        };
        let start = heading(&lines)
            .and_then(|head| Some(head + lines[head..].iter().position(is_its_key)?));
        let start = start.context(UNUSUAL)?;
        let is_its_value = |line: &&String| {
            let (own, key) = (indent(line), indent(&lines[start]));
            has_content(line) && (own > key || own == key && line.trim_start().starts_with('-'))
        };
        let length = 1 + lines[start + 1..].iter().take_while(is_its_value).count();
        removed.extend(lines.drain(start..start + length));
    }
    if removed.is_empty() {
        return Ok(None);
    }
    file.change(path, lines.concat(), &expected, format!("loses\n{removed}")).map(Some)
}

/// What the admin is to do about a file that was left alone.
pub(super) fn by_hand(cause: &Error, aliases: &[Alias]) -> String {
    let lines: String = aliases.iter().map(|alias| alias.lines("  ", "\n")).collect();
    format!(
        "{FILE_NAME} is left alone, as {cause:#}. Put these lines in it, and restart the server:\n{KEY}:\n{lines}"
    )
}

const UNUSUAL: &str = "its aliases are not written as a plain list of lines";

struct File {
    text: String,
    aliases: Map<String, Value>,
    rest: Map<String, Value>,
}

impl File {
    /// One that is not there is empty.
    fn read(path: &Path) -> Result<Self> {
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Self::parse(String::new());
            }
            found => ensure!(
                found.is_ok_and(|it| it.is_file() && it.len() <= MAX_BYTES),
                "it is no readable file of up to 1 MiB"
            ),
        }
        // Not through a decoder: what is written back must be these very bytes.
        Self::parse(fs::read_to_string(path).context("it cannot be read as UTF-8")?)
    }

    fn parse(text: String) -> Result<Self> {
        let as_map = |value: Value| match value {
            Value::Object(map) => Some(map),
            Value::Null => Some(Map::new()),
            Value::Array(list) if list.is_empty() => Some(Map::new()),
            _ => None,
        };
        let mut rest =
            as_map(parse_yaml(&text).context("it is not valid YAML")?).context(UNUSUAL)?;
        let aliases = as_map(rest.remove(KEY).unwrap_or_default()).context(UNUSUAL)?;
        Ok(Self { text, aliases, rest })
    }

    fn lines(&self) -> Vec<String> {
        self.text.split_inclusive('\n').map(str::to_owned).collect()
    }

    fn change(
        &self,
        path: &Path,
        text: String,
        aliases: &Map<String, Value>,
        summary: String,
    ) -> Result<Change> {
        let after =
            Self::parse(text).ok().filter(|it| it.rest == self.rest && it.aliases == *aliases);
        Ok(Change::Write { path: path.to_owned(), summary, text: after.context(UNUSUAL)?.text })
    }
}

/// The line of the key `aliases`.
fn heading(lines: &[String]) -> Option<usize> {
    lines.iter().rposition(|line| {
        let rest = line.trim_start_matches('\u{feff}').strip_prefix(KEY);
        rest.is_some_and(|rest| rest.trim_start().starts_with(':'))
    })
}

fn finish_line(line: Option<&mut String>, end: &str) {
    if let Some(line) = line.filter(|line| !line.ends_with('\n')) {
        line.push_str(end);
    }
}

fn has_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

#[cfg(test)]
mod tests {
    use super::*;

    type Edit = fn(&Path, &[Alias]) -> Result<Option<Change>>;

    fn edited(edit: Edit, before: &[u8]) -> Result<Option<String>> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        fs::write(&path, before).unwrap();
        Ok(edit(&path, &[Alias::of_trigger("rtp")])?.map(|change| match change {
            Change::Write { text, .. } => text,
            other => panic!("{other:?}"),
        }))
    }

    #[test]
    fn removing_the_alias_gives_the_old_bytes_back() {
        for before in [
            "# mine\ncommand-block-overrides: []\naliases:\n  icanhasbukkit:\n  - version $1-\n",
            "\u{feff}aliases: # café\r\n\r\n    # the hub\r\n    hub:\r\n        - 'spawn'\r\nother: 1",
            "aliases:\nignore-vanilla-permissions: false\n",
            "aliases:\n  hub: [spawn]\nother:\n  rtp:\n  - x\n",
        ] {
            let after = edited(add, before.as_bytes()).unwrap().unwrap();
            assert_eq!(after.matches("\"minecraft:trigger rtp\"").count(), 1);
            assert_eq!(edited(add, after.as_bytes()).unwrap(), None);
            assert_eq!(edited(remove, after.as_bytes()).unwrap().unwrap(), before);
        }
    }

    #[test]
    fn a_file_with_no_aliases_gains_the_key() {
        for (before, head) in
            [("", ""), ("a: 1", "a: 1\n"), ("aliases: {}", ""), ("aliases: []\n", "")]
        {
            let expected = format!("{head}aliases:\n  rtp:\n  - \"minecraft:trigger rtp\"\n");
            assert_eq!(edited(add, before.as_bytes()).unwrap().unwrap(), expected);
        }
    }

    #[test]
    fn the_alias_is_still_ours_after_the_server_has_saved_the_file() {
        let saved = b"aliases:\n  rtp:\n  - minecraft:trigger rtp\n  hub:\n  - spawn\n";
        assert_eq!(edited(remove, saved).unwrap().unwrap(), "aliases:\n  hub:\n  - spawn\n");
    }

    #[test]
    fn a_file_that_cannot_be_changed_safely_is_left_alone() {
        for (before, cause) in [
            (&b"aliases: {hub: [spawn]}\n"[..], "plain list"),
            (b"aliases:\n  RTP:\n  - betterrtp $1-\n", "another alias"),
            (b"aliases:\n\thub: [\n", "not valid YAML"),
            (b"# caf\xe9\naliases:\n", "UTF-8"),
            (b"- a\n", "plain list"),
        ] {
            let error = edited(add, before).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        assert_eq!(edited(remove, b"aliases:\n  rtp:\n  - betterrtp\n").unwrap(), None);
    }
}
