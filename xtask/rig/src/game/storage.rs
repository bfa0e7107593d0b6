//! The commands on the storage of the pack for `/trigger rtp`.

use std::collections::VecDeque;

use super::flavour::Flavour;

const STOCK: &str = r#"stock."minecraft:overworld""#;

/// An entry in the pack's list of its teleports.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Sent {
    pub number: i32,
    pub pos: [i32; 3],
    pub uuid: [i32; 4],
    pub tick: i32,
}

pub(super) fn answer(
    flavour: Flavour,
    stock: Option<&mut VecDeque<[i32; 3]>>,
    forgets: bool,
    sent: &mut VecDeque<Sent>,
    words: &[&str],
) -> Option<String> {
    let (verb, storage, path) = match words {
        ["execute", "if", "data", "storage", storage, path] => ("if", *storage, *path),
        ["data", verb, "storage", storage, path, ..] => (*verb, *storage, *path),
        _ => return None,
    };
    // The values that the path leads to, and whether anything has changed.
    let (mut found, mut changed) = (Vec::new(), false);
    let stock = stock.filter(|_| storage == "rtp:state");
    match (stock, path.strip_prefix(STOCK), path.strip_prefix("sent")) {
        (None, ..) => {}
        (Some(stock), Some(""), _) if verb == "modify" => {
            stock.extend((!forgets).then_some(spot(words.last()?)?));
            changed = true;
        }
        (Some(stock), Some(""), _) => {
            found.push(format!("[{}]", stock.iter().map(show).collect::<Vec<_>>().join(", ")));
        }
        (Some(stock), Some(filter), _) => {
            let is_meant = |at: usize, it: &[i32; 3]| {
                filter == "[]" || filter == format!("[{at}]") || spot(filter) == Some(*it)
            };
            let meant = stock.iter().enumerate().filter(|(at, it)| is_meant(*at, it));
            found.extend(meant.map(|(_, it)| show(it)));
            changed = !found.is_empty();
            stock.retain(|it| verb != "remove" || spot(filter) != Some(*it));
        }
        (_, _, Some(rest)) => {
            let (filter, field) = rest.split_once('.').unwrap_or((rest, ""));
            let is_meant =
                |it: &Sent| filter == "[0]" || filter == format!("[{{n:{}}}]", it.number);
            if let Some(at) = sent.iter().position(is_meant) {
                changed = verb == "remove" && sent.remove(at).is_some();
                found.extend(sent.get(at).and_then(|it| it.field(field)));
            }
        }
        _ => found.extend((path == r#"pack{dimension:"minecraft:overworld"}"#).then(String::new)),
    }
    Some(match (verb, &found[..]) {
        ("if", []) => "Test failed".into(),
        ("if", _) => format!("Test passed, count: {}", found.len()),
        ("get", []) => format!("Found no elements matching {path}"),
        ("get", [value]) => {
            let value = if flavour == Flavour::Paper { cut(value) } else { value.clone() };
            format!("Storage {storage} has the following contents: {value}")
        }
        ("get", _) => "This argument accepts a single NBT value".into(),
        _ if changed => format!("Modified storage {storage}"),
        _ => "Nothing changed. The specified properties already have these values".into(),
    })
}

impl Sent {
    fn field(&self, name: &str) -> Option<String> {
        Some(match name {
            "n" => self.number.to_string(),
            "tick" => self.tick.to_string(),
            "id" => format!("[I; {}]", self.uuid.map(|int| int.to_string()).join(", ")),
            axis => self.pos["xyz".find(axis)?].to_string(),
        })
    }
}

fn spot(text: &str) -> Option<[i32; 3]> {
    let numbers = text.split([':', ',', '}']).filter_map(|word| word.parse().ok());
    numbers.collect::<Vec<_>>().try_into().ok()
}

fn show([x, y, z]: &[i32; 3]) -> String {
    format!("{{x: {x}, y: {y}, z: {z}}}")
}

/// A list of one spot is 23 pieces of text and one of two is 43, of which Paper sends 33.
fn cut(value: &str) -> String {
    let second = value.match_indices(" y: ").nth(1);
    let shown = second.map_or(value.to_owned(), |(at, _)| format!("{}...", &value[..at]));
    shown.replace('x', "§bx§r")
}
