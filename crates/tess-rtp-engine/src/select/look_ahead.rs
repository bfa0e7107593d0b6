//! How many candidates an area of a ledger keeps in its backlog.

/// A backlog that starts small, so that a few spots read a few chunks. It grows with the spots that are taken,
/// and while draws give none, so that a long search reads many chunks of a file at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookAhead {
    least: usize,
    most: usize,
    expected: usize,
    drawn: usize,
    filling: bool,
    keeps_ready: bool,
}

impl LookAhead {
    pub(crate) const MOST: usize = 1 << 16;
    /// Enough to keep the workers busy during a commit. A candidate that waits was drawn from the land of its
    /// time and must be kept up with it, so a run with no end has no more.
    pub(crate) const STEADY: usize = 512;
    pub(crate) const FEW: usize = 8;

    pub(crate) fn new(least: usize, most: usize) -> Self {
        Self { least, most, expected: 0, drawn: 0, filling: true, keeps_ready: false }
    }

    /// For when so many spots are about to be taken.
    pub(crate) fn expect(&mut self, spots: usize) {
        self.least = self.least.max(spots.min(Self::FEW)).max(spots / 4);
        self.expected = self.expected.max(spots);
    }

    pub(crate) fn expected(&self) -> usize {
        self.expected
    }

    pub(crate) fn keep_ready(&mut self, spots: usize) {
        self.least = spots.max(1);
        self.keeps_ready = true;
    }

    /// Whether the even order takes a spot that is ready for given, and so draws on past it.
    pub(crate) fn keeps_ready(&self) -> bool {
        self.keeps_ready
    }

    pub(crate) fn drew(&mut self) {
        self.drawn += 1;
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.drawn > 0
    }

    /// Whether to draw more: from when the backlog is half empty until it is full.
    pub(crate) fn wants_more(&mut self, queued: usize, given: u64) -> bool {
        let given = given as usize;
        let in_vain = self.drawn.saturating_sub(given) / 4;
        let size = self.least.max(in_vain).max(Self::STEADY.min(given / 4)).min(self.most);
        self.filling = queued < if self.filling { size } else { size.div_ceil(2) };
        self.filling
    }
}
