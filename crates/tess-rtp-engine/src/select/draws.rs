//! An area's sampler, of either kind.

use std::ops::Range;

use rand_core::Rng;
use rtp_curve::{ChunkPos, Key};
use rtp_runtable::RunTable;
use rtp_sampler::{Cursor, Draw, EvenBuilder, EvenSampler, Sampler, Usage};
use rtp_state::keys::CURVE;

use crate::area::plan::Plan;

/// Keys that one draw may pass over: some tens of microseconds.
const STEPS: u64 = 128;
/// The same for the even order, whose steps search their surroundings.
const EVEN_STEPS: u64 = 48;
const FITS: &str = "the tables are as long as the curve";

#[derive(Debug)]
pub(crate) enum Draws {
    Keyed(Box<Sampler>),
    Even(Box<EvenSampler>),
}

/// What a sampler starts from.
#[derive(Debug)]
pub(crate) struct Start {
    /// Covers what cannot be drawn. For the even order it need not cover `taken`.
    pub(crate) table: RunTable,
    /// Only for the even order: the chunks to keep away from, and the share that the weights let through.
    pub(crate) taken: RunTable,
    pub(crate) share: Option<f64>,
}

impl Start {
    fn even(self) -> EvenBuilder {
        let builder = EvenSampler::builder(CURVE, self.table).taken(self.taken);
        self.share.into_iter().fold(builder, EvenBuilder::thinned_to)
    }
}

impl Draws {
    pub(crate) fn new<R: Rng + ?Sized>(plan: &Plan, start: Start, rng: &mut R) -> Self {
        let Some(shuffle) = plan.order.shuffle() else {
            return Self::Even(start.even().build(rng).expect(FITS).into());
        };
        let builder = Sampler::builder(CURVE, start.table).table_is_marks();
        Self::Keyed(builder.order(shuffle).stride(plan.stride).build(rng).expect(FITS).into())
    }

    pub(crate) fn restart(&mut self, start: Start) {
        match self {
            Self::Keyed(sampler) => sampler.replace_table(start.table).expect(FITS),
            Self::Even(sampler) => sampler.restart(start.even()).expect(FITS),
        }
    }

    /// Lets the chunks that were uncovered take their full part.
    pub(crate) fn take_in_latecomers(&mut self) {
        match self {
            Self::Keyed(sampler) => sampler.next_epoch(),
            Self::Even(sampler) => sampler.widen_gap(),
        }
    }

    pub(crate) fn is_epoch_over(&self) -> bool {
        matches!(self, Self::Keyed(sampler) if sampler.steps_left() == 0)
    }

    /// Takes a bounded step, which may find nothing, and covers what it finds.
    pub(crate) fn step(
        &mut self,
        cursor: Cursor,
        usage: impl FnMut(Key) -> Usage,
    ) -> Option<ChunkPos> {
        let draw = match self {
            Self::Keyed(sampler) => sampler.try_draw(cursor, STEPS),
            Self::Even(sampler) => sampler.try_draw(EVEN_STEPS, usage),
        };
        let Draw::Found(candidate) = draw else { return None };
        if let Self::Keyed(sampler) = self {
            sampler.mark(candidate.key);
        }
        Some(candidate.chunk)
    }

    /// Returns how many of the keys could be drawn until now.
    pub(crate) fn cover(&mut self, keys: Range<u64>) -> u64 {
        match self {
            Self::Keyed(sampler) if keys.end == keys.start + 1 => {
                sampler.mark(Key::new(keys.start)).into()
            }
            Self::Keyed(sampler) => sampler.mark_range(keys),
            Self::Even(sampler) => sampler.mark_range(keys),
        }
    }

    /// Covers a chunk that was given out.
    pub(crate) fn cover_given(&mut self, key: u64) {
        match self {
            Self::Keyed(sampler) => _ = sampler.mark(Key::new(key)),
            Self::Even(sampler) => sampler.take(Key::new(key)),
        }
    }

    /// Returns how many of the keys could not be drawn until now.
    pub(crate) fn uncover(&mut self, keys: Range<u64>) -> u64 {
        match self {
            Self::Keyed(sampler) => sampler.unmark_range(keys),
            Self::Even(sampler) => sampler.unmark_range(keys),
        }
    }

    pub(crate) fn undrawn(&self) -> u64 {
        match self {
            Self::Keyed(sampler) => sampler.table().good_count(),
            Self::Even(sampler) => sampler.table().good_count(),
        }
    }

    pub(crate) fn heap_size(&self) -> usize {
        match self {
            Self::Keyed(sampler) => sampler.heap_size(),
            Self::Even(sampler) => sampler.heap_size(),
        }
    }
}
