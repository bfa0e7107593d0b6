use std::collections::BTreeSet;

use rtp_sampler::{
    Candidate, ChunkPos, Curve, Key, Order, Overlap, Rect, RunTable, Sampler, Shape, Stride,
    TileEdge, area_table,
};

use crate::{over_table, rng, unevenness};

fn distance(a: &Candidate, b: &Candidate) -> u32 {
    a.chunk.x.abs_diff(b.chunk.x).max(a.chunk.z.abs_diff(b.chunk.z))
}

#[test]
fn lattice_draws_are_a_tile_apart_in_a_phase_and_half_in_the_next() {
    for (seed, edge) in (0..).zip([TileEdge::P8, TileEdge::P16, TileEdge::P32]) {
        let curve = Curve::new(ChunkPos::new(11, -4), edge).unwrap();
        let shape = Shape::circle((0, 0), 2 * edge.chunks()).unwrap();
        let mut sampler = Sampler::shape_builder(curve, shape)
            .order(Order::Lattice)
            .build(&mut rng(seed))
            .unwrap();
        for key in (0..20_000).step_by(7) {
            sampler.mark(Key::new(key));
        }
        let draws: Vec<Candidate> = sampler.draws().collect();
        assert!(draws.is_sorted_by_key(|draw| draw.phase));
        assert_eq!(draws.last().unwrap().phase + 1, edge.chunks().pow(2));
        for (index, a) in draws.iter().enumerate() {
            for b in draws[index + 1..].iter().take_while(|b| b.phase <= a.phase + 1) {
                assert!(distance(a, b) >= edge.chunks() >> (b.phase - a.phase), "{a:?} and {b:?}");
            }
        }
    }
}

#[test]
fn the_first_lattice_draws_of_one_tile_form_an_even_grid() {
    let draws: Vec<Candidate> =
        over_table(RunTable::new(1_024), Order::Lattice, 9).draws().collect();
    for spacing in [16, 8, 4, 2] {
        let count = 1_024 / (spacing * spacing) as usize;
        let offsets: BTreeSet<_> = draws[..count]
            .iter()
            .map(|draw| (draw.chunk.x % spacing, draw.chunk.z % spacing))
            .collect();
        assert_eq!(offsets.len(), 1);
    }
}

#[test]
fn an_accumulate_phase_takes_every_sth_rank() {
    let builder =
        Sampler::builder(Curve::REGIONS, RunTable::new(4_096)).stride(Stride::Resolution(4));
    let mut sampler = builder.build(&mut rng(10)).unwrap();
    assert_eq!(sampler.phases(), 16);
    let keys: Vec<u64> = sampler.draws().map(|draw| draw.key.get()).collect();
    // Bit reversal: the first 2ⁿ phases together take every (S/2ⁿ)-th.
    for stride in [16, 8, 4, 2] {
        assert!(keys[..4_096 / stride as usize].iter().all(|key| key % stride == keys[0] % stride));
    }
}

#[test]
fn strides_follow_their_formulas_and_clamps() {
    let wide = |stride: Stride| stride.resolve(TileEdge::P32, 1 << 40);
    assert_eq!(
        [0, 1, 2, 3, 5, 32, u32::MAX].map(Stride::Resolution).map(wide),
        [1, 1, 4, 16, 64, 1_024, 1_024]
    );
    assert_eq!(
        [0, 1, 2, 3, 8, 17, u32::MAX].map(Stride::UniqueRadius).map(wide),
        [1, 1, 16, 32, 256, 1_024, 1_024]
    );
    let adaptive = [0, 63, 64, 255, 256, 1_023, 1_024, 8_191, 8_192]
        .map(|good| Stride::Adaptive.resolve(TileEdge::P32, good));
    assert_eq!(adaptive, [1, 1, 4, 4, 16, 16, 64, 64, 256]);
    assert_eq!(Stride::Adaptive.resolve(TileEdge::P8, 1 << 40), 64);
    assert_eq!(
        [3, 8, 127, 128].map(|good| Stride::Resolution(32).resolve(TileEdge::P32, good)),
        [1, 2, 16, 32]
    );
}

#[test]
fn orders_parse_from_their_names() {
    for &order in Order::ALL {
        assert_eq!(order.to_string().parse(), Ok(order));
        assert!("spiral".parse::<Order>().unwrap_err().to_string().contains(order.name()));
    }
}

/// 18 keys in phases of 5, 5, 4 and 4 are the worst case for a stride.
#[test]
fn the_first_draw_favours_no_chunk() {
    let curve = Curve::new(ChunkPos::new(0, 0), TileEdge::P8).unwrap();
    for (order, len) in [(Order::Accumulate, 18), (Order::Reject, 100), (Order::Lattice, 192)] {
        let builder =
            Sampler::builder(curve, RunTable::new(len)).order(order).stride(Stride::Resolution(2));
        let mut counts = vec![0; len as usize];
        for seed in 0..8_000 {
            counts[builder.clone().build(&mut rng(seed)).unwrap().draw().unwrap().key.get()
                as usize] += 1;
        }
        assert!(unevenness(&counts) < 4.0, "{order}");
    }
}

#[test]
fn the_first_draws_spread_over_the_whole_area() {
    for &order in Order::ALL {
        for side in [32, 256] {
            let square = Rect::new((0, 0), (side - 1, side - 1));
            let table = area_table(Curve::REGIONS, square, |_| Overlap::Inside);
            let sixteenth =
                |draw: Candidate| (draw.chunk.x * 4 / side * 4 + draw.chunk.z * 4 / side) as usize;
            let mut first_ten = [0; 16];
            for seed in 0..100 {
                let cells: Vec<usize> = over_table(table.clone(), order, seed)
                    .draws()
                    .take(100)
                    .map(sixteenth)
                    .collect();
                let distinct = |cells: &[usize]| cells.iter().collect::<BTreeSet<_>>().len();
                assert!(
                    distinct(&cells[..10]) >= 4 && distinct(&cells) >= 14,
                    "{order}, seed {seed}"
                );
                cells[..10].iter().for_each(|&cell| first_ten[cell] += 1);
            }
            assert!(unevenness(&first_ten) < 4.0, "{order}");
        }
    }
}
