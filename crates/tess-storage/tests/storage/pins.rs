//! Pins, and the order of a sparse world's queries as chunks come and go.

use std::collections::{BTreeMap, BTreeSet};

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_storage::{ChunkKey, PinError, TileBox};

use crate::{Galaxy, MESH, Twelve, key, sparse};

#[test]
fn pinned_chunks_stay_and_the_rest_go_in_order_of_use() {
    let (mut world, mut rng) = (sparse::<Galaxy>(4), Pcg32::seed_from_u64(1));
    let (mut order, mut pins) = (Vec::<ChunkKey>::new(), BTreeMap::<ChunkKey, u32>::new());
    for _ in 0..5000 {
        let key = key(rng.next_u64() % 7);
        let (place, pinned) =
            (order.iter().position(|&other| other == key), pins.contains_key(&key));
        match rng.next_u32() % 7 {
            0 | 1 => {
                let full = place.is_none() && !pinned && order.len() + pins.len() == 4;
                let victim = full.then(|| order.remove(0));
                assert_eq!(
                    world.ensure_resident(key).unwrap().evicted().map(|it| it.key()),
                    victim
                );
                order.retain(|&other| other != key);
                order.extend((!pinned).then_some(key));
            }
            2 | 3 if pinned || place.is_some() && pins.len() < 3 => {
                assert_eq!(world.pin(key), Ok(()));
                order.retain(|&other| other != key);
                *pins.entry(key).or_default() += 1;
            }
            2 | 3 => assert_eq!(
                world.pin(key),
                Err(place.map_or(PinError::NotResident, |_| PinError::LastPage))
            ),
            4 => assert_eq!(world.evict(key).map(|it| it.key()), place.map(|at| order.remove(at))),
            _ => {
                assert_eq!(world.unpin(key), pinned);
                match pins.remove(&key) {
                    Some(1) => order.push(key),
                    Some(count) => _ = pins.insert(key, count - 1),
                    None => {}
                }
            }
        }
        let mut resident: Vec<_> = world.resident_chunk_keys().collect();
        resident[order.len()..].sort();
        assert!(resident.iter().eq(order.iter().chain(pins.keys())));
        assert_eq!(world.is_pinned(key), pins.contains_key(&key));
    }
}

#[test]
fn with_a_page_for_every_chunk_all_can_be_pinned() {
    let mut world = sparse::<Twelve>(12);
    for key in (0..12).map(key) {
        world.ensure_resident(key);
        assert_eq!(world.pin(key), Ok(()));
    }
    assert_eq!((world.victim_for(key(0)), world.ensure_resident(key(12))), (None, None));
    assert!(!world.ensure_resident(key(0)).unwrap().is_fresh());
}

#[test]
fn many_dirty_chunks_come_in_key_order_however_the_residents_change() {
    let (mut world, mut rng) = (sparse::<Galaxy>(300), Pcg32::seed_from_u64(2));
    let (mut dirty, mut snapshot) = (BTreeSet::new(), (world.clone(), BTreeSet::new()));
    for round in 0..300 {
        for _ in 0..rng.next_u32() % 60 {
            let key = key(rng.next_u64() % 500 * 0x0123_4567_89AB);
            let evicted = match rng.next_u32() % 8 {
                0 => world.evict(key),
                _ => world.ensure_resident(key).unwrap().evicted(),
            };
            evicted.inspect(|evicted| _ = dirty.remove(&evicted.key()));
            if let Some(mut meta) = world.meta_mut(key).filter(|_| rng.next_u32() % 2 == 0) {
                meta.mark_dirty(MESH, TileBox::EMPTY);
                dirty.insert(key);
            }
        }
        match round % 50 {
            20 => snapshot = (world.clone(), dirty.clone()),
            40 => {
                world.clone_from(&snapshot.0);
                dirty.clone_from(&snapshot.1);
            }
            _ => {}
        }
        let mut keys = vec![key(u64::MAX)];
        world.collect_dirty_chunks(MESH, &mut keys);
        assert!(keys[0] == key(u64::MAX) && keys[1..].iter().eq(&dirty), "round {round}");
    }
    assert!(dirty.len() > 100);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                (0..100).for_each(|_| assert!(world.dirty_chunks(MESH).iter().eq(&dirty)));
            });
        }
    });
}

#[test]
fn chunks_that_came_in_key_order_are_sorted_again_once_one_has_not() {
    let mut world = sparse::<Galaxy>(100);
    let mut admit = |keys: std::ops::Range<u64>| {
        for key in keys.map(key) {
            world.ensure_resident(key);
            world.meta_mut(key).unwrap().mark_dirty(MESH, TileBox::EMPTY);
        }
        // The first queries sort, and the later ones use what they have learned.
        [(); 4].map(|()| world.dirty_chunks(MESH))
    };
    assert!(admit(10..100).into_iter().all(|keys| keys.into_iter().eq((10..100).map(key))));
    assert!(admit(9..10).into_iter().all(|keys| keys.into_iter().eq((9..100).map(key))));
}
