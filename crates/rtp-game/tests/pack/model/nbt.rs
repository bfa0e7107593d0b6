//! Command storage, held as JSON: the little of SNBT and NBT paths that the pack uses.

use serde_json::Value;

/// SNBT is JSON once its keys are quoted.
pub(super) fn parse(snbt: &str) -> Value {
    let mut json = String::new();
    for (index, piece) in snbt.split('"').enumerate() {
        if index % 2 == 1 {
            json += &format!("\"{piece}\"");
            continue;
        }
        for token in piece.split_inclusive(['{', ',', ':']) {
            json += &token.strip_suffix(':').map_or(token.to_owned(), |key| format!("\"{key}\":"));
        }
    }
    serde_json::from_str(&json).expect(snbt)
}

/// The values at `a.b`, `a[3]`, `a[]`, `a[{k:v}]` or `a{k:v}`.
pub(super) fn select(root: &Value, path: &str) -> Vec<Value> {
    let (keys, rest) = path.split_at(path.find(['[', '{']).unwrap_or(path.len()));
    let Some(found) = keys.split('.').try_fold(root, |value, key| value.get(key)) else {
        return Vec::new();
    };
    let (candidates, filter) = match rest.strip_prefix('[') {
        Some(inner) => (found.as_array().expect(path).clone(), inner.trim_end_matches(']')),
        None => (vec![found.clone()], rest),
    };
    if let Ok(index) = filter.parse::<usize>() {
        return candidates.into_iter().skip(index).take(1).collect();
    }
    let filter = parse(if filter.is_empty() { "{}" } else { filter });
    let fits = |value: &Value| filter.as_object().unwrap().iter().all(|(k, v)| value[k] == *v);
    candidates.into_iter().filter(fits).collect()
}

/// The place at `a.b`, created if need be.
pub(super) fn slot<'a>(root: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(root, |value, key| &mut value[key])
}

pub(super) fn remove(root: &mut Value, path: &str) {
    match path.strip_suffix("[0]") {
        Some(list) => drop(slot(root, list).as_array_mut().unwrap().remove(0)),
        None => drop(root.as_object_mut().unwrap().remove(path)),
    }
}
