//! `rtp scan`.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tess_rtp::config::{Options, ReportFormat, suggest_blocks};
use tess_rtp::setup::words::{counted, grouped, printable, short_name};
use tess_rtp::setup::{Access, KeptOut, ReadyArea, Reason};
use tess_rtp::survey::{ChunkSet, Outcome, RegionReport, Summary};

use crate::args::Session;
use crate::output::terminal::{self, BOLD};
use crate::output::{self, progress};

/// The text shows this many of the commonest unknown blocks, and JSON all.
const UNKNOWN_BLOCKS_SHOWN: usize = 10;

pub(super) const NO_LAND: &str = "the area has no generated chunk inside the world border";

pub(super) fn run(mut session: Session) -> Result<()> {
    let area = session.area()?;
    if session.options.suggest {
        return suggest(&area, &session.options);
    }
    let mut kept_out = KeptOut::new(&area);
    let summary = scan(&area, |region| kept_out.count(region))?;
    terminal::coverage(area.coverage(summary.tally(), &kept_out));
    let refused = kept_out.reasons(&summary);
    let chunks = summary.tally().safe + refused.iter().map(|reason| reason.chunks).sum::<u64>();
    let report = Report { area: &area, summary, refused, chunks };
    match session.options.scan_format {
        ReportFormat::Text => output::print(&report.text()),
        ReportFormat::Json => output::print_json(&report.json()),
    }
}

fn suggest(area: &ReadyArea, options: &Options) -> Result<()> {
    let mut refused = ChunkSet::new();
    scan(area, |region| {
        refused.extend(region.chunks().filter_map(|(chunk, outcome)| match outcome {
            Outcome::Refused(refusal) => refusal.unknown_block.as_ref().map(|_| chunk),
            _ => None,
        }));
    })?;
    output::print(&suggest_blocks(area, options, &refused)?)
}

/// Scans the area, with a progress bar.
pub(super) fn scan(area: &ReadyArea, mut visit: impl FnMut(&RegionReport)) -> Result<Summary> {
    let state = area.dimension().open_state(Access::Scan)?;
    let show = progress::of_scan();
    let summary = area.scan(&state, |region| {
        show(region);
        visit(region);
    });
    Ok(summary?)
}

struct Report<'a> {
    area: &'a ReadyArea,
    summary: Summary,
    refused: Vec<Reason>,
    /// In the area: the safe and the refused.
    chunks: u64,
}

impl Report<'_> {
    fn text(&self) -> String {
        let (dimension, tally) = (self.area.dimension().id(), self.summary.tally());
        if self.chunks == 0 {
            return format!("{dimension}: {NO_LAND}\n");
        }
        let share = |label: &str, chunks: u64| {
            let percent = 100.0 * chunks as f64 / self.chunks as f64;
            [label.to_owned(), grouped(chunks), format!("{percent:.1}%")]
        };
        let mut verdicts = vec![share("safe", tally.safe)];
        if tally.given > 0 {
            verdicts.push(share("  of which given out", tally.given));
        }
        verdicts.extend(self.refused.iter().map(|reason| share(&reason.words, reason.chunks)));
        let biomes = self.summary.biomes().into_iter().map(|(biome, count)| {
            [short_name(&biome).into(), grouped(count.safe + count.refused), grouped(count.safe)]
        });
        let unknown = self.summary.unknown_blocks().into_iter().take(UNKNOWN_BLOCKS_SHOWN);
        let unknown = unknown
            .map(|(block, chunks)| [printable(&block).into(), grouped(chunks), String::new()]);

        let tables = [
            (["Verdict", "chunks", "share"], verdicts),
            (["Biome", "chunks", "safe"], biomes.collect()),
            (["Unknown block", "chunks", ""], unknown.collect()),
        ];
        let labels =
            tables.iter().flat_map(|(_, rows)| rows).map(|[label, ..]| label.chars().count());
        let label_width = labels.fold(13, usize::max).min(60);
        let width = grouped(self.chunks).len().max(6);
        let line = |[label, first, second]: [&str; 3]| {
            format!("{label:label_width$}  {first:>width$}  {second:>width$}").trim_end().to_owned()
        };
        let mut text = format!("{dimension}: {} in the area\n", counted(self.chunks, "chunk"));
        for (heading, rows) in tables.iter().filter(|(_, rows)| !rows.is_empty()) {
            text += &format!("\n{BOLD}{}{BOLD:#}\n", line(*heading));
            text.extend(rows.iter().map(|row| line(row.each_ref().map(String::as_str)) + "\n"));
        }
        if tally.safe > 0 && self.area.rule().way_out() > 0 {
            text += "\nEach chunk was judged alone: pick passes over the safe ones that have no way out on foot.\n";
        }
        if !tables[2].1.is_empty() {
            text += "\nTo use land with unknown blocks, sort them under [blocks] in a config file (--suggest drafts it).\n";
        }
        text
    }

    fn json(&self) -> Value {
        let tally = self.summary.tally();
        let refused = self.refused.iter().map(|reason| (reason.name.into(), reason.chunks.into()));
        let biomes = self.summary.biomes().into_iter().map(|(biome, count)| {
            (biome.to_string(), json!({ "chunks": count.safe + count.refused, "safe": count.safe }))
        });
        let unknown = self.summary.unknown_blocks().into_iter();
        let unknown = unknown.map(|(block, chunks)| (block.to_string(), chunks.into()));
        json!({
            "dimension": self.area.dimension().id().as_str(),
            "chunks": self.chunks,
            "chunks_read": self.summary.chunks_read(),
            "safe": tally.safe,
            "given_out": tally.given,
            "refused": Map::from_iter(refused),
            "biomes": Map::from_iter(biomes),
            "unknown_blocks": Map::from_iter(unknown),
        })
    }
}
