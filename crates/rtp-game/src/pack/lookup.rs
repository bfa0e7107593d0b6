//! An area's spots as a tree of functions, searched by the counter of those used.

use crate::list::Numbered;
use crate::trigger::Trigger;

/// Spots to a line. Those before the wanted one cost three commands each.
const PAGE: usize = 8;
/// Lines to a function, all of which run.
const FAN_OUT: usize = 16;

/// A command, and the number of the last spot that it leads to.
type Branch = (u32, String);

/// The name and text of each function. `spots/all` is the root.
pub(super) fn functions(name: &Trigger, spots: &[Numbered]) -> Vec<(String, String)> {
    let mut after = spots.len();
    let page = |spots: &[Numbered]| {
        after -= spots.len();
        let entry = |&Numbered(n, x, y, z): &Numbered| format!("{{n:{n},x:{x},y:{y},z:{z}}}");
        let entries = spots.iter().map(entry).collect::<Vec<_>>().join(",");
        let value = format!("{{after:{after},spots:[{entries}]}}");
        (
            spots[spots.len() - 1].0,
            format!("data modify storage {name}:work page set value {value}"),
        )
    };
    let mut branches: Vec<Branch> = spots.chunks(PAGE).map(page).collect();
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
