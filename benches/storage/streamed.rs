//! What streaming adds to a sparse world and to its store, and what a delta costs.

use std::{hint::black_box, io};

use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use tess_storage::{
    ChunkCoord, Delta, DenseWorld, DirtyMask, DiskStore, MemoryStore, PagedShape, Shape,
    SparseWorld, Store, StreamedWorld, TileBox, fields, schema, shape,
};

use crate::measure::{BATCH, below, race};

shape! {
    struct Plane { chunk: [32, 32] }
    struct SmallPages { size: [1024, 1024], chunk: [32, 32] }
    struct LargePages { size: [1024, 1024], chunk: [256, 256] }
}
fields! { Terrain: u16 = 0; Cost: u16 = 1; }
schema! { struct Ground { terrain: Terrain, cost: Cost } }

const PAGE_BYTES: usize = SparseWorld::<Plane, Ground>::PAGE_BYTE_SIZE;
const SEND: DirtyMask = DirtyMask::bit(0);

pub(crate) fn run(suite: &mut Suite) -> io::Result<()> {
    suite.group(resident_read);
    suite.try_group(|suite| {
        let folder = tempfile::tempdir()?;
        let open = |name| DiskStore::open(folder.path().join(name)).map_err(io::Error::other);
        let [ours, theirs] = stream(suite, open("ours")?, open("theirs")?);
        let row =
            Row::cost("Stream a chunk in, edited and out, on disk", ours, "the store", theirs);
        suite.push(row.at_most(1.3));
        io::Result::Ok(())
    })?;
    suite.group(|suite| {
        let [ours, theirs] = stream(suite, MemoryStore::new(), MemoryStore::new());
        suite.push(Row::cost("The same, in memory", ours, "the store", theirs));
    });
    suite.group(deltas);
    suite.note(
        "A streamed chunk has 4 KiB, and 1,024 make one save. A store in memory only copies a page, \
         so that row shows what encoding, checking and decoding it cost.",
    );
    Ok(())
}

fn resident_read(suite: &mut Suite) {
    let area = TileBox::spanning([0, 0], [255, 255]);
    let mut sparse = SparseWorld::<Plane, Ground>::with_budget(64 * PAGE_BYTES);
    Plane::chunks_in(area).for_each(|key| _ = sparse.ensure_resident(key));
    sparse.view_mut::<Terrain>(area).fill_with(|tile| (tile.x * tile.y) as u16);
    let mut streamed =
        StreamedWorld::<Plane, Ground, _>::new(MemoryStore::new(), 64 * PAGE_BYTES, |_, _| {});
    streamed
        .load(area)
        .expect("it fits")
        .view_mut::<Terrain>(area)
        .copy_from(sparse.view::<Terrain>(area));

    let tiles = below(256, 20).zip(below(256, 21)).map(|(x, y)| [x as i64, y as i64]);
    let tiles: Vec<_> = tiles.take(BATCH as usize).collect();
    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&mut streamed);
            tiles
                .iter()
                .try_fold(0, |sum, &tile| Some(sum + u64::from(world.get::<Terrain>(tile).ok()?)))
        },
        || {
            let world = black_box(&sparse);
            tiles
                .iter()
                .try_fold(0, |sum, &tile| Some(sum + u64::from(*world.field::<Terrain>(tile)?)))
        },
    );
    suite.push(Row::cost("Streamed read of a resident tile", ours, "sparse", theirs).at_most(1.1));
}

/// Each side reads and writes the same pages of 4 KiB, and commits. Ours has room for 16 of them.
fn stream<St: Store<Error: std::fmt::Debug>>(
    suite: &Suite,
    ours: St,
    mut theirs: St,
) -> [Quantity; 2] {
    const CHUNKS: i64 = 1024;
    let chunks = || (0..CHUNKS).map(|n| ChunkCoord::xy(n % 32, n / 32));
    let mut world = StreamedWorld::<Plane, Ground, _>::new(ours, 16 * PAGE_BYTES, |_, _| {});
    let walk = |world: &mut StreamedWorld<Plane, Ground, St>| {
        for chunk in chunks() {
            let mut page = world.chunk_mut(chunk).expect("the store works");
            page.column_mut::<Terrain>()[0] ^= 1;
        }
        world.save().expect("the store works");
    };
    walk(&mut world);
    for chunk in chunks() {
        let page = world.chunk(chunk).expect("the store works").to_bytes();
        theirs.write(chunk, &page).expect("the store works");
    }
    theirs.commit().expect("the store works");

    suite.race([
        Contender::new(CHUNKS as u64, || walk(&mut world)),
        Contender::new(CHUNKS as u64, || {
            for chunk in chunks() {
                let page =
                    theirs.read(chunk).expect("the store works").expect("a page").into_owned();
                theirs.write(chunk, &page).expect("the store works");
            }
            theirs.commit().expect("the store works");
        }),
    ])
}

fn deltas(suite: &mut Suite) {
    const EDITS: u64 = 1024;
    /// Sends one tile at a time, and returns the most bytes that one took.
    fn exchange<S: PagedShape>() -> impl FnMut() -> usize {
        let [mut server, mut client] = [(); 2].map(|()| DenseWorld::<S, Ground>::new());
        server.track_deltas(SEND);
        let tiles = below(1024, 22).zip(below(1024, 23)).map(|(x, y)| [x as i64, y as i64]);
        let tiles: Vec<_> = tiles.take(EDITS as usize).collect();
        move || {
            let mut most = 0;
            for &tile in &tiles {
                *server.edit::<Terrain>(tile, SEND).expect("in bounds") ^= 1;
                for delta in server.take_deltas() {
                    let received = Delta::from_bytes(delta.as_bytes()).expect("it is whole");
                    client.apply_delta(&received, SEND).expect("it is in order");
                    most = most.max(delta.as_bytes().len());
                }
            }
            most
        }
    }

    let [large, small] = suite.race([
        Contender::new(EDITS, exchange::<LargePages>()),
        Contender::new(EDITS, exchange::<SmallPages>()),
    ]);
    let name = "Take and apply a delta of one tile, pages of 256 × 256";
    suite.push(Row::cost(name, large, "32 × 32", small).at_most(1.3));
    let bytes = Quantity::bytes(exchange::<LargePages>()() as u64);
    suite.push(Row::figure("A delta of one tile", bytes).at_most(63.0));
}
