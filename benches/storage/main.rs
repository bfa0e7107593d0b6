//! `tess-storage` beside what one would write without it: a flat `Vec`, a hash map, an LRU cache.

mod boxes;
mod dense;
mod first_release;
mod life;
mod marks;
mod measure;
mod sparse;

use tess_rtp_benches::Suite;

fn main() -> std::io::Result<()> {
    let mut suite = Suite::new("storage");
    life::run(&mut suite);
    boxes::run(&mut suite);
    marks::run(&mut suite);
    dense::run(&mut suite);
    sparse::run(&mut suite);
    suite.finish()
}
