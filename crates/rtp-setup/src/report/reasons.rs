//! The chunks that gave no spot, by reason.

use std::cmp::Reverse;

use rtp_survey::Tally;

/// Why some chunks gave no spot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// In `snake_case`, for programs.
    pub name: &'static str,
    /// For people.
    pub words: String,
    /// How many chunks.
    pub chunks: u64,
}

impl Reason {
    pub(super) fn new(name: &'static str, words: impl ToString, chunks: u64) -> Self {
        Self { name, words: words.to_string(), chunks }
    }
}

/// Why chunks have no safe spot, and any `more` reasons, commonest first.
pub(super) fn reasons(tally: &Tally, more: impl IntoIterator<Item = Reason>) -> Vec<Reason> {
    let causes = tally.causes().into_iter().map(|(cause, n)| Reason::new(cause.name(), cause, n));
    let others = [
        Reason::new("unfinished", "not fully generated", tally.unfinished),
        Reason::new("unreadable", "unreadable", tally.unreadable),
    ];
    let mut reasons: Vec<_> = causes.chain(others).chain(more).filter(|it| it.chunks > 0).collect();
    reasons.sort_by_key(|reason| Reverse(reason.chunks));
    reasons
}
