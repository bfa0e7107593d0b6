//! The columns of an exclusion file, and the headings that name them.

pub(super) const RECTANGLE: &[&str] = &["x1", "z1", "x2", "z2"];
pub(super) const CIRCLE: &[&str] = &["x", "z", "radius"];

/// Where each column of a rectangle is, or else of a circle, if each is there once.
pub(super) fn places_of(headings: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    let find = |count: usize, named: fn(&str) -> Option<usize>| {
        let mut places = vec![None; count];
        for (place, heading) in headings.iter().enumerate() {
            let column = named(&bare(heading.as_ref()));
            if column.is_some_and(|column| places[column].replace(place).is_some()) {
                return None;
            }
        }
        places.into_iter().collect()
    };
    find(RECTANGLE.len(), corner_named).or_else(|| find(CIRCLE.len(), circle_part_named))
}

pub(super) fn is_dimension(heading: &str) -> bool {
    matches!(&*bare(heading), "dimension" | "dim")
}

/// The words of a comment, with `min x` and its like as one.
pub(super) fn words<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    let words = cells.flat_map(|cell| cell.split(|c: char| !c.is_alphanumeric()));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut joined = Vec::new();
    while let Some(word) = words.next() {
        let next = words.next_if(|next| corner_named(&bare(&format!("{word}{next}"))).is_some());
        joined.push(format!("{word}{}", next.unwrap_or_default()));
    }
    joined
}

/// `z2` of `Z 2 (blocks)`.
fn bare(heading: &str) -> String {
    heading.to_lowercase().replace("blocks", "").chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The axis of a heading such as `x1` or `minz`, and the rest of it.
fn split_axis(word: &str) -> Option<(usize, &str)> {
    let rest = |axis| word.strip_prefix(axis).or_else(|| word.strip_suffix(axis));
    rest('x').map(|rest| (0, rest)).or_else(|| Some((1, rest('z')?)))
}

fn corner_named(word: &str) -> Option<usize> {
    match split_axis(word)? {
        (axis, "1" | "min" | "from" | "start") => Some(axis),
        (axis, "2" | "max" | "to" | "end") => Some(2 + axis),
        _ => None,
    }
}

fn circle_part_named(word: &str) -> Option<usize> {
    match split_axis(word) {
        Some((axis, "" | "center" | "centre")) => Some(axis),
        _ => matches!(word, "radius" | "r").then_some(2),
    }
}
