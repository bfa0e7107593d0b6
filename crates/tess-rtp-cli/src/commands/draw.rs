//! Drawing spots, for `pick` and `datapack`.

use std::num::NonZeroU64;

use anyhow::{Result, anyhow};
use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use tess_rtp::engine::{Picker, Spot};

use crate::args::Draw;
use crate::exit::Ending;
use crate::job::Job;
use crate::modded;
use crate::output::counts::{Reason, reasons};
use crate::output::terminal::{self, counted, grouped};
use crate::output::warnings::Warnings;
use crate::state::{IfAbsent, State};

pub(super) struct Drawing {
    picker: Picker,
    warnings: Warnings,
    /// `None` asks for all.
    wanted: Option<NonZeroU64>,
    drawn: u64,
}

impl Drawing {
    pub(super) fn start(job: &Job, options: &Draw, wanted: Option<NonZeroU64>) -> Result<Self> {
        Self::with_state(job, options, wanted, job.open_state(IfAbsent::Create)?)
    }

    pub(super) fn with_state(
        job: &Job,
        options: &Draw,
        wanted: Option<NonZeroU64>,
        state: State,
    ) -> Result<Self> {
        modded::warn_of_numbered_biomes(job);
        let spread = &options.spread;
        let area = job.area().order(spread.order.unwrap_or_default());
        let mut rng = generator(spread.seed)?;
        let expected = wanted.and_then(|wanted| usize::try_from(wanted.get()).ok());
        let State { record, verdicts } = state;
        let picker = Picker::builder(job.site.clone(), area)
            .expect(expected.unwrap_or(usize::MAX))
            .min_distance(spread.min_distance.unwrap_or(0))
            .verdicts(verdicts);
        let picker = record.into_iter().fold(picker, |picker, record| picker.record(record));
        let picker = picker.start(&mut rng)?;
        Ok(Self { picker, warnings: job.warnings(), wanted, drawn: 0 })
    }

    /// Up to `most` further spots, which are in the record when this returns.
    pub(super) fn take(&mut self, most: u64) -> Result<Vec<Spot>> {
        let left = self.wanted.map_or(u64::MAX, |wanted| wanted.get() - self.drawn);
        let count = usize::try_from(left.min(most)).unwrap_or(usize::MAX);
        let spots = self.picker.next_committed(count)?;
        self.drawn += spots.len() as u64;
        self.warnings.extend(self.picker.take_warnings());
        Ok(spots)
    }

    /// Prints the warnings and, if there were too few spots, what became of the other chunks.
    pub(super) fn finish(mut self) -> Ending {
        let tally = self.picker.tally();
        self.warnings.expect_in_all(tally.unreadable);
        self.warnings.print();
        if self.drawn >= self.wanted.map_or(1, NonZeroU64::get) {
            return Ending::Done;
        }
        let found = match self.wanted.filter(|_| self.drawn > 0) {
            Some(wanted) => {
                format!("found only {} of {}", grouped(self.drawn), counted(wanted.get(), "spot"))
            }
            None => "found no spot".to_owned(),
        };
        let passed_over = [
            Reason::new("excluded", "excluded, or outside the area", tally.outside),
            Reason::new("given", "given out before; `rtp reset` frees them", tally.given),
            Reason::new("known_bad", "found unsafe before; `rtp scan` says why", tally.known_bad),
            Reason::new("too_near", "nearer to another spot than --min-distance", tally.rejected),
        ];
        let reasons = reasons(&tally, passed_over);
        if reasons.is_empty() {
            let other = if self.drawn > 0 { "other " } else { "" };
            terminal::warning(format_args!(
                "{found}: the area has no {other}generated chunk inside the world border"
            ));
        } else {
            terminal::warning(format_args!("{found}; the chunks that gave none:"));
        }
        let width = reasons.first().map_or(0, |reason| grouped(reason.chunks).len());
        for reason in reasons {
            terminal::detail(format_args!("{:>width$}  {}", grouped(reason.chunks), reason.words));
        }
        Ending::TooFew
    }
}

pub(super) fn generator(seed: Option<u64>) -> Result<Pcg64> {
    if let Some(seed) = seed {
        return Ok(Pcg64::seed_from_u64(seed));
    }
    let mut key = [0; 32];
    getrandom::fill(&mut key)
        .map_err(|cause| anyhow!("the system gives no random numbers: {cause}; pass --seed"))?;
    Ok(Pcg64::from_seed(key))
}
