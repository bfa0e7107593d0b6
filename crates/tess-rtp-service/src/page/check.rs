//! What `rtp check` says of a column.

use rtp_setup::{ReadyArea, Statement};
use serde_json::{Value, json};
use tess_rtp_engine::{ChunkSet, ColumnPos};

use crate::refusal::{Reason, Refusal};

/// The command's JSON, and its lines for people as `words`.
pub(super) fn check(area: &ReadyArea, at: ColumnPos, given: &ChunkSet) -> Result<Value, Refusal> {
    let found = area.explain(at, given).map_err(|error| Reason::Unreadable.because(error))?;
    let mut body = found.to_json();
    body["column"]["words"] = json!(found.column.words());
    body["chunk"]["words"] = json!(found.chunk.words());
    let brief = |it: &Statement| json!({ "safe": it.cause().is_none(), "words": it.words() });
    body["by_blocks"] = json!(found.by_blocks.as_ref().map(brief));
    Ok(body)
}
