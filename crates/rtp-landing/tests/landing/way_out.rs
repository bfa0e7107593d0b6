//! The walk across chunks, against its plain twin and in drawn cases.

use std::collections::{BTreeMap, BTreeSet};

use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use rtp_landing::{Block, BlockClass, BlockPos, ChunkPos, Progress, Rect, Rule, Walk};

use crate::grid::{Grid, columns, nether};
use crate::laws::Dice;
use crate::walker::{self, Place};

/// A chunk that is not in the map is ungenerated, and `None` is a damaged one.
type World = BTreeMap<ChunkPos, Option<Grid>>;

/// Runs a walk to its end. Returns whether it got out, and the chunks that it asked for.
fn finish(walk: &mut Walk, rule: &Rule, world: &World) -> (bool, Vec<ChunkPos>) {
    let mut asked = Vec::new();
    while let Progress::Needs(chunk) = walk.advance() {
        asked.push(chunk);
        match world.get(&chunk) {
            Some(Some(grid)) => {
                walk.show(rule, grid);
                // No result may depend on which layers are kept.
                if chunk.x % 2 == 0 {
                    walk.keep_nearby_layers(rule, grid, 3);
                }
            }
            Some(None) => walk.show_wall(chunk),
            None => walk.show_ungenerated(chunk),
        }
    }
    (walk.advance() == Progress::Out, asked)
}

fn reached(walk: &Walk) -> BTreeSet<Place> {
    let mut places = BTreeSet::new();
    for chunk in walk.chunks() {
        for (y, set) in walk.reached(chunk) {
            let inside = columns().filter(|&(x, z)| set.contains(x, z));
            let place = |(x, z)| (16 * chunk.x + i32::from(x), y, 16 * chunk.z + i32::from(z));
            places.extend(inside.map(place));
        }
    }
    places
}

/// Rough ground under an uneven ceiling, with pools and litter, and now and then a chunk missing.
fn rough_world(dice: &mut Dice) -> World {
    const LITTER: &[&str] = &[
        "stone",
        "water",
        "water",
        "lava",
        "oak_fence",
        "oak_leaves",
        "magma_block",
        "air",
        "oak_fence[waterlogged=true]",
        "somemod:thing",
    ];
    let (patch, roughness) = (dice.pick(&[1, 2, 2, 4]), dice.pick(&[3, 5, 6, 8, 9]));
    let (litter, ceiling) = (dice.pick(&[0, 150, 500]), dice.pick(&[9, 11, 99]));
    let sea = dice.pick(&[0, 0, 3]);
    let mut world = World::new();
    for position in (-2..2).flat_map(|x| (-2..2).map(move |z| ChunkPos::new(x, z))) {
        let mut grid = Grid { position, ..Grid::air(-4..10) };
        let ground: Vec<_> = (0..256).map(|_| dice.below(roughness)).collect();
        for (x, z) in columns().map(|(x, z)| (usize::from(x), usize::from(z))) {
            let (top, roof) = (ground[z / patch * 16 + x / patch], ceiling - dice.below(3));
            for (y, layer) in grid.blocks.iter_mut().enumerate() {
                if y < top || y > roof {
                    layer[z][x] = Block::new("stone");
                } else if y < sea {
                    layer[z][x] = Block::new("water");
                }
            }
        }
        for _ in 0..litter {
            let block = Block::parse(dice.pick(LITTER));
            grid.blocks[dice.below(14)][dice.below(16)][dice.below(16)] = block;
        }
        match dice.below(24) {
            0 => {}
            1 => _ = world.insert(position, Some(Grid { finished: false, ..grid })),
            2 | 3 => _ = world.insert(position, None),
            _ => _ = world.insert(position, Some(grid)),
        }
    }
    world
}

/// The layers of each finished chunk, as they are to someone on foot.
fn classes(world: &World) -> BTreeMap<(i32, i32), Vec<[[BlockClass; 16]; 16]>> {
    let (rule, fence) = (Rule::default(), Block::parse("oak_fence[waterlogged=true]"));
    let class = |block| if block == fence { BlockClass::Obstacle } else { rule.classify(block) };
    let layers = |grid: &Grid| grid.blocks.iter().map(|it| it.map(|row| row.map(class))).collect();
    let finished = world.values().flatten().filter(|grid| grid.finished);
    finished.map(|grid| ((grid.position.x, grid.position.z), layers(grid))).collect()
}

#[test]
fn the_walk_equals_its_plain_twin() {
    let mut outcomes = BTreeMap::new();
    let rules = [Rule::default(), nether()].map(|rule| {
        [5, 12, 20, 32].map(|blocks| rule.to_builder().way_out(blocks).build().unwrap())
    });
    for seed in 0..24 {
        let mut dice = Dice(Pcg64::seed_from_u64(seed));
        let (world, rules) = (rough_world(&mut dice), &rules[usize::from(seed % 3 == 0)]);
        let grid = |x: i32, z: i32| world.get(&ChunkPos::new(x >> 4, z >> 4));
        let is_new = |x, z| grid(x, z).is_none_or(|it| it.as_ref().is_some_and(|it| !it.finished));
        let classes = classes(&world);
        // One walk serves all, so that what it has seen of a chunk is often too little.
        let mut walk = Walk::new();
        for _ in 0..60 {
            let rule = &rules[dice.below(rules.len())];
            let border = dice.pick(&[None, None, Some(Rect::new((-21, -13), (12, 18)))]);
            let inside = |x, z| border.is_none_or(|border| border.contains(x, z));
            let class = |x: i32, y: i32, z: i32| {
                let chunk = classes.get(&(x >> 4, z >> 4)).filter(|_| inside(x, z));
                chunk.map_or(BlockClass::Unknown, |layers| {
                    let layer = layers.get((y + 4) as usize);
                    layer.map_or(BlockClass::Free, |layer| layer[z as usize & 15][x as usize & 15])
                })
            };
            let (x, z) = (dice.below(40) as i32 - 20, dice.below(40) as i32 - 20);
            let stands = |&y: &i32| {
                let is_free = |y| class(x, y, z) == BlockClass::Free;
                class(x, y - 1, z).is_ground() && is_free(y) && is_free(y + 1)
            };
            let Some(y) = (-4..10).find(stands) else { continue };
            let (from, case) = (BlockPos::new(x, y, z), format!("seed {seed}, from {x}, {y}, {z}"));

            let away = |to_x: i32, to_z: i32| (to_x - x).abs().max((to_z - z).abs());
            let room = border.map(|_| away(-21, -13).max(away(12, 18)));
            let distance = room.unwrap_or(i32::MAX).min(rule.way_out().into());
            let twin = walker::search(&class, (x, y, z), 3, |(x, _, z)| {
                let sides = [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)];
                let meets_new_land = sides.iter().any(|&(x, z)| is_new(x, z) && inside(x, z));
                away(x, z) >= distance || (meets_new_land && rule.roof().is_none())
            });
            walk.start(rule, from, border);
            assert_eq!(finish(&mut walk, rule, &world).0, twin.is_ok(), "{case}");
            let chunks: Vec<_> = walk.chunks().collect();
            *outcomes.entry((twin.is_ok(), chunks.len() > 1)).or_insert(0) += 1;
            if let Err(places) = twin {
                assert_eq!(reached(&walk), places, "{case}");
            } else {
                // No other chunk plays a part.
                let mut walled = Walk::new();
                let all = (-4..4).flat_map(|x| (-4..4).map(move |z| ChunkPos::new(x, z)));
                all.filter(|it| !chunks.contains(it)).for_each(|it| walled.show_wall(it));
                walled.start(rule, from, border);
                assert!(finish(&mut walled, rule, &world).0, "{case}");
            }

            let near = Rect::new((x - 6, z - 6), (x + 6, z + 6));
            let near = border.map_or(near, |border| border.intersection(near).unwrap());
            let class =
                |x, y, z| if near.contains(x, z) { class(x, y, z) } else { BlockClass::Unknown };
            let places = walker::search(&class, (x, y, z), 1, |_| false).unwrap_err();
            walk.start_round_trips(from, near);
            assert!(!finish(&mut walk, rule, &world).0);
            assert_eq!(reached(&walk), places, "{case}");
            let last = *places.last().unwrap();
            assert!(walker::search(&class, last, 3, |at| at == (x, y, z)).is_ok(), "{case}");
        }
    }
    assert!(outcomes.len() == 4 && outcomes.values().all(|&count| count >= 25), "{outcomes:?}");
}

/// A meadow of seven by seven chunks, in which the eight around the middle one are `ring`.
fn meadow_with(ring: Option<Grid>) -> World {
    let chunk = |position: ChunkPos| {
        let in_ring = position.x.abs().max(position.z.abs()) == 1;
        let grid = if in_ring { ring.clone() } else { Some(Grid::meadow()) };
        (position, grid.map(|grid| Grid { position, ..grid }))
    };
    (-3..=3).flat_map(|x| (-3..=3).map(move |z| ChunkPos::new(x, z))).map(chunk).collect()
}

#[test]
fn what_a_player_can_cross_and_what_not() {
    let (rule, meadow) = (Rule::default(), Grid::meadow);
    let steps_down = |depth: i32| meadow().layers(64 - depth..64, "air");
    for (case, ring, is_out) in [
        ("a step up", Some(meadow().layer(64, "stone")), true),
        ("a wall of two", Some(meadow().layers(64..66, "stone")), false),
        ("a fence", Some(meadow().layer(64, "oak_fence")), false),
        ("a step under a low ceiling", Some(meadow().layer(64, "stone").layer(66, "stone")), false),
        ("a ditch", Some(steps_down(1)), true),
        ("a pit with no way up", Some(steps_down(2)), false),
        ("a lake", Some(meadow().layers(55..64, "water")), true),
        ("a frozen lake", Some(meadow().layers(55..63, "water").layer(63, "ice")), true),
        ("a flooded tunnel", Some(meadow().layers(64..66, "water").layer(66, "stone")), false),
        ("fences in water", Some(meadow().layer(63, "oak_fence[waterlogged=true]")), false),
        ("whirlpools", Some(meadow().layers(55..64, "bubble_column[drag=true]")), false),
        ("magma", Some(meadow().layer(63, "magma_block")), false),
        ("berry bushes", Some(meadow().layer(64, "sweet_berry_bush")), false),
        ("unknown ground", Some(meadow().layer(63, "somemod:quicksand")), false),
        ("unfinished chunks", Some(Grid { finished: false, ..meadow().layer(63, "lava") }), true),
        ("damaged chunks", None, false),
    ] {
        let mut walk = Walk::new();
        walk.start(&rule, BlockPos::new(7, 64, 7), None);
        assert_eq!(finish(&mut walk, &rule, &meadow_with(ring)).0, is_out, "{case}");
    }

    let near = Rule::builder().way_out(12).build().unwrap();
    for (depth, is_out) in [(3, true), (4, false)] {
        let mut walk = Walk::new();
        walk.start(&near, BlockPos::new(7, 64, 7), None);
        assert_eq!(finish(&mut walk, &near, &meadow_with(Some(steps_down(depth)))).0, is_out);
    }
}

#[test]
fn under_a_roof_land_that_is_not_generated_is_a_wall() {
    let unfinished = meadow_with(Some(Grid { finished: false, ..Grid::meadow() }));
    let absent = World::from([(ChunkPos::new(0, 0), Some(Grid::meadow()))]);
    for world in [unfinished, absent] {
        for (rule, is_out) in [(Rule::default(), true), (nether(), false)] {
            let mut walk = Walk::new();
            walk.start(&rule, BlockPos::new(7, 64, 7), None);
            assert_eq!(finish(&mut walk, &rule, &world).0, is_out);
        }
    }
}

#[test]
fn open_land_costs_three_chunks_and_a_second_walk_none() {
    let (rule, world, mut walk) = (Rule::default(), meadow_with(Some(Grid::meadow())), Walk::new());
    for (x, z, expected) in [(0, 15, 3), (7, 7, 0)] {
        walk.start(&rule, BlockPos::new(x, 64, z), None);
        let (is_out, asked) = finish(&mut walk, &rule, &world);
        assert_eq!((is_out, asked.len(), walk.chunks().count()), (true, expected, 3));
    }
}

#[test]
fn a_chunk_that_turns_out_to_be_damaged_takes_its_way_with_it() {
    let mut world = meadow_with(None);
    let east = ChunkPos::new(1, 0);
    world.insert(east, Some(Grid { position: east, ..Grid::meadow() }));
    let (rule, mut walk) = (Rule::default(), Walk::new());
    walk.start(&rule, BlockPos::new(7, 64, 7), None);
    assert!(finish(&mut walk, &rule, &world).0);
    walk.show_wall(east);
    assert!(!finish(&mut walk, &rule, &world).0);
}
