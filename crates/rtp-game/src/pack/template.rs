//! Functions that are filled in from the files of `functions/`.
//!
//! In such a file `#> NAME` starts a function, and `%key%` stands for a value. A line is left out
//! if one of its keys has none, and so is a function with no command left.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::files::Function;
use crate::trigger::Trigger;

pub(super) const TRIGGER: &str = include_str!("functions/trigger.mcfunction");
pub(super) const MOVE: &str = include_str!("functions/move.mcfunction");
pub(super) const WARMUP: &str = include_str!("functions/warmup.mcfunction");

pub(super) struct Values(BTreeMap<String, Option<String>>);

impl Values {
    /// With `%name%`, the namespace.
    pub(super) fn new(name: &Trigger) -> Self {
        Self(BTreeMap::from([("name".to_owned(), Some(name.to_string()))]))
    }

    pub(super) fn set(&mut self, key: &str, value: impl Display) {
        self.maybe(key, Some(value));
    }

    pub(super) fn maybe(&mut self, key: &str, value: Option<impl Display>) {
        self.0.insert(key.to_owned(), value.map(|value| value.to_string()));
    }

    /// Keeps the lines with `%if_KEY%` or those with `%unless_KEY%`.
    pub(super) fn switch(&mut self, key: &str, is_on: bool) {
        self.maybe(&format!("if_{key}"), is_on.then_some(""));
        self.maybe(&format!("unless_{key}"), (!is_on).then_some(""));
    }

    /// The functions of each file that is wanted.
    pub(super) fn fill(&self, files: &[(&str, bool)]) -> Vec<Function> {
        let wanted = files.iter().filter(|&&(_, wanted)| wanted);
        let function = |text: &str| {
            let mut lines = text.lines().filter(|line| !line.is_empty());
            let name = lines.next()?.to_owned();
            let lines: Vec<_> = lines.filter_map(|line| self.fill_line(line)).collect();
            lines.iter().any(|line| !line.starts_with('#')).then(|| (name, lines.concat()))
        };
        wanted.flat_map(|(file, _)| file.split("#> ").skip(1)).filter_map(function).collect()
    }

    /// In one pass, so that a `%` in a value stays text.
    fn fill_line(&self, line: &str) -> Option<String> {
        let piece = |(at, piece)| if at % 2 == 0 { Some(piece) } else { self.0[piece].as_deref() };
        line.split('%').enumerate().map(piece).chain([Some("\n")]).collect()
    }
}
