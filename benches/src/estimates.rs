//! Timing contenders in turn with criterion.

use std::{fs, path::Path, time::Duration};

use criterion::{Bencher, Criterion};

use crate::{Quantity, Suite, race::undisturbed_nanos};

/// A contender for [`Suite::criterion`]: what one would pass to `Criterion::bench_function`.
pub type Routine<'a> = &'a mut dyn FnMut(&mut Bencher<'_>);

impl Suite {
    /// Runs the routines in turn under criterion, and returns each one's time per operation: the
    /// lowest decile, over several rounds, of criterion's median. One iteration does `operations`
    /// operations. A routine takes about 0.5 s in quick mode and 2 s in full mode.
    ///
    /// # Panics
    /// If criterion leaves no estimate.
    pub fn criterion<const N: usize>(
        &self,
        group: &str,
        operations: u64,
        mut routines: [(&str, Routine<'_>); N],
    ) -> [Quantity; N] {
        let dir = self.report_dir.join("criterion");
        let mut samples = [const { Vec::new() }; N];
        for round in 0..self.pick(5, 11) {
            for at in (0..N).map(|turn| (turn + round) % N) {
                let (name, routine) = &mut routines[at];
                // With one benchmark in the folder, its estimate is found without knowing how
                // criterion turns names into paths.
                let _ = fs::remove_dir_all(&dir);
                Criterion::default()
                    .output_directory(&dir)
                    .warm_up_time(Duration::from_millis(self.pick(15, 30)))
                    .measurement_time(Duration::from_millis(self.pick(60, 130)))
                    .sample_size(20)
                    .nresamples(1001)
                    .bench_function(&format!("{group}: {name}"), routine);
                let nanos = read_median(&dir)
                    .unwrap_or_else(|| panic!("criterion left no estimate in {}", dir.display()));
                samples[at].push(nanos / operations as f64);
            }
        }
        samples.map(undisturbed_nanos)
    }
}

fn read_median(dir: &Path) -> Option<f64> {
    let mut entries = fs::read_dir(dir).ok()?.flatten();
    let json = entries.find_map(|entry| fs::read(entry.path().join("new/estimates.json")).ok())?;
    serde_json::from_slice::<serde_json::Value>(&json).ok()?["median"]["point_estimate"].as_f64()
}
