//! All the land to keep out of in one dimension, as one figure.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rtp_curve::{ColumnPos, Figure, Overlap, Rect};

use crate::feed::Feed;
use crate::file::File;
use crate::holdings::{Choice, Holdings, Index};
use crate::land::{Land, grow};
use crate::origin::Origin;
use crate::search::Search;
use crate::source::{Kind, Source};

/// The side of the largest rectangle that is looked up: a region file's.
pub(crate) const MAX_LOOKUP: u64 = 512;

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
pub struct Claims(Arc<Layers>);

#[derive(Default)]
struct Layers {
    layers: Vec<Layer>,
    hull: Option<Rect>,
    counts: BTreeMap<Source, usize>,
    skipped: usize,
}

/// The claims of one source, as one search sees them.
struct Layer {
    holdings: Arc<Holdings>,
    index: Arc<Index>,
    choice: Arc<Choice>,
    kind: Kind,
    /// The margin of a claim, or the radius of a home.
    reach: u32,
}

impl Claims {
    pub(crate) fn new(feeds: &[Arc<Feed>], search: &Search) -> Self {
        let mut all = Layers::default();
        for (place, feed) in feeds.iter().enumerate() {
            let holdings = feed.holdings.clone();
            let Some(first) = holdings.files.first() else { continue };
            let kind = first.format.source().kind();
            let (reach, skip) = match kind {
                Kind::Claim => (search.margin, &search.skip[..]),
                Kind::Home => (search.home_radius, &[][..]),
                Kind::Exclusion | Kind::Border => (0, &[][..]),
            };
            let choice = if let Origin::Named(_) = *feed.origin {
                let later = feeds[place + 1..].iter().flat_map(|feed| &feed.holdings.files);
                let claims = later.filter(|file| file.format.source().kind() == Kind::Claim);
                Arc::new(holdings.choose(skip, &claims.map(|file| &*file.path).collect()))
            } else {
                holdings.choice(skip)
            };
            all.skipped += choice.skipped;
            for (&source, &count) in choice.counts.iter().filter(|(_, count)| **count > 0) {
                *all.counts.entry(source).or_default() += count;
            }
            let Some(hull) = choice.hull.map(|hull| grow(hull, reach)) else { continue };
            all.hull = Some(all.hull.map_or(hull, |others| others.hull(hull)));
            all.layers.push(Layer { index: holdings.index(reach), holdings, choice, kind, reach });
        }
        Self(Arc::new(all))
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
            let ranks = (source != Source::Exclusion, source.is_home(), Reverse(bare));
            (Reverse(claim.overlap(columns)), ranks, source, claim.place)
        };
        self.near(columns)
            .filter(|claim| claim.overlap(columns) != Overlap::Outside)
            .min_by_key(rank)
    }

    /// Each claim that reaches into a box of any size, if only with its margin, once.
    pub fn within(&self, columns: Rect) -> impl Iterator<Item = Claim<'_>> {
        let claims = self.0.layers.iter().flat_map(move |layer| layer.within(columns));
        claims.filter(move |claim| claim.overlap(columns) != Overlap::Outside)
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
        self.0.layers.iter().flat_map(move |layer| layer.near(columns))
    }
}

impl Layer {
    #[inline]
    fn near(&self, columns: Rect) -> impl Iterator<Item = Claim<'_>> {
        let places = self.index.touching(columns).map(|(_, place)| place);
        places.filter(|&place| self.choice.obeys(place)).map(|place| Claim { layer: self, place })
    }

    /// At least the claims that reach into the box, each once.
    fn within(&self, columns: Rect) -> impl Iterator<Item = Claim<'_>> {
        // A look-up costs as much as the box has cells, so in a large one a walk over all is quicker.
        let is_large = columns.width().max(columns.depth()) > 8 * MAX_LOOKUP;
        let walked = if is_large { &self.holdings.files[..] } else { &[] };
        let all = (0..).zip(walked).flat_map(|(file_place, file)| {
            (0..file.claims.len() as u32).map(move |place| (file_place, place))
        });
        let near = (!is_large).then(|| self.index.touching(columns)).into_iter().flatten();
        let places = all.chain(near.map(|(_, place)| place).collect::<BTreeSet<_>>());
        places.filter(|&place| self.choice.obeys(place)).map(|place| Claim { layer: self, place })
    }
}

impl Figure for Claims {
    /// With no claims, this is the column at the origin.
    fn bounds(&self) -> Rect {
        self.0.hull.unwrap_or(Rect::cell(0, 0))
    }

    fn overlap(&self, rect: Rect) -> Overlap {
        if rect.width().max(rect.depth()) > MAX_LOOKUP {
            let shared = self.0.hull.and_then(|hull| hull.intersection(rect));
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
        f.debug_struct("Claims").field("counts", &self.0.counts).finish_non_exhaustive()
    }
}

/// One claim, home or exclusion among [`Claims`].
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    layer: &'a Layer,
    /// Of the file, and in it.
    place: (u32, u32),
}

impl<'a> Claim<'a> {
    /// The plugin or the kind of file that it comes from.
    pub fn source(&self) -> Source {
        self.file().format.source()
    }

    /// The region, claim number, town, team, player or selection. It is empty for an exclusion, and
    /// cut off at 256 bytes. Players choose names, so escape it wherever it is shown.
    pub fn name(&self) -> &'a str {
        self.file().claims.name(self.place.1 as usize)
    }

    /// The file that it was read from.
    pub fn path(&self) -> &'a Path {
        &self.file().path
    }

    /// The blocks that it spans without its margin. An inverted selection has no bounds.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.land()).filter(|land| !matches!(**land, Land::AllBut(_))).map(|it| it.bounds())
    }

    /// Its centre and radius, if it is a home or a round exclusion.
    pub fn circle(&self) -> Option<(ColumnPos, u32)> {
        let Land::Circle(circle) = *self.land() else { return None };
        Some((ColumnPos::new(circle.center().0, circle.center().1), circle.radius()))
    }

    /// Whether a column lies in the claim itself, and not only in its margin.
    pub fn holds(&self, column: ColumnPos) -> bool {
        self.land().contains(column.x, column.z)
    }

    fn file(&self) -> &'a File {
        &self.layer.holdings.files[self.place.0 as usize]
    }

    #[inline]
    fn land(&self) -> Cow<'a, Land> {
        match self.file().claims.land(self.place.1 as usize) {
            Land::Rect(home) if self.layer.kind == Kind::Home => {
                Cow::Owned(Land::circle((home.min_x(), home.min_z()), self.layer.reach))
            }
            land => Cow::Borrowed(land),
        }
    }

    #[inline]
    fn overlap(&self, columns: Rect) -> Overlap {
        let margin = if self.layer.kind == Kind::Claim { self.layer.reach } else { 0 };
        self.land().overlap_with_margin(columns, margin)
    }
}

impl fmt::Debug for Claim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut claim = f.debug_struct("Claim");
        claim.field("source", &self.source()).field("name", &self.name()).finish_non_exhaustive()
    }
}
