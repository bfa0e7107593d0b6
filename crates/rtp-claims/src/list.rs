//! The claims and borders that one file holds in one dimension.

use std::collections::HashMap;
use std::time::Instant;

use rtp_curve::Figure;

use crate::borders::Border;
use crate::land::Land;
use crate::worlds::Where;

/// So many are named in a warning.
pub(crate) const MAX_STRAY_WORLDS: usize = 3;

/// The names lie in one string, and claims in a row with one name share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClaimList {
    /// Each claim, and the number of its name.
    claims: Vec<(Land, u32)>,
    names: String,
    /// Where each name starts.
    starts: Vec<u32>,
    /// The last claims have left the file. This is when each of them is released.
    deadlines: Vec<Instant>,
    /// Each border, and when it is released if it has left the file.
    borders: Vec<(Border, Option<Instant>)>,
    /// What the reader doubts, for a warning.
    pub(crate) remarks: Vec<String>,
    /// The first few worlds that it has land in, and that match no dimension.
    pub(crate) stray_worlds: Vec<String>,
}

impl ClaimList {
    /// A longer name is cut off: names are only shown and matched.
    const MAX_NAME_BYTES: usize = 256;

    /// Whether land in a world belongs in this list. A world that is nowhere is noted.
    #[inline]
    pub(crate) fn admits(&mut self, place: Where, world: &str) -> bool {
        if place == Where::Nowhere
            && self.stray_worlds.len() <= MAX_STRAY_WORLDS
            && self.stray_worlds.iter().all(|known| known != world)
        {
            self.stray_worlds.push(world.to_owned());
        }
        place == Where::Here
    }

    pub(crate) fn push(&mut self, name: &str, land: Land) {
        self.named(name)(land);
    }

    /// Adds claims that have one name, and looks at the name only once.
    #[inline]
    pub(crate) fn named(&mut self, name: &str) -> impl FnMut(Land) {
        let mut number = None;
        move |land| {
            let number = *number.get_or_insert_with(|| self.number_for(name));
            self.claims.push((land, number));
        }
    }

    fn number_for(&mut self, name: &str) -> u32 {
        let name = &name[..name.floor_char_boundary(Self::MAX_NAME_BYTES)];
        if self.starts.last().is_none_or(|&start| self.names[start as usize..] != *name) {
            self.starts.push(self.names.len() as u32);
            self.names.push_str(name);
        }
        self.starts.len() as u32 - 1
    }

    pub(crate) fn push_border(&mut self, border: Border) {
        self.borders.push((border, None));
    }

    /// Adds what `earlier` held and this does not, until `deadline` or an earlier one that it has.
    pub(crate) fn keep_lost(&mut self, earlier: &Self, deadline: Option<Instant>) {
        if self.borders.is_empty() {
            let kept =
                |(border, due): &(Border, _)| (border.clone(), deadline.and(*due).or(deadline));
            self.borders.extend(earlier.borders.iter().map(kept));
        }
        if self.claims == earlier.claims {
            return;
        }
        let present: HashMap<_, _> = self.lands().map(|land| (land.bounds(), land)).collect();
        let is_lost = |land: &Land| present.get(&land.bounds()) != Some(&land);
        let lost: Vec<_> = (0..earlier.len()).filter(|&it| is_lost(earlier.land(it))).collect();
        for place in lost {
            self.push(earlier.name(place), earlier.land(place).clone());
            self.deadlines.extend(deadline.map(|new| earlier.deadline(place).unwrap_or(new)));
        }
    }

    fn deadline(&self, place: usize) -> Option<Instant> {
        Some(self.deadlines[place.checked_sub(self.len() - self.deadlines.len())?])
    }

    pub(crate) fn has_due(&self, now: Instant) -> bool {
        let of_borders = self.borders.iter().filter_map(|(_, deadline)| deadline.as_ref());
        self.deadlines.iter().chain(of_borders).any(|&deadline| deadline <= now)
    }

    /// Drops the lost land whose time is up.
    pub(crate) fn release(&mut self, now: Instant) {
        let lost = self.claims.split_off(self.len() - self.deadlines.len());
        let lost = lost.into_iter().zip(&self.deadlines);
        self.claims.extend(lost.filter(|(_, due)| **due > now).map(|(claim, _)| claim));
        self.deadlines.retain(|&due| due > now);
        self.borders.retain(|(_, due)| due.is_none_or(|due| due > now));
    }

    pub(crate) fn has_same_land(&self, other: &Self) -> bool {
        self.claims == other.claims && self.names == other.names
    }

    pub(crate) fn holds_anything(&self) -> bool {
        !self.is_empty() || !self.borders.is_empty()
    }

    pub(crate) fn borders(&self) -> impl Iterator<Item = &Border> {
        self.borders.iter().map(|(border, _)| border)
    }

    pub(crate) fn lands(&self) -> impl Iterator<Item = &Land> {
        self.claims.iter().map(|(land, _)| land)
    }

    pub(crate) fn len(&self) -> usize {
        self.claims.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.claims.is_empty()
    }

    pub(crate) fn land(&self, place: usize) -> &Land {
        &self.claims[place].0
    }

    pub(crate) fn name(&self, place: usize) -> &str {
        let name = self.claims[place].1 as usize;
        let end = self.starts.get(name + 1).map_or(self.names.len(), |&end| end as usize);
        &self.names[self.starts[name] as usize..end]
    }
}
