//! An area's spots as a tree of functions, searched by the counter of those used.

use super::files::Function;
use crate::list::{Numbered, NumberedPlace, SpotList};
use crate::trigger::Trigger;

/// Spots to a line. Those before the wanted one cost three commands each.
const PAGE: usize = 8;
/// Lines to a function, all of which run.
const FAN_OUT: usize = 16;

/// A command, and the number of the last spot that it leads to.
type Branch = (u32, String);

/// `spots/all` is the root. A place is an entry with no `y`, and counts in chunks.
pub(super) fn functions(name: &Trigger, list: &SpotList) -> Vec<Function> {
    let spot = |&Numbered(n, x, y, z): &Numbered| (n, format!("{{n:{n},x:{x},y:{y},z:{z}}}"));
    let place = |&NumberedPlace(n, x, z): &NumberedPlace| (n, format!("{{n:{n},x:{x},z:{z}}}"));
    let mut entries: Vec<_> =
        list.spots.iter().map(spot).chain(list.places.iter().map(place)).collect();
    entries.sort_by_key(|&(number, _)| number);

    let mut after = entries.len();
    let page = |page: &[(u32, String)]| {
        after -= page.len();
        let entries = page.iter().map(|(_, entry)| entry.as_str()).collect::<Vec<_>>().join(",");
        let value = format!("{{after:{after},spots:[{entries}]}}");
        (page[page.len() - 1].0, format!("data modify storage {name}:work page set value {value}"))
    };
    let mut branches: Vec<Branch> = entries.chunks(PAGE).map(page).collect();
    let mut functions = Vec::new();
    while branches.len() > FAN_OUT {
        let gather = |group: &[Branch]| {
            let path = format!("spots/part_{}", functions.len());
            let call = format!("function {name}:{path}");
            functions.push((path, choice(name, group)));
            (group[group.len() - 1].0, call)
        };
        branches = branches.chunks(FAN_OUT).map(gather).collect();
    }
    functions.push(("spots/all".to_owned(), choice(name, &branches)));
    functions
}

/// Runs the first branch with an unused spot. The ranges leave no gap where spots were struck out.
fn choice(name: &Trigger, branches: &[Branch]) -> String {
    let mut from = String::new();
    let line = |(last, command): &Branch| {
        let from = std::mem::replace(&mut from, last.to_string());
        format!("execute if score #used {name}.var matches {from}..{} run {command}\n", last - 1)
    };
    branches.iter().map(line).collect()
}
