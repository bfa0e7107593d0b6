//! One line of a report: a figure and its target.

use serde::Serialize;

use crate::{Quantity, Unit};

/// The bound that a row's [result](Row::result) must keep, in the result's unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Target {
    /// The result is this or less.
    AtMost(f64),
    /// The result is this or more.
    AtLeast(f64),
}

/// A measurement of our code, alone or against a baseline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    name: String,
    ours: Quantity,
    baseline: Option<Baseline>,
    target: Option<Target>,
    /// How often it was timed, if it is from a race.
    pub(crate) tries: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Baseline {
    name: String,
    measured: Quantity,
    /// Whether the ratio is baseline over ours, and not ours over baseline.
    speedup: bool,
}

impl Row {
    /// A row whose result is `ours` itself.
    pub fn figure(name: impl Into<String>, ours: Quantity) -> Self {
        Self { name: name.into(), ours, baseline: None, target: None, tries: None }
    }

    /// A row whose result is `theirs / ours`: how many times faster we are.
    pub fn speedup(name: impl Into<String>, ours: Quantity, peer: &str, theirs: Quantity) -> Self {
        Self::figure(name, ours).against(peer, theirs, true)
    }

    /// A row whose result is `ours / theirs`: how many times the baseline we cost.
    pub fn cost(name: impl Into<String>, ours: Quantity, peer: &str, theirs: Quantity) -> Self {
        Self::figure(name, ours).against(peer, theirs, false)
    }

    fn against(self, peer: &str, measured: Quantity, speedup: bool) -> Self {
        assert_eq!(self.ours.unit, measured.unit, "{}: a ratio needs one unit", self.name);
        Self { baseline: Some(Baseline { name: peer.into(), measured, speedup }), ..self }
    }

    /// Sets an upper bound on the result.
    #[must_use]
    pub fn at_most(self, bound: f64) -> Self {
        Self { target: Some(Target::AtMost(bound)), ..self }
    }

    /// Sets a lower bound on the result.
    #[must_use]
    pub fn at_least(self, bound: f64) -> Self {
        Self { target: Some(Target::AtLeast(bound)), ..self }
    }

    /// The ratio, or our figure where there is no baseline.
    pub fn result(&self) -> Quantity {
        let Some(baseline) = &self.baseline else { return self.ours };
        let (ours, theirs) = (self.ours.value, baseline.measured.value);
        Quantity::new(if baseline.speedup { theirs / ours } else { ours / theirs }, Unit::Times)
    }

    /// Whether there is a target that the result fails. A result that is not finite fails any.
    pub fn is_missed(&self) -> bool {
        let result = self.result().value;
        self.target.is_some_and(|target| match target {
            _ if !result.is_finite() => true,
            Target::AtMost(bound) => result > bound,
            Target::AtLeast(bound) => result < bound,
        })
    }

    /// The races that its figures are from.
    pub(crate) fn races(&self) -> impl Iterator<Item = usize> {
        let theirs = self.baseline.as_ref().and_then(|baseline| baseline.measured.race);
        self.ours.race.into_iter().chain(theirs)
    }

    /// What was missed and by how much, if anything was.
    pub(crate) fn miss(&self) -> Option<String> {
        let peer = self.baseline.as_ref().map(|baseline| format!(" against {}", baseline.name));
        let (name, peer, result) = (&self.name, peer.unwrap_or_default(), self.result());
        self.is_missed().then(|| format!("{name}{peer}: {result}, not {}", self.target_text()))
    }

    fn target_text(&self) -> String {
        let unit = self.result().unit;
        self.target.map_or_else(String::new, |target| match target {
            Target::AtMost(bound) => format!("≤ {}", Quantity::new(bound, unit)),
            Target::AtLeast(bound) => format!("≥ {}", Quantity::new(bound, unit)),
        })
    }

    pub(crate) const HEADER: [&str; 7] =
        ["Benchmark", "Ours", "Baseline", "Ratio", "Target", "Met", "Tries"];

    pub(crate) fn cells(&self) -> Vec<String> {
        let result = self.result();
        let (baseline, ratio) = self.baseline.as_ref().map_or_else(Default::default, |baseline| {
            let sense = if baseline.speedup { "as fast" } else { "the cost" };
            (format!("{} ({})", baseline.measured, baseline.name), format!("{result} {sense}"))
        });
        let met = self.target.map_or("", |_| if self.is_missed() { "**no**" } else { "yes" });
        vec![
            self.name.clone(),
            self.ours.to_string(),
            baseline,
            ratio,
            self.target_text(),
            met.into(),
            self.target.and(self.tries).map_or_else(String::new, |tries| tries.to_string()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_missed_only_beyond_its_bound() {
        let (fast, slow) = (Quantity::nanos(2.0), Quantity::nanos(8.0));
        assert!(!Row::speedup("", fast, "", slow).at_least(4.0).is_missed());
        assert!(Row::speedup("", fast, "", slow).at_least(4.1).is_missed());
        assert!(!Row::cost("", fast, "", slow).at_most(0.25).is_missed());
        assert!(Row::cost("", slow, "", fast).at_most(3.9).is_missed());
        assert!(!Row::figure("", slow).is_missed());
    }

    #[test]
    fn a_miss_names_the_row_the_result_and_the_target() {
        let row = Row::cost("Read", Quantity::nanos(3.0), "Vec", Quantity::nanos(2.0));
        assert_eq!(row.clone().at_most(1.2).miss().unwrap(), "Read against Vec: 1.5×, not ≤ 1.2×");
        assert_eq!(row.at_most(1.5).miss(), None);
    }

    #[test]
    fn a_time_of_zero_meets_no_target() {
        let row = Row::speedup("", Quantity::nanos(0.0), "", Quantity::nanos(1.0));
        assert!(row.at_least(1.0).is_missed());
    }
}
