//! Messages for people, on standard error. They are coloured only on a terminal.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use log::{Level, LevelFilter, Log, Metadata, Record};
use tess_rtp::setup::words::{grouped, printable};
use tess_rtp::setup::{Coverage, Shortage};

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

/// Says why there were too few spots.
pub(crate) fn shortage(shortage: &Shortage) {
    warning(&shortage.headline);
    let width = shortage.reasons.first().map_or(0, |reason| grouped(reason.chunks).len());
    for reason in &shortage.reasons {
        detail(format_args!("{:>width$}  {}", grouped(reason.chunks), reason.words));
    }
    shortage.coverage.iter().for_each(note);
}

/// Says so if most of an area is not generated.
pub(crate) fn coverage(coverage: Coverage) {
    if coverage.is_short() {
        note(coverage);
    }
}

/// Prints what the libraries log, from now on.
pub(crate) fn show_log() {
    if log::set_logger(&Terminal).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// The same for a service, whose every line has its time and level.
pub(crate) fn show_timed_log() {
    let mut logger = env_logger::Builder::new();
    logger.filter_module("rtp", LevelFilter::Info).filter_module("tess_", LevelFilter::Info);
    logger.format(|out, record| {
        let (time, message) = (out.timestamp_seconds(), record.args().to_string());
        writeln!(out, "{time} {:5} {}", record.level(), printable(&message))
    });
    logger.init();
}

struct Terminal;

impl Log for Terminal {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("rtp") || metadata.target().starts_with("tess_")
    }

    fn log(&self, record: &Record<'_>) {
        match record.level() {
            _ if !self.enabled(record.metadata()) => {}
            Level::Error => error(record.args()),
            Level::Warn => warning(record.args()),
            _ => note(record.args()),
        }
    }

    fn flush(&self) {}
}
