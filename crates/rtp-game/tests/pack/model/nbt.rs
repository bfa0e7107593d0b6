//! NBT paths, as `/data` reads them.

use std::collections::HashMap;

use fastnbt::Value;

pub(super) enum Step {
    Key(String),
    Index(usize),
    /// `[-1]`.
    Last,
    /// `[]` or `[{k:v}]`.
    Items(Value),
    /// `{k:v}`.
    Filter(Value),
}

pub(super) fn empty() -> Value {
    Value::Compound(HashMap::new())
}

pub(super) fn parse(snbt: &str) -> Value {
    fastsnbt::from_str(snbt).expect(snbt)
}

pub(super) fn path(mut text: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some(first) = text.chars().next() {
        let up_to = |end: char| text[1..].find(end).unwrap() + 2;
        let (piece, rest) = text.split_at(match first {
            '"' => up_to('"'),
            '[' => up_to(']'),
            '{' => up_to('}'),
            _ => text.find(['.', '[', '{']).unwrap_or(text.len()),
        });
        let inner = || &piece[1..piece.len() - 1];
        steps.push(match first {
            '"' => Step::Key(inner().into()),
            '[' if inner().is_empty() => Step::Items(empty()),
            '[' if inner() == "-1" => Step::Last,
            '[' => inner().parse().map_or_else(|_| Step::Items(parse(inner())), Step::Index),
            '{' => Step::Filter(parse(piece)),
            _ => Step::Key(piece.into()),
        });
        text = rest.strip_prefix('.').unwrap_or(rest);
    }
    steps
}

/// Whether `value` has all that `wanted` has, with the same types.
pub(super) fn fits(value: &Value, wanted: &Value) -> bool {
    match (value, wanted) {
        (Value::Compound(has), Value::Compound(wanted)) => {
            wanted.iter().all(|(key, wanted)| has.get(key).is_some_and(|it| fits(it, wanted)))
        }
        (Value::List(has), Value::List(wanted)) => wanted.iter().all(|it| has.contains(it)),
        _ => value == wanted,
    }
}

/// The values at a path. With `fresh`, a missing key gets it, or a compound on the way to it.
pub(super) fn select<'a>(
    value: &'a mut Value,
    steps: &[Step],
    fresh: Option<&Value>,
) -> Vec<&'a mut Value> {
    let Some((step, rest)) = steps.split_first() else { return vec![value] };
    let found: Vec<&mut Value> = match (step, value) {
        (Step::Key(key), Value::Compound(fields)) => {
            if let Some(fresh) = fresh {
                let made = || if rest.is_empty() { fresh.clone() } else { empty() };
                fields.entry(key.clone()).or_insert_with(made);
            }
            fields.get_mut(key).into_iter().collect()
        }
        (Step::Index(index), Value::List(items)) => items.get_mut(*index).into_iter().collect(),
        (Step::Last, Value::List(items)) => items.last_mut().into_iter().collect(),
        (Step::Items(wanted), Value::List(items)) => {
            items.iter_mut().filter(|item| fits(item, wanted)).collect()
        }
        (Step::Filter(wanted), value) if fits(value, wanted) => vec![value],
        _ => Vec::new(),
    };
    found.into_iter().flat_map(|value| select(value, rest, fresh)).collect()
}

/// Removes the values at a path, and says whether there was one.
pub(super) fn remove(root: &mut Value, steps: &[Step]) -> bool {
    let (last, parents) = steps.split_last().unwrap();
    let Some(parent) = select(root, parents, None).pop() else { return false };
    match (last, parent) {
        (Step::Key(key), Value::Compound(fields)) => fields.remove(key).is_some(),
        (Step::Index(index), Value::List(items)) if *index < items.len() => {
            items.remove(*index);
            true
        }
        (Step::Items(wanted), Value::List(items)) => {
            items.extract_if(.., |item| fits(item, wanted)).count() > 0
        }
        _ => false,
    }
}

/// As `/data get` shows it.
pub(super) fn show(value: &Value) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::Byte(number) => format!("{number}b"),
        Value::List(items) => {
            let shown = items.iter().take(128).map(show).collect::<Vec<_>>().join(", ");
            format!("[{shown}{}]", if items.len() > 128 { ", <...>" } else { "" })
        }
        Value::Compound(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key}: {}", show(value)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        other => format!("{other:?}"),
    }
}
