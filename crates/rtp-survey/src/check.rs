//! The verdict on one column and its chunk, with the reasons.

use hashbrown::HashSet;
use rtp_curve::ColumnPos;

use crate::site::Site;
use crate::source::SourceError;
use crate::verdict::{ChunkVerdict, ColumnVerdict};
use crate::warning::Warning;
use crate::worker::{Batch, Reading, Task, Walking, Worker};
use crate::zone::{Barrier, Zone};

/// What [`Survey::check`](crate::Survey::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The rule's answer for the column, whatever `barrier` says.
    pub column: ColumnVerdict,
    /// The border, edge or exclusion that keeps landings out of the column.
    pub barrier: Option<Barrier>,
    /// The chunk's landing inside the area, or why it has none. If `chunk_outside`, the same for all its columns.
    pub chunk: ChunkVerdict,
    /// The border, the area's edge and the exclusions leave no column of the chunk.
    pub chunk_outside: bool,
    /// The chunk has been given out.
    pub given: bool,
    /// Set if the chunk is of a newer version than any known.
    pub warning: Option<Warning>,
}

/// It always reads the chunk, since no cached verdict explains a column.
pub(crate) fn check(site: &Site, zone: Zone<'_>, column: ColumnPos) -> Result<Check, SourceError> {
    let (chunk, columns) = (column.chunk(), zone.columns(column.chunk()));
    let mut check = Check {
        column: ColumnVerdict::Ungenerated,
        barrier: zone.barrier(column),
        chunk: ChunkVerdict::Ungenerated,
        chunk_outside: columns.is_empty(),
        given: false,
        warning: None,
    };
    let edges = Some(columns).into_iter().filter(|columns| !columns.is_empty()).collect();
    let tasks = vec![Task { chunk, cached: None, edges }];
    let walking = site.walking_border().map(|border| Walking { border, walls: HashSet::new() });
    let batch =
        Batch { region: chunk.region(), version: None, tasks, column: Some(column), walking };
    match Worker::new(site.source.clone(), site.rule.clone()).run(&batch)?.chunks.pop() {
        Some(Reading::Failed(error)) => return Err(error),
        Some(Reading::Judged(_, answer)) => {
            check.chunk = answer.within(columns).clone();
            check.column = answer.column.map_or(ColumnVerdict::Ungenerated, |column| *column);
            check.warning = answer.newer_version.map(|version| Warning::newer(chunk, version));
        }
        _ => {}
    }
    Ok(check)
}
