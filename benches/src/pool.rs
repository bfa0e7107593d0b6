//! The times of each race, kept over the tries of its group.

use std::array;

use crate::Quantity;

/// A race is known by its place in the order of the suite.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    races: Vec<Race>,
    next: usize,
}

#[derive(Debug)]
struct Race {
    /// Each side's nanoseconds in all rounds so far, least first.
    sides: Vec<Vec<f64>>,
    tries: u32,
    is_due: bool,
}

impl Pool {
    /// The number of the race that comes next.
    pub(crate) fn position(&self) -> usize {
        self.next
    }

    /// The figures of the next race. If it is new or due, `run` gets the number of its earlier
    /// tries, and adds rounds.
    ///
    /// A figure is the lowest decile of a side's rounds. Other work on the machine only ever adds
    /// time, and not the same share to all code: a busy sibling thread doubles some loops and
    /// leaves others almost alone.
    pub(crate) fn figures<const N: usize>(
        &mut self,
        run: impl FnOnce(u32) -> [Vec<f64>; N],
    ) -> [Quantity; N] {
        let number = self.next;
        self.next += 1;
        if number == self.races.len() {
            self.races.push(Race { sides: vec![Vec::new(); N], tries: 0, is_due: true });
        }
        let race = &mut self.races[number];
        assert_eq!(race.sides.len(), N, "each try of a group must run the same races");
        if race.is_due {
            for (side, rounds) in race.sides.iter_mut().zip(run(race.tries)) {
                side.extend(rounds);
                side.sort_by(f64::total_cmp);
            }
            (race.tries, race.is_due) = (race.tries + 1, false);
        }
        array::from_fn(|at| {
            let side = &race.sides[at];
            Quantity { race: Some(number), ..Quantity::nanos(side[side.len() / 10]) }
        })
    }

    pub(crate) fn tries(&self, race: usize) -> u32 {
        self.races[race].tries
    }

    /// Goes back to `position`. Of the races from there on, those that are `due` will run again.
    pub(crate) fn rewind(&mut self, position: usize, due: &[usize]) {
        self.next = position;
        due.iter().for_each(|&race| self.races[race].is_due = true);
    }
}
