//! Which area a trigger leads to.

use std::collections::BTreeMap;

use super::area::PackArea;
use super::files::{Files, function, tag};
use super::template::{TRIGGER, Values};
use crate::trigger::Trigger;

/// `/trigger NAME set 2` leads to that trigger's own area from every dimension.
pub(super) const EXACT: i32 = 2;

/// Adds each trigger's `player/trigger`. If no area has the main trigger, it gets its own hooks.
pub(super) fn add(files: &mut Files, areas: &[PackArea], main: &Trigger, by_dimension: bool) {
    let candidates = if by_dimension { areas } else { &[] };
    for area in areas {
        let others = if area.trigger == *main { candidates } else { &[] };
        files.functions(
            &area.trigger,
            [function("player/trigger", route(&area.trigger, area, others))],
        );
    }
    if areas.iter().all(|area| area.trigger != *main) {
        let mut values = Values::new(main);
        values.set("first", &areas[0].trigger);
        let hooks =
            values.fill(&[(include_str!("functions/alias.mcfunction"), true), (TRIGGER, true)]);
        files.functions(
            main,
            hooks
                .into_iter()
                .chain([function("alias/trigger", route(main, &areas[0], candidates))]),
        );
        let path = format!("data/{main}/tags/{}/other_pack.json", files.release.folder("function"));
        files.json(path, &tag([format!("{main}:left")]));
    }
}

/// Leads to `own`, or in another dimension to the first area of it, if possible one that is open to all.
fn route(name: &Trigger, own: &PackArea, areas: &[PackArea]) -> Vec<String> {
    let mut others: Vec<_> = areas.iter().filter(|area| area.dimension != own.dimension).collect();
    others.sort_by_key(|area| area.required_tag.is_some());
    let by_dimension: BTreeMap<_, _> =
        others.into_iter().rev().map(|area| (&area.dimension, &area.trigger)).collect();
    let reset = format!("scoreboard players set @s {name} 0");
    let request = |trigger: &Trigger| format!("function {trigger}:player/request");
    if by_dimension.is_empty() {
        return vec![reset, request(&own.trigger)];
    }

    let mut lines = vec![format!("scoreboard players set #route {name}.var 0")];
    lines.extend((1..).zip(by_dimension.keys()).map(|(number, dimension)| {
        format!(
            "execute unless score @s {name} matches {EXACT} at @s if dimension {dimension} \
             run scoreboard players set #route {name}.var {number}"
        )
    }));
    lines.push(reset);
    let goals = [&own.trigger].into_iter().chain(by_dimension.into_values());
    lines.extend(goals.enumerate().map(|(number, trigger)| {
        format!("execute if score #route {name}.var matches {number} run {}", request(trigger))
    }));
    lines
}
