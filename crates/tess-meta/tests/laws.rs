//! The rules of marking, clearing and observing.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_meta::{ActiveMask, ChunkKey, DirtyMask, Marks, MetaTable, ResidencyGeneration, TileBox};
use tess_shape::{Coord, Extent};

const MESH: DirtyMask = DirtyMask::bit(0);
const LIGHT: DirtyMask = DirtyMask::bit(31);

fn table() -> MetaTable {
    MetaTable::try_new(2).unwrap()
}

#[test]
fn an_empty_mask_changes_nothing() {
    let mut table = table();
    let mut chunk = table.get_mut(0).unwrap();
    chunk.mark_dirty(MESH, TileBox::tile([1, 1]));
    let before = *chunk;
    chunk.mark_dirty(DirtyMask::NONE, TileBox::tile([5, 5]));
    chunk.mark_topology_dirty(DirtyMask::NONE, TileBox::tile([5, 5]));
    chunk.clear_dirty(DirtyMask::NONE);
    chunk.mark_active(ActiveMask::NONE);
    chunk.clear_active(ActiveMask::NONE);
    assert_eq!(*chunk, before);
}

#[test]
fn the_first_box_is_stored_as_given_and_bounds_go_with_the_last_bit() {
    let mut table = table();
    let mut chunk = table.get_mut(0).unwrap();
    let hollow = TileBox::new(Coord::xy(-7, 90), Extent::xy(0, 3));
    chunk.mark_dirty(MESH, hollow);
    assert_eq!(chunk.dirty_bounds(), hollow);
    chunk.mark_dirty(LIGHT, TileBox::tile([2, 3]));
    chunk.clear_dirty(LIGHT);
    assert_eq!(chunk.dirty_bounds(), TileBox::tile([2, 3]));
    chunk.clear_dirty(MESH);
    assert_eq!((chunk.dirty_bounds(), chunk.content_version().get()), (TileBox::EMPTY, 2));
}

#[test]
fn only_a_change_of_content_makes_an_observation_stale() {
    let mut table = table();
    let mut chunk = table.get_mut(0).unwrap();
    chunk.mark_dirty(MESH, TileBox::EMPTY);
    let seen = chunk.observe_dirty(MESH);
    chunk.mark_topology_rebuilt();
    chunk.mark_active(ActiveMask::ALL);
    chunk.set_entity_count(4);
    assert!(chunk.is_current(seen));

    chunk.mark_dirty(LIGHT, TileBox::EMPTY);
    assert!(!chunk.clear_dirty_observed(seen));
    let seen = chunk.observe_dirty(MESH);
    chunk.mark_content_changed();
    assert!(!chunk.clear_dirty_observed(seen));
    assert_eq!(chunk.dirty_mask(), MESH | LIGHT);
}

#[test]
fn an_observation_clears_no_other_chunk_and_no_other_stay() {
    let mut table = table();
    let [seen, _] = [0, 1].map(|slot| {
        let mut chunk = table.get_mut(slot).unwrap();
        chunk.mark_dirty(MESH, TileBox::EMPTY);
        chunk.observe_dirty(MESH)
    });
    assert!(!table.get_mut(1).unwrap().clear_dirty_observed(seen));

    table.reset(0, ChunkKey::new(0), Some(ResidencyGeneration::FIRST));
    let mut chunk = table.get_mut(0).unwrap();
    chunk.mark_dirty(MESH, TileBox::EMPTY);
    assert_eq!(chunk.content_version(), seen.content_version());
    assert!(!chunk.clear_dirty_observed(seen));
}

#[test]
fn queries_agree_with_a_scan_across_words_and_blocks() {
    const SLOTS: usize = 2 * 4096 + 70;
    let mut table = MetaTable::try_new(SLOTS).unwrap();
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..40 {
        for _ in 0..100 {
            // Slots at the edges of words, so that words fill and empty again.
            let slot =
                (rng.next_u32() as usize % 131 * 64 + SLOTS - rng.next_u32() as usize % 8) % SLOTS;
            let bits = rng.next_u32() & rng.next_u32();
            let mut chunk = table.get_mut(slot).unwrap();
            match rng.next_u32() % 5 {
                0 => chunk.mark_dirty(DirtyMask::from_bits(bits), TileBox::EMPTY),
                1 => chunk.clear_dirty(!DirtyMask::from_bits(bits)),
                2 => chunk.mark_active(ActiveMask::from_bits(bits)),
                3 => chunk.clear_active(!ActiveMask::from_bits(bits)),
                _ => table.reset(slot, ChunkKey::new(0), None),
            }
        }
        for bits in [0, u32::MAX, 1 << (rng.next_u32() % 32), rng.next_u32() & rng.next_u32()] {
            let (dirty, active) = (DirtyMask::from_bits(bits), ActiveMask::from_bits(bits));
            let all: Vec<_> = table.iter().collect();
            let scan = (0..SLOTS).filter(|&slot| all[slot].dirty_mask().intersects(dirty));
            assert!(table.dirty_slots(dirty).eq(scan));
            let scan = (0..SLOTS).filter(|&slot| all[slot].active_mask().intersects(active));
            assert!(table.active_slots(active).eq(scan));
        }
    }
}

#[test]
fn a_table_too_large_is_an_error() {
    assert!(MetaTable::try_new(usize::MAX).is_err());
}

#[test]
fn clean_chunks_are_equal_whatever_was_marked_before() {
    let [a, b] = [[1, 1], [9, 9]].map(|tile| {
        let mut table = table();
        let mut chunk = table.get_mut(0).unwrap();
        chunk.mark_dirty(MESH, TileBox::tile(tile));
        let dirty = *chunk;
        chunk.clear_dirty(MESH);
        (dirty, *chunk)
    });
    assert!(a.0 != b.0 && a.1 == b.1);
}

#[test]
fn noted_marks_do_what_direct_ones_do() {
    let [fire, water] = [0, 1].map(ActiveMask::bit);
    let mut marks = Marks::default();
    marks.mark_topology_dirty(DirtyMask::NONE, TileBox::tile([90, 90]));
    assert!(marks.is_empty());
    marks.mark_dirty(MESH, TileBox::tile([1, 1]));
    marks.mark_topology_dirty(LIGHT, TileBox::tile([3, 2]));
    marks.mark_active(fire);
    marks.clear_active(fire | water);
    marks.mark_active(water);

    let mut table = table();
    let mut chunk = table.get_mut(0).unwrap();
    chunk.mark_active(fire);
    chunk.apply(&marks);
    assert_eq!((chunk.dirty_mask(), chunk.active_mask()), (MESH | LIGHT, water));
    assert_eq!(chunk.dirty_bounds(), TileBox::spanning([1, 1], [3, 2]));
    assert_eq!((chunk.content_version().get(), chunk.topology_version().get()), (1, 1));
}

#[test]
fn dirty_bounds_are_exact_however_far_out_they_lie() {
    let edges = [i64::MIN, -1 << 31, -1 << 15, 0, 1 << 15, 1 << 31, i64::MAX];
    let (mut table, mut rng) = (table(), Pcg32::seed_from_u64(2));
    let mut below = |bound: u32| rng.next_u32() % bound;
    for _ in 0..3000 {
        let (mut chunk, mut expected) = (table.get_mut(0).unwrap(), None);
        for _ in 0..3 {
            let origin = [(); 3].map(|()| {
                let edge = if below(3) == 0 { edges[below(7) as usize] } else { 0 };
                edge.saturating_add(i64::from(below(5)) - 3)
            });
            let tiles = TileBox::new(origin.into(), [(); 3].map(|()| below(5).into()).into());
            chunk.mark_dirty(MESH, tiles);
            expected = Some(expected.map_or(tiles, |so_far: TileBox| so_far.union(tiles)));
            assert_eq!(Some(chunk.dirty_bounds()), expected);
        }
        chunk.clear_dirty(MESH);
    }
}
