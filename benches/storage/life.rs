//! A step of Conway's Life, with the same formula on both sides.

use std::hint::black_box;

use tess_rtp_benches::{Row, Suite};
use tess_storage::{DenseWorld, Edge, Shape, Stencil, fields, schema, shape};

use crate::measure::{below, race};

const SIDE: usize = 512;

shape! { struct Board { origin: [-256, -256], size: [512, 512], chunk: [32, 32] } }
fields! { Alive: u8 = 0; }
schema! { struct Cells { alive: Alive } }

pub(crate) fn run(suite: &mut Suite) {
    let soup: Vec<_> = below(2, 8).take(SIDE * SIDE).map(|alive| alive as u8).collect();
    let mut world = DenseWorld::<Board, Cells>::new();
    world.view_mut::<Alive>(Board::BOUNDS).copy_from_slice(&soup);
    let mut life = Stencil::<Alive>::new(Edge::Value(0));
    let mut flat = Flat::new(&soup);

    for _ in 0..3 {
        step(&mut life, &mut world);
        flat.step();
    }
    assert!(world.view::<Alive>(Board::BOUNDS).to_vec().iter().eq(flat.rows().flatten()));

    let ours = || step(&mut life, black_box(&mut world));
    let [ours, theirs] = race(suite, 1, ours, || black_box(&mut flat).step());
    suite.push(
        Row::cost("A step of Life, 512 × 512 tiles", ours, "flat `Vec`", theirs).at_most(1.6),
    );
}

fn step(life: &mut Stencil<Alive>, world: &mut DenseWorld<Board, Cells>) {
    life.over(world).map::<Alive>(|cell| {
        let around: u8 = cell.neighbours().sum();
        u8::from(around | cell.value() == 3)
    });
}

/// Two boards of a constant width with a dead border, so that the loop has no edge case and is
/// vectorised.
struct Flat {
    now: Vec<[u8; SIDE + 2]>,
    next: Vec<[u8; SIDE + 2]>,
}

impl Flat {
    fn new(cells: &[u8]) -> Self {
        let mut now = vec![[0; SIDE + 2]; SIDE + 2];
        for (row, cells) in now[1..].iter_mut().zip(cells.chunks(SIDE)) {
            row[1..=SIDE].copy_from_slice(cells);
        }
        Self { next: now.clone(), now }
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.now[1..=SIDE].iter().map(|row| &row[1..=SIDE])
    }

    fn step(&mut self) {
        for ([above, row, below], out) in self.now.array_windows().zip(&mut self.next[1..]) {
            for x in 1..SIDE + 1 {
                let three = |row: &[u8; SIDE + 2]| row[x - 1] + row[x] + row[x + 1];
                let around = three(above) + row[x - 1] + row[x + 1] + three(below);
                out[x] = u8::from(around | row[x] == 3);
            }
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}
