//! The chunks that gave no spot, by reason.

use std::cmp::Reverse;

use tess_rtp::engine::Tally;

pub(crate) struct Reason {
    /// In `snake_case`, for JSON.
    pub(crate) name: &'static str,
    pub(crate) words: String,
    pub(crate) chunks: u64,
}

impl Reason {
    pub(crate) fn new(name: &'static str, words: impl ToString, chunks: u64) -> Self {
        Self { name, words: words.to_string(), chunks }
    }
}

/// Why chunks have no safe spot, and any `more` reasons, commonest first.
pub(crate) fn reasons(tally: &Tally, more: impl IntoIterator<Item = Reason>) -> Vec<Reason> {
    let causes = tally.causes().into_iter().map(|(cause, n)| Reason::new(cause.name(), cause, n));
    let others = [
        Reason::new("unfinished", "not fully generated", tally.unfinished),
        Reason::new("unreadable", "unreadable", tally.unreadable),
    ];
    let mut reasons: Vec<_> = causes.chain(others).chain(more).filter(|it| it.chunks > 0).collect();
    reasons.sort_by_key(|reason| Reverse(reason.chunks));
    reasons
}
