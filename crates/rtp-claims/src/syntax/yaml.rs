//! YAML as Bukkit's plugins write it, within limits.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, Options};

use crate::error::{ErrorKind, Fault};
use crate::format::MAX_SMALL_FILE_BYTES;
use crate::syntax::text;

/// Of a file that holds all regions of a world. One with its flags and members can take a kilobyte.
pub(crate) const MAX_REGIONS_BYTES: u64 = 128 << 20;

const MAX_DEPTH: usize = 64;
/// Of anchors, and of aliases. The plugins' writer makes one wherever two regions share an object.
const MAX_ALIASES: usize = 250_000;
/// Of the values that anchors mark, and of those that aliases repeat.
const MAX_REPEATED: usize = 1_000_000;

/// A file that is empty, or all comments, gives the default.
pub(crate) fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T, Fault> {
    let value = serde_saphyr::from_str_with_options::<Option<T>>(text, options());
    value.map(Option::unwrap_or_default).map_err(|error| fault(&error))
}

/// For a file that may hold an address or a password.
pub(crate) fn parse_discreetly<T: DeserializeOwned + Default>(text: &str) -> Result<T, Fault> {
    parse(text).map_err(Fault::without_quotes)
}

pub(crate) fn read_settings<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Fault> {
    text::parse(path, MAX_SMALL_FILE_BYTES, parse_discreetly)
}

fn options() -> Options {
    let mut options = serde_saphyr::options! {
        // Two regions of one name are both obeyed, and no set of the keys is kept.
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::PassThrough,
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_aliases: MAX_ALIASES,
            max_anchors: MAX_ALIASES,
            max_merge_keys: MAX_ALIASES,
            max_recorded_anchor_events: MAX_REPEATED,
            enforce_alias_anchor_ratio: false,
            // The size of the file bounds these.
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: 256 << 20,
        },
    };
    options.alias_limits.max_total_replayed_events = MAX_REPEATED;
    options
}

fn fault(error: &Error) -> Fault {
    let limit = match (error.budget_breach(), error.original_error()) {
        (Some(BudgetBreach::Depth { .. }), _) => {
            format!("it nests deeper than the limit of {MAX_DEPTH}")
        }
        (Some(BudgetBreach::Aliases { .. } | BudgetBreach::Anchors { .. }), _) => {
            format!("it has more than the limit of {MAX_ALIASES} YAML anchors or aliases")
        }
        (Some(BudgetBreach::RecordedAnchorEvents { .. }), _)
        | (_, Error::AliasReplayLimitExceeded { .. }) => {
            format!("its YAML aliases repeat more than the limit of {MAX_REPEATED} values")
        }
        (Some(_), _) => error.to_string(),
        (None, _) => return Fault::of_parser(error, error.location().map(|at| at.line())),
    };
    Fault::new(ErrorKind::OverLimit, limit)
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;

    use super::*;

    #[test]
    fn aliases_that_multiply_meet_a_limit() {
        let level = |n: u32| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10));
        let text = format!("a0: &a0 x\n{}", (1..10).map(level).collect::<String>());
        // Reaching the real limit is slow in a debug build.
        let mut options = options();
        options.alias_limits.max_total_replayed_events = 1000;
        let error = serde_saphyr::from_str_with_options::<IgnoredAny>(&text, options).unwrap_err();
        assert!(
            fault(&error).to_string().starts_with("its YAML aliases repeat more than the limit")
        );
    }
}
