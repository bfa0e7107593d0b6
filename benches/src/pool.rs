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
        let figure = |at: usize| Quantity::nanos(undisturbed(&race.sides[at]));
        array::from_fn(|at| Quantity { race: Some(number), ..figure(at) })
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

/// The third-best of sorted rounds; the second-best of fewer than 20, and the best of fewer than 10.
///
/// Other work on the machine only ever adds time, and not the same share to all code: a busy sibling
/// thread doubles some loops and leaves others almost alone. On a shared machine, fewer than one round
/// in ten may be free of that. The very best may be a quiet moment that only one side met.
fn undisturbed(rounds: &[f64]) -> f64 {
    rounds[(rounds.len() / 10).min(2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_the_third_best_round_of_all_tries() {
        let mut pool = Pool::default();
        let mut try_with = |best: [f64; 2]| {
            let [figure] = pool.figures(|_| [[vec![9.0; 100], best.into()].concat()]);
            pool.rewind(0, &[0]);
            figure.value
        };
        assert_eq!([[1.0, 4.0], [5.0, 2.0], [8.0, 8.0]].map(&mut try_with), [9.0, 4.0, 4.0]);
    }
}
