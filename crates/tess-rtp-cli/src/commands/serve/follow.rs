//! Keeping an area up with the server's claims, homes and borders.

use std::error::Error;
use std::time::{Duration, Instant};

use tess_rtp::anvil::Dimension;
use tess_rtp::claims::Found;
use tess_rtp::curve::Rect;
use tess_rtp::engine::Engine;

use crate::claims;
use crate::job::Job;
use crate::output::terminal;

/// A look at the claims that takes longer and finds nothing new, as at ten thousand files, is made only every
/// other time. Eight seconds are still within the ten that the service promises.
const QUICK_LOOK: Duration = Duration::from_millis(20);

/// The limits that an area's engine has been told.
pub(super) struct Limits {
    dimension: Dimension,
    border: Option<Rect>,
    claims: Found,
    skips_claims: bool,
}

impl Limits {
    pub(super) fn of(job: &Job) -> Self {
        let (dimension, claims) = (job.dimension.clone(), job.claims.clone());
        Self { dimension, border: job.border, claims, skips_claims: false }
    }

    /// Returns whether anything changed. What cannot be read stays as it was, and the rest still counts.
    pub(super) fn update(&mut self, engine: &mut Engine) -> Result<bool, Box<dyn Error>> {
        let (claims, border) = (self.update_claims(engine), self.update_border(engine));
        Ok(claims? | border?)
    }

    fn update_claims(&mut self, engine: &mut Engine) -> Result<bool, Box<dyn Error>> {
        if std::mem::take(&mut self.skips_claims) {
            return Ok(false);
        }
        let (before, start) = (self.claims.clone(), Instant::now());
        let changed = self.claims.refresh()?;
        self.skips_claims = !changed && start.elapsed() > QUICK_LOOK;
        if self.claims.warnings() != before.warnings() {
            let new = self.claims.warnings().iter().filter(|it| !before.warnings().contains(it));
            new.take(claims::WARNINGS_SHOWN).for_each(terminal::warning);
        }
        if changed {
            engine.set_kept_out([self.claims.claims().clone()]);
        }
        if self.claims.borders() != before.borders() {
            engine.set_kept_within(self.claims.borders().iter().cloned());
        }
        Ok(changed)
    }

    fn update_border(&mut self, engine: &mut Engine) -> Result<bool, Box<dyn Error>> {
        let border = match self.dimension.border() {
            Ok(border) => border,
            // The admin has said to go on without it.
            Err(_) if self.border.is_none() => return Ok(false),
            Err(error) => return Err(format!("cannot read the world border: {error}").into()),
        };
        let (min, max) = (border.min(), border.max());
        // No rectangle is empty, but nobody lands in one beyond the edge of the world.
        let inside = match border.is_empty() {
            true => Rect::cell(i32::MAX, i32::MAX),
            false => Rect::new((min.x, min.z), (max.x, max.z)),
        };
        let changed = self.border.replace(inside) != Some(inside);
        if changed {
            engine.set_border(inside);
        }
        Ok(changed)
    }
}
