//! How many candidates a picker keeps in its backlog.

/// A backlog that starts small, so that a few spots read a few chunks, and grows while draws give no spot, so
/// that a long search reads many chunks of a file at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookAhead {
    least: usize,
    drawn: usize,
    filling: bool,
}

impl LookAhead {
    pub(crate) const MOST: usize = 1 << 16;

    pub(crate) fn new(least: usize) -> Self {
        Self { least, drawn: 0, filling: true }
    }

    pub(crate) fn drew(&mut self) {
        self.drawn += 1;
    }

    /// Whether to draw more: from when the backlog is half empty until it is full.
    pub(crate) fn wants_more(&mut self, queued: usize, given: u64) -> bool {
        let size = self.least.max(self.drawn.saturating_sub(given as usize) / 4);
        self.filling = queued < if self.filling { size } else { size.div_ceil(2) };
        self.filling
    }
}
