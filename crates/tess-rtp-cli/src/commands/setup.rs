//! `rtp setup`.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{self, Path};

use anyhow::{Context, Result};
use tess_rtp::config::{Change, Proposal};
use tess_rtp::setup::words::{counted, printable};
use tess_rtp::setup::{PackPlan, ReadyArea};

use super::datapack::{report_shortages, stage};
use crate::args::SetupArgs;
use crate::exit::Ending;
use crate::output::file::{Destination, parent};
use crate::output::terminal::{self, BOLD};
use crate::output::{self, progress};

pub(super) fn run(args: &SetupArgs) -> Result<Ending> {
    let server = &path::absolute(&args.server)?;
    let proposal = if args.remove { Proposal::remove(server) } else { Proposal::install(server) }?;
    let name = |change: &Change| {
        let path = change.path();
        path.strip_prefix(server).unwrap_or(path).display().to_string()
    };
    let found = proposal.found.iter().map(|(heading, line)| format!("{heading:6}  {line}"));
    print_list("Found", found)?;
    let changes = proposal.changes.iter().map(|it| format!("{}: {}", name(it), it.summary()));
    print_list("To change", changes)?;
    if proposal.changes.is_empty() {
        terminal::note("there is nothing to change");
    } else if !args.yes && !is_agreed()? {
        terminal::note("nothing was changed; --yes agrees to these changes");
        return Ok(Ending::Done);
    }

    for change in &proposal.changes {
        if apply(change)? == Ending::TooFew {
            return Ok(Ending::TooFew);
        }
    }
    // The server reads no other file of ours.
    let uploads = proposal.changes.iter().filter(|it| !it.path().ends_with("rtp.toml")).map(name);
    let uploads = uploads.collect::<Vec<_>>().join(" and ");
    let on_a_panel = (!uploads.is_empty()).then(|| match args.remove {
        false => format!("If this folder is a copy from a panel, upload {uploads}, and keep the rest for next time."),
        true => format!("If this folder is a copy from a panel, do the same to {uploads} there."),
    });
    print_list("Left to do", on_a_panel.into_iter().chain(proposal.left_to_do))?;
    Ok(Ending::Done)
}

/// An item's further lines are indented below its first.
fn print_list(heading: &str, items: impl Iterator<Item = String>) -> Result<()> {
    let mut text = String::new();
    for item in items {
        for (number, line) in item.lines().enumerate() {
            let indent = if number == 0 { "  " } else { "      " };
            text += format!("{indent}{}", printable(line)).trim_end();
            text.push('\n');
        }
    }
    if text.is_empty() {
        Ok(())
    } else {
        output::print(&format!("{BOLD}{heading}{BOLD:#}\n{text}\n"))
    }
}

/// With no terminal there is nobody to ask.
fn is_agreed() -> Result<bool> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Ok(false);
    }
    output::print("Go ahead? [y/N] ")?;
    let answer = io::stdin().lines().next().transpose().context("cannot read the answer")?;
    Ok(answer.is_some_and(|it| ["y", "yes"].contains(&it.trim().to_lowercase().as_str())))
}

fn apply(change: &Change) -> Result<Ending> {
    match change {
        Change::Write { path, text, .. } => {
            let staged = Destination::new(path)?.stage(text.as_bytes())?;
            staged.sync()?;
            staged.publish()?;
        }
        Change::Pack { path, plan, areas, .. } => return install_pack(path, plan, areas),
        Change::Delete { path } => {
            fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
    }
    Ok(Ending::Done)
}

/// A pack with fewer spots than were asked for still does its job.
fn install_pack(path: &Path, plan: &PackPlan, areas: &[ReadyArea]) -> Result<Ending> {
    let folder = parent(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Destination::new(path)?;
    let spinner = progress::spinner("finding safe spots");
    let written = plan.write(areas, |zip| stage(path, zip))?;
    drop(spinner);
    report_shortages(&written.areas);
    let Some(staged) = written.staged else {
        terminal::note("no pack was installed; change rtp.toml, and run rtp setup again");
        return Ok(Ending::TooFew);
    };
    staged.publish()?;
    let spots = written.areas.iter().map(|area| area.kept + area.new).sum();
    terminal::note(format_args!("the pack has {}", counted(spots, "spot")));
    Ok(if spots > 0 { Ending::Done } else { Ending::TooFew })
}
