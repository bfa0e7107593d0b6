//! `tess-storage` beside what one would write without it: a flat `Vec`, a hash map, an LRU cache.

mod boxes;
mod dense;
mod life;
mod marks;
mod measure;
mod sparse;
mod streamed;

use tess_rtp_benches::Suite;

fn main() -> std::io::Result<()> {
    let mut suite = Suite::new("storage");
    for rows in [life::run, boxes::run, marks::run, dense::run, sparse::run] {
        suite.group(rows);
    }
    streamed::run(&mut suite)?;
    suite.finish()
}
