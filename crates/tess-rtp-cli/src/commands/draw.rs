//! Drawing spots, for `pick` and `datapack`.

use std::num::NonZeroU64;

use anyhow::{Result, anyhow};
use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use tess_rtp::claims::Source;
use tess_rtp::engine::{Picker, PickerBuilder, Spot};

use crate::args::Draw;
use crate::exit::{Ending, usage};
use crate::job::Job;
use crate::output::counts::{Reason, reasons};
use crate::output::terminal::{self, counted, grouped};
use crate::output::warnings::Warnings;
use crate::settings::teams::Grouping;
use crate::state::{IfAbsent, State};
use crate::{dragon, modded};

pub(super) struct Drawing {
    picker: Picker,
    warnings: Warnings,
    /// `None` asks for all.
    wanted: Option<NonZeroU64>,
    grouping: Grouping,
    /// Why a safe chunk may be passed over.
    no_room: String,
    /// Why a chunk may have no column for a spot.
    kept_out: String,
    /// Spots, or groups.
    drawn: u64,
}

impl Drawing {
    pub(super) fn start(
        job: &Job,
        options: &Draw,
        wanted: Option<NonZeroU64>,
        grouping: Grouping,
    ) -> Result<Self> {
        Self::open(job, options, wanted, grouping, || job.open_state(IfAbsent::Create))
    }

    pub(super) fn with_state(
        job: &Job,
        options: &Draw,
        wanted: Option<NonZeroU64>,
        state: State,
    ) -> Result<Self> {
        Self::open(job, options, wanted, Grouping::default(), || Ok(state))
    }

    /// The state is opened last, so that a usage error leaves none behind.
    fn open(
        job: &Job,
        options: &Draw,
        wanted: Option<NonZeroU64>,
        grouping: Grouping,
        state: impl FnOnce() -> Result<State>,
    ) -> Result<Self> {
        modded::warn_of_numbered_biomes(job);
        let spread = &options.spread;
        let area = job.area(spread)?;
        let teams = grouping.teams(&job.settings.place, wanted).map_err(usage)?;
        if grouping.evenly && spread.has_weights() {
            terminal::warning("--distribution and --biome-weight do nothing with --evenly");
        }
        let mut rng = generator(spread.seed)?;
        let expected = wanted.and_then(|wanted| usize::try_from(wanted.get()).ok());
        let State { record, verdicts } = state()?;
        let (min_distance, clearance) =
            (spread.min_distance.unwrap_or(0), spread.clearance.unwrap_or(0));
        if clearance > 0 && record.is_none() {
            terminal::warning(
                "--clearance does nothing without --state or --record; see --min-distance",
            );
        }
        let picker = Picker::builder(job.site.clone(), area)
            .expect(expected.unwrap_or(usize::MAX))
            .min_distance(min_distance)
            .all_or_nothing(grouping.all_or_nothing)
            .verdicts(verdicts);
        let picker = teams.into_iter().fold(picker, PickerBuilder::teams);
        let picker = record.into_iter().fold(picker, |picker, record| picker.record(record));
        let no_room = [
            (min_distance > 0).then_some("nearer to another spot than --min-distance"),
            (clearance > 0).then_some("nearer to a chunk in the record than --clearance"),
            grouping.size.map(|_| "no room for a whole group"),
        ];
        let no_room = no_room.into_iter().flatten().collect::<Vec<_>>().join(", or ");
        let picker = picker.start(&mut rng)?;
        let (warnings, kept_out) = (job.warnings(), kept_out(job));
        Ok(Self { picker, warnings, wanted, grouping, no_room, kept_out, drawn: 0 })
    }

    /// Up to `most` further spots or groups, which are in the record when this returns.
    pub(super) fn take(&mut self, most: u64) -> Result<Vec<Spot>> {
        let left = self.wanted.map_or(u64::MAX, |wanted| wanted.get() - self.drawn);
        let count = usize::try_from(left.min(most)).unwrap_or(usize::MAX);
        let spots = self.picker.next_committed(count)?;
        self.drawn += (spots.len() / self.grouping.members()) as u64;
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
        let unit = if self.grouping.size.is_some() { "group" } else { "spot" };
        let found = match self.wanted.map(|wanted| counted(wanted.get(), unit)) {
            Some(wanted) if self.grouping.all_or_nothing => {
                format!("found fewer than {wanted}, so none is given or recorded")
            }
            Some(wanted) if self.drawn > 0 => {
                format!("found only {} of {wanted}", grouped(self.drawn))
            }
            _ => format!("found no {unit}"),
        };
        let passed_over = [
            Reason::new("excluded", &self.kept_out, tally.outside),
            Reason::new("given", "given out before; `rtp reset` frees them", tally.given),
            Reason::new("known_bad", "found unsafe before; `rtp scan` says why", tally.known_bad),
            Reason::new("too_near", &self.no_room, tally.rejected),
        ];
        let reasons = reasons(&tally, passed_over);
        if reasons.is_empty() {
            let other = if tally.safe > 0 { "other " } else { "" };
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

/// The engine counts all these chunks as one, so this names each cause that the run has.
fn kept_out(job: &Job) -> String {
    let sources = || job.claims.claims().counts().map(|(source, _)| source);
    let causes = [
        sources().any(|it| !matches!(it, Source::Home | Source::Exclusion)).then_some("claimed"),
        sources().any(|it| it == Source::Home).then_some("near a home"),
        Some("excluded, or outside the area"),
    ];
    let causes = causes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if dragon::is_kept_out(&job.dimension, &job.settings.place) {
        return format!("{causes}, or {}", dragon::HINT);
    }
    causes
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
