//! A progress bar on standard error, drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tess_rtp::survey::RegionReport;

/// The bar is erased when it is dropped.
pub(crate) fn bar(length: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{bar:30}] {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// For work whose length is not known. It turns, and counts the time.
pub(crate) fn spinner(work: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()).tick_chars("|/-\\ "))
        .with_message(work)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

/// Shows how far a scan has got. The bar goes with the last region, before any warning.
pub(crate) fn of_scan() -> impl Fn(&RegionReport) {
    let bar = bar(0, "region files");
    move |region| {
        let (done, all) = region.progress();
        bar.set_length(all as u64);
        bar.set_position(done as u64);
        if done == all {
            bar.finish_and_clear();
        }
    }
}
