//! Land to keep out of. The lists add up: no layer drops another's file.

use anyhow::ensure;
use rtp_claims::Search;

use super::{JUDGING, build};
use crate::key::{Key, Topic};
use crate::values;

pub(super) static CLAIMS: Topic = Topic {
    heading: "Land to keep out of",
    commands: JUDGING,
    per_area: true,
    keys: &[
        Key::path(
            "exclude",
            "FILE",
            "Keep out of the rectangles (x1,z1,x2,z2) or circles (x,z,radius) in this CSV file",
            |o, file| build(&mut o.area.claims, Search::exclusions, file),
        )
        .list()
        .example(r#"["bases.csv"]"#),
        Key::path(
            "claims",
            "PATH",
            "Also obey this file or folder of a claim plugin, or selection of MCA Selector",
            |o, path| build(&mut o.area.claims, Search::claims, path),
        )
        .list()
        .example(r#"["selection.csv"]"#),
        Key::switch("no_claims", "Do not look for claims in the server's folder", |o, on| {
            o.area.claims = o.area.claims.clone().find_claims(!on);
        })
        .negation("find-claims"),
        Key::text(
            "ignore_claims",
            "PLUGIN",
            "Go on without the claims, homes or border of this plugin, as when they cannot be read",
            |o, text| build(&mut o.area.claims, Search::ignore, text.parse()?),
        )
        .list()
        .example(r#"["UltimateClaims"]"#),
        Key::text(
            "skip_claim",
            "PATTERN",
            "Leave out the claims whose NAME or PLUGIN:NAME matches, with * and ? as wildcards",
            |o, text| {
                ensure!(
                    !text.trim().is_empty(),
                    "expected a claim's name, such as spawn or mall-*"
                );
                build(&mut o.area.claims, Search::skip, text.trim())
            },
        )
        .list()
        .example(r#"["worldguard:district-*"]"#),
        Key::text(
            "claim_margin",
            "BLOCKS",
            "Grow each claim by this much on every side",
            |o, text| build(&mut o.area.claims, Search::margin, values::distance(text)?),
        )
        .default(|_| Search::DEFAULT_MARGIN.to_string()),
        Key::text(
            "avoid_homes",
            "BLOCKS",
            "Stay this far from players' beds and homes; 0 turns it off",
            |o, text| build(&mut o.area.claims, Search::avoid_homes, values::distance(text)?),
        )
        .default(|_| Search::DEFAULT_HOME_RADIUS.to_string()),
    ],
    ..Topic::PLAIN
};
