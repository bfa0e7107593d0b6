//! Telling the admin when an area runs low.

use tess_rtp_engine::AreaStats;

/// An area with fewer spots left than this runs low.
const LOW: u64 = 100;

/// The worst that the admin has been told of an area since it last had plenty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Supply {
    #[default]
    Enough,
    Low,
    Out,
}

impl Supply {
    /// Returns what to say of the area, if it has become worse.
    pub(super) fn update(&mut self, left: u64, is_exhausted: bool, served: u64) -> Option<String> {
        let now = match left {
            _ if is_exhausted => Self::Out,
            ..LOW => Self::Low,
            _ => Self::Enough,
        };
        if left >= 2 * LOW && !is_exhausted {
            *self = Self::Enough;
        }
        if now <= *self {
            return None;
        }
        *self = now;
        let advice = "widen it, pass --generate, or set reuse_after";
        Some(match now {
            Self::Out if served == 0 => format!(
                "has no spot left: its safe land is given out, or waits in a datapack; {advice}"
            ),
            Self::Out => format!("has no spot left; {advice}"),
            _ => format!("runs low: about {left} spots are left; {advice}"),
        })
    }
}

/// The ready spots, and of the other chunks the share that has given a spot so far. It errs on the high side,
/// since the files that have not been opened count as full.
pub(super) fn spots_left(AreaStats { undrawn, backlog, hot, tally, .. }: &AreaStats) -> u64 {
    let safe = tally.safe + *hot as u64 + 1;
    let judged = safe + tally.refused() + tally.unfinished + tally.outside + tally.rejected;
    let unjudged = undrawn + backlog.unverified as u64;
    *hot as u64 + (unjudged as f64 * safe as f64 / judged as f64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shortage_is_told_once_until_there_is_plenty_again() {
        let mut supply = Supply::default();
        let told =
            [500, 99, 98, 150, 50, 0, 20, 0, 200, 0].map(|left| supply.update(left, left == 0, 1));
        let told = told.iter().enumerate().filter(|(_, told)| told.is_some());
        assert!(told.map(|(at, _)| at).eq([1, 5, 9]));
        assert!(Supply::default().update(0, true, 0).unwrap().contains("datapack"));
    }
}
