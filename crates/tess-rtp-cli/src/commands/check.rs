//! `rtp check`.

use anyhow::Result;
use tess_rtp::config::ReportFormat;
use tess_rtp::setup::{Access, Statement};

use crate::args::CheckArgs;
use crate::output;
use crate::output::terminal::{BAD, GOOD};

pub(super) fn run(args: CheckArgs) -> Result<()> {
    let (input, at) = args.split()?;
    let mut session = input.open()?;
    let area = session.area()?;
    let found = area.explain(at, area.dimension().open_state(Access::Read)?.record.given())?;
    if session.options.check_format == ReportFormat::Json {
        return output::print_json(&found.to_json());
    }
    let mut lines = format!("Column {at} in {}: {}\n", found.dimension, text(&found.column));
    if let Some(by_blocks) = &found.by_blocks {
        lines += &format!("By its blocks alone: {}\n", text(by_blocks));
    }
    lines += &format!("Chunk {}: {}\n", at.chunk(), text(&found.chunk));
    if found.given {
        lines += "The chunk has been given out.\n";
    }
    output::print(&lines)
}

fn text(statement: &Statement) -> String {
    let words = statement.words().join("\n  ");
    match statement.cause() {
        None => format!("{GOOD}safe{GOOD:#}\n  {words}"),
        Some(_) => format!("{BAD}refused{BAD:#}: {words}"),
    }
}
