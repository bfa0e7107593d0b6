//! How much of an area the game has generated.

use std::fmt;

use rtp_anvil::RegionFile;
use rtp_curve::{ChunkPos, Figure, Overlap, Rect};
use rtp_survey::Tally;

use super::scan::KeptOut;
use crate::area::ReadyArea;
use crate::words::{counted, grouped};

/// An area that is wider than this has, for a server, no edge.
const WIDEST: u64 = 4_000_000;
/// An area's chunks are counted in a grid of at most so many cells a side.
const GRID: u64 = 512;

/// How much of an area the game has generated. It is shown as a sentence that names the remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Its chunks that the game has finished.
    pub generated: u64,
    /// All its chunks inside the border, or `None` if it has no edge. It is exact up to 8,192
    /// blocks across, and an estimate beyond.
    pub total: Option<u64>,
    has_roof: bool,
}

impl Coverage {
    /// Whether the area has an edge, and most of it is not generated.
    pub fn is_short(&self) -> bool {
        self.total.is_some_and(|total| self.generated < total / 2)
    }

    /// Whether generating could add to the area by much.
    pub(crate) fn can_grow(&self) -> bool {
        self.total.is_none_or(|total| self.generated < total - total / 10)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            Some(total) => write!(
                f,
                "the game has generated {} of the area's {} ({:.2}%)",
                grouped(self.generated),
                counted(total, "chunk"),
                100.0 * self.generated as f64 / total.max(1) as f64
            )?,
            None => write!(f, "the game has generated {}", counted(self.generated, "chunk"))?,
        }
        let pack = if self.has_roof { "" } else { "`rtp datapack --generate` or " };
        write!(f, "; {pack}`rtp serve --generate` has it make more as needed")
    }
}

impl ReadyArea {
    /// How much of it is generated, by the tally of a [scan](Self::scan) and its claimed chunks.
    pub fn coverage(&self, scanned: &Tally, kept_out: &KeptOut) -> Coverage {
        let judged = scanned.safe + scanned.refused() + scanned.unreadable + scanned.known_bad;
        self.coverage_of(judged + kept_out.chunks())
    }

    /// The same by the regions' headers alone, for which a chunk that is not finished counts too.
    pub fn saved_coverage(&self) -> Coverage {
        self.coverage_after_draw(&Tally::default())
    }

    /// The same after a draw, which need not have met every chunk. It reads the regions' headers.
    pub fn coverage_after_draw(&self, drawn: &Tally) -> Coverage {
        let (files, limits) = (self.dimension().files(), KeptOut::new(self));
        let bounds = self.bounds();
        let is_near = |region: &_| {
            let columns = Rect::chunks_of(*region).chunks_to_columns();
            bounds.is_none_or(|bounds| bounds.intersection(columns).is_some())
        };
        // The draw has warned of the files that cannot be read.
        let regions = files.regions().unwrap_or_default().into_iter().filter(is_near);
        let files = regions.filter_map(|region| RegionFile::open(files, region).ok()?);
        let saved = files.map(|file| file.entries().filter(|(it, _)| limits.reaches(*it)).count());
        self.coverage_of((saved.sum::<usize>() as u64).saturating_sub(drawn.unfinished))
    }

    fn coverage_of(&self, generated: u64) -> Coverage {
        let total = self.bounds().map(|bounds| self.count_chunks(bounds).max(generated));
        Coverage { generated, total, has_roof: self.rule().roof().is_some() }
    }

    /// The columns that its outline and the borders leave, or `None` if it has no edge.
    pub fn bounds(&self) -> Option<Rect> {
        let found = self.claims();
        let edges = found.borders().iter().map(Figure::bounds).chain(self.dimension().border());
        let edges = edges.chain(self.figure().map(Figure::bounds));
        let all = edges.reduce(|all, it| all.intersection(it).unwrap_or(Rect::cell(0, 0)))?;
        (all.width().max(all.depth()) <= WIDEST).then_some(all)
    }

    /// Each cell of the grid counts as its middle chunk does.
    fn count_chunks(&self, bounds: Rect) -> u64 {
        let (chunks, limits, found) =
            (bounds.columns_to_chunks(), KeptOut::new(self), self.claims());
        let samples = |first: i32, length: u64| {
            let cells = length.min(GRID);
            (0..cells).map(move |cell| first + ((2 * cell + 1) * length / (2 * cells)) as i32)
        };
        let (mut tried, mut inside) = (0, 0);
        for x in samples(chunks.min_x(), chunks.width()) {
            for z in samples(chunks.min_z(), chunks.depth()) {
                let chunk = ChunkPos::new(x, z);
                let is_beyond =
                    |it: &_| Figure::overlap(it, Rect::columns_of(chunk)) == Overlap::Outside;
                tried += 1;
                inside +=
                    u64::from(limits.reaches(chunk) && !found.borders().iter().any(is_beyond));
            }
        }
        chunks.width() * chunks.depth() * inside / tried
    }
}
