//! The claims of one source, and the indexes that searches with any settings share.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rtp_curve::RectIndex;
use rtp_curve::{Figure, Overlap, Rect};
use wildmatch::WildMatch;

use crate::claims::MAX_LOOKUP;
use crate::file::File;
use crate::land::{Land, grow};
use crate::source::Source;

/// The most pieces that the polygons are indexed in, beyond one each.
const MAX_PIECES: usize = 1 << 20;

/// Of each claim, the place of its file and its place in that.
pub(crate) type Index = RectIndex<(u32, u32)>;

#[derive(Debug, Default)]
pub(crate) struct Holdings {
    /// None is empty.
    pub(crate) files: Vec<Arc<File>>,
    /// By how far each claim is grown.
    indexes: Mutex<HashMap<u32, Arc<Index>>>,
    /// By the patterns to skip.
    choices: Mutex<HashMap<Vec<String>, Arc<Choice>>>,
}

/// Which of the claims a search obeys.
#[derive(Debug, Default)]
pub(crate) struct Choice {
    /// For each file that has claims left out, by its place, which those are.
    left_out: BTreeMap<u32, Vec<bool>>,
    pub(crate) counts: BTreeMap<Source, usize>,
    pub(crate) skipped: usize,
    /// Around the claims that are obeyed.
    pub(crate) hull: Option<Rect>,
}

impl Choice {
    #[inline]
    pub(crate) fn obeys(&self, (file, claim): (u32, u32)) -> bool {
        self.left_out.get(&file).is_none_or(|left_out| !left_out[claim as usize])
    }
}

impl Holdings {
    pub(crate) fn new(files: Vec<Arc<File>>) -> Self {
        Self { files, ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(crate) fn is_made_of<'a>(&self, mut files: impl Iterator<Item = &'a Arc<File>>) -> bool {
        let is_same = |a: &Arc<File>, b: &Arc<File>| {
            Arc::ptr_eq(a, b) || a.path == b.path && a.claims.has_same_land(&b.claims)
        };
        self.files.iter().all(|ours| files.next().is_some_and(|theirs| is_same(ours, theirs)))
            && files.next().is_none()
    }

    /// An index of boxes that reach at least this far around each claim. The distance is rounded
    /// up to a power of two, so that any number of margins need only a few.
    pub(crate) fn index(&self, reach: u32) -> Arc<Index> {
        let reach = reach.checked_next_power_of_two().unwrap_or(u32::MAX);
        cached(&self.indexes, reach, || {
            let mut index = Index::with_capacity(self.files.iter().map(|it| it.claims.len()).sum());
            let mut spare_pieces = MAX_PIECES;
            for (file_place, file) in (0..).zip(&self.files) {
                for (place, land) in (0..).zip(file.claims.lands()) {
                    let mut insert = |piece| index.insert(grow(piece, reach), (file_place, place));
                    match land {
                        Land::Rect(rect) => insert(*rect),
                        land => cover(land, &mut spare_pieces, insert),
                    }
                }
            }
            index
        })
    }

    /// Leaves out the claims whose name, alone or after `SOURCE:`, matches one of `skip`.
    pub(crate) fn choice(&self, skip: &[String]) -> Arc<Choice> {
        cached(&self.choices, skip.to_vec(), || self.choose(skip, &HashSet::new()))
    }

    /// The files in `counted` are obeyed through another source too, and count only there.
    pub(crate) fn choose(&self, skip: &[String], counted: &HashSet<&Path>) -> Choice {
        let skip: Vec<_> = skip.iter().map(|it| WildMatch::new_case_insensitive(it)).collect();
        let mut choice = Choice::default();
        for (file_place, file) in (0..).zip(&self.files) {
            let (source, claims) = (file.format.source(), &file.claims);
            let mut skipped = 0;
            if !skip.is_empty() {
                let is_skipped = |place| {
                    let name = claims.name(place);
                    let full = format!("{source}:{name}");
                    skip.iter().any(|pattern| pattern.matches(name) || pattern.matches(&full))
                };
                let left_out: Vec<_> = (0..claims.len()).map(is_skipped).collect();
                skipped = left_out.iter().filter(|&&is_left_out| is_left_out).count();
                choice.left_out.extend((skipped > 0).then_some((file_place, left_out)));
            }
            let obeyed = (0..).zip(claims.lands()).filter(|it| choice.obeys((file_place, it.0)));
            choice.hull =
                obeyed.map(|(_, land)| land.bounds()).chain(choice.hull).reduce(Rect::hull);
            if !counted.contains(&*file.path) {
                choice.skipped += skipped;
                *choice.counts.entry(source).or_default() += claims.len() - skipped;
            }
        }
        choice
    }
}

fn cached<K: Eq + Hash, V>(
    cache: &Mutex<HashMap<K, Arc<V>>>,
    key: K,
    make: impl FnOnce() -> V,
) -> Arc<V> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    cache.entry(key).or_insert_with(|| Arc::new(make())).clone()
}

/// Visits rectangles that together hold the land. The box around a long slanting polygon is nearly
/// all other land, so it is cut into slices, and each is narrowed to the polygon.
fn cover(land: &Land, spare_pieces: &mut usize, mut visit: impl FnMut(Rect)) {
    const SLICES: i64 = 64;
    let bounds = land.bounds();
    let is_large = bounds.width().min(bounds.depth()) > 4 * MAX_LOOKUP;
    if !(matches!(land, Land::Polygon(_)) && is_large && *spare_pieces >= SLICES as usize) {
        return visit(bounds);
    }
    *spare_pieces -= SLICES as usize;
    let west = |slice: i64| i64::from(bounds.min_x()) + bounds.width() as i64 * slice / SLICES;
    for slice in 0..SLICES {
        let (west, east) = (west(slice) as i32, (west(slice + 1) - 1) as i32);
        // The nearest z to `from` at which the slice has land.
        let edge = |from: i32, to: i32| {
            let (mut near, mut far) = (from, to);
            while near.abs_diff(far) > 64 {
                let middle = near.midpoint(far);
                match land.overlap(Rect::new((west, from), (east, middle))) {
                    Overlap::Outside => near = middle,
                    _ => far = middle,
                }
            }
            near
        };
        let (north, south) = (bounds.min_z(), bounds.max_z());
        visit(Rect::new((west, edge(north, south)), (east, edge(south, north))));
    }
}
