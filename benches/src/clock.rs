//! Clocks that leave out what other programs take from the machine.
//!
//! All but [`processor_time`] read Linux's `/proc`. Without it they are the wall clock.

use std::{
    collections::HashMap,
    ffi::OsString,
    fs,
    hint::black_box,
    process,
    time::{Duration, Instant},
};

use cpu_time::{ProcessTime, ThreadTime};

/// The unit of the times in `/proc/stat` and `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

/// The processor time that all threads of this process use during `work`.
pub fn processor_time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = ProcessTime::now();
    black_box(work());
    start.elapsed()
}

/// The time that `work` takes by the wall clock.
pub fn wall_time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The time of a call that must not wait: this thread's processor time, but the wall time if the
/// thread slept or blocked.
pub fn call_time<T>(work: impl FnOnce() -> T) -> Duration {
    let sleeps = || sleeps(&fs::read_to_string("/proc/thread-self/status").ok()?);
    let (before, start) = (sleeps(), ThreadTime::now());
    let wall = wall_time(work);
    let used = start.elapsed();
    if before.is_some() && sleeps() == before { used.min(wall) } else { wall }
}

fn sleeps(status: &str) -> Option<u64> {
    let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
    count?.trim().parse().ok()
}

/// The wall time, less the time for which a worker, on average, was ready to run but had no core.
/// A worker that is idle or waits for a lock still uses this clock's time.
///
/// The workers are all threads of this process but the main one.
#[derive(Debug)]
pub struct WorkerClock {
    start: Instant,
    workers: u32,
    /// For each thread, how long it had waited for a core at the start, and when last seen.
    waits: HashMap<OsString, [Duration; 2]>,
}

impl WorkerClock {
    /// Starts the clock for that many workers, which need not exist yet.
    pub fn start(workers: u32) -> Self {
        let waits = waits().map(|(thread, wait)| (thread, [wait; 2])).collect();
        Self { start: Instant::now(), workers, waits }
    }

    /// The time since the start. A worker that has ended counts as it was at the last call.
    pub fn elapsed(&mut self) -> Duration {
        waits().for_each(|(thread, wait)| self.waits.entry(thread).or_default()[1] = wait);
        let waited: Duration = self.waits.values().map(|&[first, last]| last - first).sum();
        self.start.elapsed().saturating_sub(waited / self.workers)
    }
}

fn waits() -> impl Iterator<Item = (OsString, Duration)> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let main = OsString::from(process::id().to_string());
    threads.filter(move |thread| thread.file_name() != main).filter_map(|thread| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        Some((thread.file_name(), Duration::from_nanos(figures.split(' ').nth(1)?.parse().ok()?)))
    })
}

/// The wall time of `work`, less other programs' share of the cores: what we used and what nobody
/// used, over the number of cores. It is good to about 10 ms.
///
/// We are this process, the children that it waits for, and the process `helper`.
pub fn machine_time<T>(helper: Option<u32>, work: impl FnOnce() -> T) -> Duration {
    let read = || {
        let (mut ticks, cores) = idle_ticks(&fs::read_to_string("/proc/stat").ok()?)?;
        for id in helper.into_iter().chain([process::id()]) {
            ticks += used_ticks(&fs::read_to_string(format!("/proc/{id}/stat")).ok()?)?;
        }
        Some(TICK.mul_f64(ticks as f64 / cores as f64))
    };
    let (before, wall) = (read(), wall_time(work));
    read().zip(before).map_or(wall, |(after, before)| after.saturating_sub(before))
}

/// The ticks in which cores were idle or waited for a disk, and the number of cores.
fn idle_ticks(stat: &str) -> Option<(u64, usize)> {
    let mut lines = stat.lines().filter(|line| line.starts_with("cpu"));
    Some((sum(lines.next()?.split_whitespace().skip(4).take(2))?, lines.count()))
}

/// The user and system ticks of a process and of its ended children.
fn used_ticks(stat: &str) -> Option<u64> {
    // The program's name comes first, in brackets, and may hold anything.
    sum(stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4))
}

fn sum<'a>(numbers: impl Iterator<Item = &'a str>) -> Option<u64> {
    numbers.map(|number| number.parse::<u64>().ok()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_right_fields_of_proc_are_read() {
        let status = "nonvoluntary_ctxt_switches:\t9\nvoluntary_ctxt_switches:\t42\n";
        assert_eq!(sleeps(status), Some(42));
        let stat = "cpu  1 2 4 800 16 32 64\ncpu0 0 0 0 1 1\ncpu1 0 0 0 1 1\nctxt 5\n";
        assert_eq!(idle_ticks(stat), Some((816, 2)));
        let stat = "7 (a) b) S 1 7 7 0 -1 4194560 90 80 70 60 1000 200 30 4 20 0 1";
        assert_eq!(used_ticks(stat), Some(1234));
    }

    /// A sleep never ends early, so this holds on any machine.
    #[test]
    fn a_call_that_sleeps_is_charged_for_it() {
        let nap = Duration::from_millis(20);
        // Unless the thread lost its core for the whole nap, and so never slept.
        assert!((0..10).any(|_| call_time(|| std::thread::sleep(nap)) >= nap));
    }
}
