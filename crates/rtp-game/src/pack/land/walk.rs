//! The walk from a spot in new land, as functions that call each other.
//!
//! It is a depth-first search that faces one way. It steps ahead where it can, and else to a side,
//! but never back. Like the rule's walk it climbs one block and drops up to three; unlike it, it
//! keeps to natural ground and does not swim. So it finds only ways that the rule would too.

use crate::pack::files::{Function, function};
use crate::trigger::Trigger;

/// The steps that one walk may try, at up to 15 commands each.
pub(super) const STEPS: u32 = 130;
const DEEPEST_DROP: i32 = 3;

/// Its name, its offset to the left and ahead, and the steps that may follow it.
type Step = (&'static str, (i32, i32), &'static [usize]);

const MOVES: [Step; 3] =
    [("ahead", (0, 1), &[0, 1, 2]), ("left", (1, 0), &[0, 1]), ("right", (-1, 0), &[0, 2])];

/// `walk/ahead/stand` starts it, with `#far` at 0 and `#steps` set. It calls `walk/out` on success.
pub(super) fn functions(name: &Trigger, way_out: u16) -> impl Iterator<Item = Function> {
    MOVES
        .iter()
        .flat_map(move |step| [enter(name, step), arrive(name, step), stand(name, step, way_out)])
}

/// In the next column, at the height of the last.
fn enter(name: &Trigger, &(step, (left, ahead), _): &Step) -> Function {
    let free = |y: i32| format!("if block ~ ~{y} ~ #{name}:free");
    let onto = |y: i32| {
        format!(
            "if block ~ ~{} ~ #{name}:natural positioned ~ ~{y} ~ run function {name}:walk/{step}/arrive",
            y - 1
        )
    };
    let room_to_jump = format!("if block ^{} ^2 ^{} #{name}:free", -left, -ahead);
    let mut lines = vec![
        format!("scoreboard players remove #steps {name}.var 1"),
        format!("execute {} {} {room_to_jump} {}", free(1), free(2), onto(1)),
    ];
    let mut passed = free(1);
    for y in (-DEEPEST_DROP..=0).rev() {
        passed = format!("{passed} {}", free(y));
        lines.push(format!("execute {passed} {}", onto(y)));
    }
    function(&format!("walk/{step}/enter"), lines)
}

/// Snow of more than one layer is in the way.
fn arrive(name: &Trigger, &(step, ..): &Step) -> Function {
    let stand = |test| format!("execute {test} run function {name}:walk/{step}/stand");
    let tests = ["unless block ~ ~ ~ minecraft:snow", "if block ~ ~ ~ minecraft:snow[layers=1]"];
    function(&format!("walk/{step}/arrive"), tests.map(stand))
}

fn stand(name: &Trigger, &(step, _, next): &Step, way_out: u16) -> Function {
    let far = |verb| format!("scoreboard players {verb} #far {name}.var 1");
    let mut lines = vec![format!(
        "execute if score #far {name}.var matches {way_out}.. run function {name}:walk/out"
    )];
    for &(next, (left, ahead), _) in next.iter().map(|&index| &MOVES[index]) {
        let go = format!(
            "execute if score #steps {name}.var matches 1.. positioned ^{left} ^ ^{ahead} \
             run function {name}:walk/{next}/enter"
        );
        if ahead > 0 {
            lines.extend([far("add"), go, far("remove")]);
        } else {
            lines.push(go);
        }
    }
    function(&format!("walk/{step}/stand"), lines)
}
