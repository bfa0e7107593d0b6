//! Messages for people, on standard error. They are coloured only on a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};

pub(crate) use super::escape::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

pub(crate) fn error(message: impl Display) {
    report(BAD, "error", &message);
}

pub(crate) fn warning(message: impl Display) {
    report(CAUTION, "warning", &message);
}

pub(crate) fn note(message: impl Display) {
    report(BOLD, "note", &message);
}

/// A further line of the last message.
pub(crate) fn detail(message: impl Display) {
    line(&format!("  {}", printable(&message.to_string())));
}

fn report(style: Style, label: &str, message: &dyn Display) {
    line(&format!("{style}{label}:{style:#} {}", printable(&message.to_string())));
}

fn line(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 chunk`, `1,024 chunks`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A block's or biome's name for people, who need no `minecraft:`.
pub(crate) fn short_name(name: &str) -> Cow<'_, str> {
    printable(name.strip_prefix("minecraft:").unwrap_or(name))
}
