//! `plugins/GriefDefender/worlds/ENVIRONMENT/WORLD/ClaimData/TYPE/ID`: one claim a file, in blocks.

use std::path::{Path, PathBuf};

use rtp_curve::Rect;

use crate::error::Fault;
use crate::finder::Finder;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place, property, stem};
use crate::land::Land;
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{hocon, text};
use crate::worlds::{Where, parse_uid};

const CLAIM_DATA: &str = "ClaimData";

/// The environment, a world's name in several parts, and claims within claims.
const MAX_DEPTH: usize = 12;

#[derive(Debug)]
pub(super) struct GriefDefender;

impl Format for GriefDefender {
    fn source(&self) -> Source {
        Source::GriefDefender
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("plugins/GriefDefender/worlds")]
    }

    fn has_name(&self, name: &str) -> bool {
        parse_uid(name).is_some()
    }

    fn list(&self, folder: &Path, _: &Scope, finder: &mut Finder) -> Vec<PathBuf> {
        let path = folder.with_file_name("storage.conf");
        let in_sql = finder.settings(&path, |path| {
            text::parse(path, MAX_SMALL_FILE_BYTES, |text| {
                let method = property(text, &["storage-method"]).map(str::to_lowercase);
                Ok(method.is_some_and(|method| !method.contains("hocon")))
            })
        });
        if in_sql == Some(true) {
            finder.stored_in_sql(&path, self.source());
        }
        let (mut files, mut folders) = (Vec::new(), vec![(folder.to_owned(), 0, false)]);
        while let Some((folder, depth, has_claims)) = folders.pop() {
            let is_wanted = |name: &str| !has_claims || name != "wilderness" && !name.contains('.');
            for entry in finder.entries(&folder, is_wanted) {
                if !entry.is_dir() {
                    files.extend(has_claims.then_some(entry));
                } else if depth < MAX_DEPTH {
                    let has_claims = has_claims || entry.ends_with(CLAIM_DATA);
                    folders.push((entry, depth + 1, has_claims));
                }
            }
        }
        files
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        let world = world_of(path);
        let by_folder = world.as_deref().map_or(Where::Here, |name| scope.worlds.by_name(name));
        let claim = match text::parse(path, MAX_SMALL_FILE_BYTES, parse) {
            Err(_) if by_folder != Where::Here => None,
            claim => claim?,
        };
        if let Some((uid, rect)) = claim
            && claims
                .admits(scope.worlds.by_uid(&uid).unwrap_or(by_folder), &world.unwrap_or_default())
        {
            claims.push(&stem(path), Land::Rect(rect));
        }
        Ok(())
    }
}

/// The folders between the environment and `ClaimData`.
fn world_of(path: &Path) -> Option<String> {
    let above = path.iter().rev().skip_while(|part| *part != CLAIM_DATA).skip(1);
    let is_environment = |part: &str| matches!(part, "normal" | "nether" | "the_end" | "custom");
    let parts = above.map(|part| part.to_string_lossy());
    let mut name: Vec<_> = parts
        .enumerate()
        .take_while(|(place, part)| *place == 0 || !is_environment(part) && part != "worlds")
        .map(|(_, part)| part)
        .collect();
    name.reverse();
    (!name.is_empty()).then(|| name.join("/"))
}

/// The UUID of the world and the land, unless the claim is the wilderness, which covers everything.
fn parse(text: &str) -> Result<Option<(String, Rect)>, Fault> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let file = hocon::parse(text)?;
    let value = |key: &str| file.get_string_option(&format!("GriefDefender.{key}"));
    if value("claim-type").is_some_and(|kind| kind.to_lowercase().ends_with("wilderness")) {
        return Ok(None);
    }
    let corner = |key: &str| {
        let column = || {
            let text = value(key)?;
            let mut numbers = text.split(';').map(|number| number.trim().parse().ok());
            Some((numbers.next()??, numbers.nth(1)??))
        };
        column().ok_or_else(|| Fault::malformed(format!("expected `{key}=\"X;Y;Z\"`")))
    };
    let rect = Rect::new(corner("lesser-boundary-corner")?, corner("greater-boundary-corner")?);
    Ok(Some((value("world-uuid").unwrap_or_default(), rect)))
}
