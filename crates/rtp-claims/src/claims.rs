//! All the land to keep out of in one dimension, as one figure.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rtp_anvil::DimensionId;
use rtp_curve::internal::RectIndex;
use rtp_curve::{ColumnPos, Figure, Overlap, Rect};
use wildmatch::WildMatch;

use crate::file::File;
use crate::land::{Land, grow};
use crate::source::Source;

/// The side of the largest rectangle that is looked up: a region file's.
const MAX_LOOKUP: u64 = 512;

/// The most pieces that the polygons are indexed in, beyond one each.
const MAX_PIECES: usize = 1 << 20;

/// The claims, homes and exclusions of one dimension, with their margins. Clones share the data.
///
/// It is a [`Figure`] in blocks that is exact for every column. A look-up costs the same however
/// many claims lie elsewhere. For a rectangle of more than 512 blocks a side, the overlap is
/// `Partly` unless it is outside the bounds.
///
/// ```
/// use rtp_claims::{ColumnPos, Figure, Search, Source, World};
///
/// # let folder = tempfile::tempdir()?;
/// # let world = folder.path().join("world");
/// # std::fs::create_dir_all(world.join("region"))?;
/// # let bases = folder.path().join("bases.csv");
/// std::fs::write(&bases, "x,z,radius\n100,0,50")?;
/// let world = World::open(world)?;
/// let found = Search::new().exclusions(bases).run(&world, &world.dimension(None)?)?;
///
/// let claims = found.claims();
/// assert!(claims.contains(150, 0) && !claims.contains(150, 1));
/// assert_eq!(claims.at(ColumnPos::new(99, 9)).unwrap().source(), Source::Exclusion);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Claims(Arc<Indexed>);

struct Indexed {
    dimension: DimensionId,
    /// Each file, with its margin.
    files: Vec<(Arc<File>, u32)>,
    /// The place of each claim's file, and its place in that.
    index: RectIndex<(u32, u32)>,
    counts: BTreeMap<Source, usize>,
    skipped: usize,
}

impl Claims {
    /// Leaves out the claims whose name, alone or after `SOURCE:`, matches one of `skip`.
    pub(crate) fn new(
        dimension: DimensionId,
        files: &[Arc<File>],
        margin: u32,
        skip: &[String],
    ) -> Self {
        let skip: Vec<_> = skip.iter().map(|it| WildMatch::new_case_insensitive(it)).collect();
        let all = files.iter().map(|file| file.claims.len()).sum();
        let (mut index, mut counts, mut skipped) =
            (RectIndex::with_capacity(all), BTreeMap::new(), 0);
        let mut spare_pieces = MAX_PIECES;
        let files = files.iter().filter(|file| !file.claims.is_empty());
        let files: Vec<_> = files
            .map(|file| (file.clone(), if file.format.source().is_claim() { margin } else { 0 }))
            .collect();
        for (file_place, (file, margin)) in (0..).zip(&files) {
            let (source, claims) = (file.format.source(), &file.claims);
            let is_skipped = |name: &str| {
                let full = format!("{source}:{name}");
                skip.iter().any(|pattern| pattern.matches(name) || pattern.matches(&full))
            };
            let may_skip = source.is_claim() && !skip.is_empty();
            let mut kept = 0;
            for place in (0..claims.len()).filter(|&it| !(may_skip && is_skipped(claims.name(it))))
            {
                kept += 1;
                let mut insert =
                    |piece| index.insert(grow(piece, *margin), (file_place, place as u32));
                match claims.land(place) {
                    Land::Rect(rect) => insert(*rect),
                    land => cover(land, &mut spare_pieces, insert),
                }
            }
            skipped += claims.len() - kept;
            *counts.entry(source).or_default() += kept;
        }
        counts.retain(|_, count| *count > 0);
        Self(Arc::new(Indexed { dimension, files, index, counts, skipped }))
    }

    /// The claim that holds a column, or has it in its margin.
    pub fn at(&self, column: ColumnPos) -> Option<Claim<'_>> {
        self.touching(Rect::cell(column.x, column.z))
    }

    /// A claim that reaches into these columns, which should be those of a chunk or fewer.
    ///
    /// Of several it prefers one that holds them all, then an exclusion, then any claim to a home,
    /// then one that holds them without its margin.
    pub fn touching(&self, columns: Rect) -> Option<Claim<'_>> {
        let rank = |claim: &Claim<'_>| {
            let (source, bare) = (claim.source(), claim.land().overlap(columns));
            let ranks = (source != Source::Exclusion, source == Source::Home, Reverse(bare));
            (Reverse(claim.overlap(columns)), ranks, claim.place)
        };
        self.near(columns)
            .filter(|claim| claim.overlap(columns) != Overlap::Outside)
            .min_by_key(rank)
    }

    /// Each source that has claims here, and how many. A claimed chunk or town block counts as one.
    pub fn counts(&self) -> impl Iterator<Item = (Source, usize)> {
        self.0.counts.iter().map(|(&source, &count)| (source, count))
    }

    /// How many claims were left out by [`Search::skip`](crate::Search::skip).
    pub fn skipped(&self) -> usize {
        self.0.skipped
    }

    /// Whether there is nothing to keep out of.
    pub fn is_empty(&self) -> bool {
        self.0.counts.is_empty()
    }

    #[inline]
    fn near(&self, columns: Rect) -> impl Iterator<Item = Claim<'_>> {
        self.0.index.touching(columns).map(|(_, place)| {
            let (file, margin) = &self.0.files[place.0 as usize];
            Claim { dimension: &self.0.dimension, file, margin: *margin, place }
        })
    }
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

impl Figure for Claims {
    /// With no claims, this is the column at the origin.
    fn bounds(&self) -> Rect {
        self.0.index.hull().unwrap_or(Rect::cell(0, 0))
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        if rect.width().max(rect.depth()) > MAX_LOOKUP {
            let shared = self.0.index.hull().and_then(|hull| hull.intersection(rect));
            return shared.map_or(Overlap::Outside, |_| Overlap::Partly);
        }
        let mut most = Overlap::Outside;
        self.near(rect).any(|claim| {
            most = most.or(claim.overlap(rect));
            most == Overlap::Inside
        });
        most
    }
}

impl fmt::Debug for Claims {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut claims = f.debug_struct("Claims");
        claims
            .field("dimension", &self.0.dimension)
            .field("counts", &self.0.counts)
            .finish_non_exhaustive()
    }
}

/// One claim, home or exclusion among [`Claims`].
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    dimension: &'a DimensionId,
    file: &'a File,
    margin: u32,
    /// Of the file, and in it.
    place: (u32, u32),
}

impl<'a> Claim<'a> {
    /// The dimension that it lies in.
    pub fn dimension(&self) -> &'a DimensionId {
        self.dimension
    }

    /// The plugin or the kind of file that it comes from.
    pub fn source(&self) -> Source {
        self.file.format.source()
    }

    /// The region, claim number, town, team, player or selection. It is empty for an exclusion, and
    /// cut off at 256 bytes. Players choose names, so escape it wherever it is shown.
    pub fn name(&self) -> &'a str {
        self.file.claims.name(self.place.1 as usize)
    }

    /// The file that it was read from.
    pub fn path(&self) -> &'a Path {
        &self.file.path
    }

    /// The blocks that it spans without its margin. An inverted selection has no bounds.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.land()).filter(|land| !matches!(land, Land::AllBut(_))).map(Land::bounds)
    }

    /// Its centre and radius, if it is a home or a round exclusion.
    pub fn circle(&self) -> Option<(ColumnPos, u32)> {
        let Land::Circle(circle) = self.land() else { return None };
        Some((ColumnPos::new(circle.center().0, circle.center().1), circle.radius()))
    }

    /// Whether a column lies in the claim itself, and not only in its margin.
    pub fn holds(&self, column: ColumnPos) -> bool {
        self.land().contains(column.x, column.z)
    }

    fn land(&self) -> &'a Land {
        self.file.claims.land(self.place.1 as usize)
    }

    #[inline]
    fn overlap(&self, columns: Rect) -> Overlap {
        self.land().overlap_with_margin(columns, self.margin)
    }
}

impl fmt::Debug for Claim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut claim = f.debug_struct("Claim");
        claim.field("source", &self.source()).field("name", &self.name()).finish_non_exhaustive()
    }
}
