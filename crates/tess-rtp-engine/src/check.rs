//! The verdict on one column and its chunk, with the reasons.

use rtp_curve::ColumnPos;

use crate::{Area, Barrier, ColumnFinding, Error, Exam, Finding, Site, State, Warning, keys};

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The rule's answer for the column, whatever `barrier` says.
    pub column: ColumnFinding,
    /// The border, edge or exclusion that keeps landings out of the column.
    pub barrier: Option<Barrier>,
    /// The chunk's landing inside the area, or why it has none. If `chunk_outside`, the same for all its columns.
    pub chunk: Finding,
    /// The border, the area's edge and the exclusions leave no column of the chunk.
    pub chunk_outside: bool,
    /// The state has the chunk as given out.
    pub given: bool,
    /// Set if the chunk is of a newer version than any known.
    pub warning: Option<Warning>,
}

/// Reads a column's chunk and explains the verdict on both.
///
/// # Errors
/// If the chunk cannot be read.
pub fn check(
    site: &Site,
    area: &Area,
    state: Option<&State>,
    column: ColumnPos,
) -> Result<Check, Error> {
    let (chunk, zone) = (column.chunk(), area.zone(&site.fence));
    let columns = zone.columns(chunk);
    let mut check = Check {
        column: ColumnFinding::Ungenerated,
        barrier: zone.barrier(column),
        chunk: Finding::Ungenerated,
        chunk_outside: columns.is_empty(),
        given: state.zip(keys::key(chunk)).is_some_and(|(state, key)| state.given().contains(key)),
        warning: None,
    };
    let mut reader = site.source.reader();
    if reader.open(chunk.region())?.stamp(chunk).is_some() {
        let edges = Some(columns).filter(|columns| !columns.is_empty());
        let answer = Exam::new(site.rule.clone()).read(
            &mut *reader,
            chunk,
            edges.as_slice(),
            Some(column),
        )?;
        check.chunk = answer.within(columns).clone();
        check.column = answer.column.map_or(ColumnFinding::Ungenerated, |column| *column);
        check.warning = answer.newer_version.map(|version| Warning::newer(chunk, version));
    }
    Ok(check)
}
