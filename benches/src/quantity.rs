//! Measured values and how they are printed.

use std::{fmt, time::Duration};

use serde::Serialize;

/// What a [`Quantity`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Unit {
    /// Nanoseconds, printed as ns, µs, ms or s.
    Nanos,
    /// Bytes, printed in powers of 1,000.
    Bytes,
    /// Bytes, printed in units of 2^20.
    Mebibytes,
    /// Bits.
    Bits,
    /// A plain number.
    Count,
    /// A ratio.
    Times,
}

/// A measured value with its unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Quantity {
    /// The value, in `unit`.
    pub value: f64,
    /// What `value` counts.
    pub unit: Unit,
    /// The race that timed it, and that can time it again.
    #[serde(skip)]
    pub(crate) race: Option<usize>,
}

impl Quantity {
    /// `value` of `unit`.
    pub const fn new(value: f64, unit: Unit) -> Self {
        Self { value, unit, race: None }
    }

    /// A time in nanoseconds.
    pub const fn nanos(value: f64) -> Self {
        Self::new(value, Unit::Nanos)
    }

    /// A size; its target is in bytes.
    pub const fn bytes(bytes: u64) -> Self {
        Self::new(bytes as f64, Unit::Bytes)
    }

    /// A size given in bytes; it is printed, and its target is, in MiB.
    pub const fn mebibytes(bytes: u64) -> Self {
        Self::new(bytes as f64 / (1 << 20) as f64, Unit::Mebibytes)
    }

    /// A number of things.
    pub const fn count(count: u64) -> Self {
        Self::new(count as f64, Unit::Count)
    }

    /// How many operations of this time fit in a second.
    #[must_use]
    pub fn per_second(self) -> Self {
        assert_eq!(self.unit, Unit::Nanos, "only a time has a rate");
        Self { value: (1e9 / self.value).floor(), unit: Unit::Count, ..self }
    }
}

impl From<Duration> for Quantity {
    fn from(time: Duration) -> Self {
        Self::nanos(time.as_nanos() as f64)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffixes: &[&str] = match self.unit {
            Unit::Nanos => &[" ns", " µs", " ms", " s"],
            Unit::Bytes => &[" B", " kB", " MB", " GB"],
            Unit::Mebibytes => &[" MiB"],
            Unit::Bits => &[" bits"],
            Unit::Count => &[""],
            Unit::Times => &["×"],
        };
        let (mut value, mut step) = (self.value, 0);
        while value >= 999.5 && step + 1 < suffixes.len() {
            value /= 1000.0;
            step += 1;
        }
        write!(f, "{}{}", digits(value), suffixes[step])
    }
}

/// Three significant digits of a small number; all the digits, in groups, of a large one.
fn digits(value: f64) -> String {
    if value < 99.95 {
        let decimals = 1 + usize::from(value < 9.995) + usize::from(value < 0.1);
        return format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into();
    }
    let mut text = format!("{value:.0}");
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_print_in_the_nearest_unit() {
        for (quantity, text) in [
            (Quantity::nanos(7.254), "7.25 ns"),
            (Quantity::nanos(999.7), "1 µs"),
            (Quantity::nanos(20e9), "20 s"),
            (Quantity::bytes(14_000), "14 kB"),
            (Quantity::mebibytes(128 << 20), "128 MiB"),
            (Quantity::count(0), "0"),
            (Quantity::count(1_234_567), "1,234,567"),
        ] {
            assert_eq!(quantity.to_string(), text);
        }
    }
}
