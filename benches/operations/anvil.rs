//! The reader of worlds, on a generated one.

use criterion::Criterion;
use rtp_anvil::{Blocks, ChunkReader, RegionFile, World};
use tess_rtp_demo::DemoWorld;

use crate::measure::each;

const READS: &str = "the generated world can be read";

pub(crate) fn anvil(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("anvil");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("world");
    DemoWorld::new(1).radius(128).write(&path).expect("the world can be written");
    let dimension = World::open(&path).expect(READS).dimension(None).expect(READS);
    let region = dimension.regions().expect(READS).into_iter().next().expect(READS);

    let open = |region| RegionFile::open(&dimension, region).expect(READS).expect(READS);
    each(group, "open a region", &[region], open);

    let (file, mut reader) = (open(region), ChunkReader::new());
    each(group, "read a region's chunks", &[()], |()| {
        let (mut batch, mut finished) = (reader.batch(&file, |_| true), 0);
        while let Some(chunk) = batch.next_chunk() {
            finished += usize::from(chunk.expect(READS).is_finished());
        }
        finished
    });

    let mut batch = reader.batch(&file, |_| true);
    let chunk = batch.next_chunk().expect(READS).expect(READS);
    let paletted = (0..8).find_map(|y| match chunk.section(y)?.blocks().expect(READS) {
        Blocks::Paletted(_, indices) => Some(indices),
        _ => None,
    });
    let (indices, mut layer) = (paletted.expect("a section with several blocks"), [0; 256]);
    each(group, "unpack a layer", &[0, 5, 10, 15], |y| {
        indices.layer(y, std::hint::black_box(&mut layer)).expect(READS);
    });
}
