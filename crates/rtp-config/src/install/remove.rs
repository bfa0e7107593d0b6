//! Taking back what `rtp setup` has installed.

use std::fs;

use anyhow::{Result, ensure};

use super::draft::Draft;
use super::{Change, Host, Proposal, aliases, triggers};
use crate::config::Config;
use crate::layers::Layers;

pub(super) fn propose(host: &Host) -> Result<Proposal> {
    let mut proposal = Proposal::default();
    let config = host.config()?;
    let has_config = config.is_some();
    let (pack, areas) = Layers::new(config.unwrap_or_default()).pack(None)?;
    let triggers = triggers(&pack, &areas);

    match aliases::remove(&host.path(aliases::FILE_NAME), &host.aliases(&triggers)) {
        Ok(change) => proposal.changes.extend(change),
        Err(cause) => proposal
            .left_to_do
            .push(format!("Remove the alias {} yourself: {cause:#}.", triggers[0])),
    }
    if let Some(path) = host.installed_pack(&triggers)? {
        ensure!(path.is_file(), "{}: this pack is a folder; remove it yourself", path.display());
        proposal.changes.push(Change::Delete { path });
    }
    if !proposal.changes.is_empty() {
        proposal.left_to_do.push(
            "Restart the server. A chunk that the pack was loading stays forced; /forceload query shows it.".into(),
        );
    }
    // It goes only if a new setup would write the same, so that no edit is lost.
    let path = host.path(Config::FILE_NAME);
    let is_ours = || {
        Draft::propose(host)
            .is_ok_and(|draft| fs::read(&path).is_ok_and(|it| it == draft.text.as_bytes()))
    };
    if has_config && is_ours() {
        proposal.changes.push(Change::Delete { path });
    } else if has_config {
        proposal
            .left_to_do
            .push("Delete rtp.toml if you have no use for it; it may hold your edits.".into());
    }
    Ok(proposal)
}
