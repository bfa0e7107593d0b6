//! The main operations of each library crate by themselves, to compare one commit with another.

mod anvil;
mod measure;
mod selection;
mod tess;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(30)
        .configure_from_args();
    for group in [
        tess::shape,
        tess::schema,
        tess::meta,
        tess::storage,
        selection::curve,
        selection::runtable,
        selection::sampler,
        selection::backlog,
        anvil::anvil,
    ] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
