//! The shape and climate of the land, sampled every four blocks and interpolated between.

use std::array;

use rtp_curve::ChunkPos;

use super::noise::{ease, fractal, hash, lerp};

/// The height of the sea's top block.
pub(super) const SEA: i32 = 62;
/// The height of a lava lake's top block.
pub(super) const LAVA: i32 = 68;

#[derive(Clone, Copy)]
pub(super) struct Relief {
    pub(super) height: f32,
    /// Negative at sea, zero at the coast.
    pub(super) inland: f32,
    pub(super) warmth: f32,
    pub(super) rain: f32,
    /// From 0 on ordinary land to 1 in the middle of a lava lake.
    pub(super) volcanic: f32,
}

impl Relief {
    /// Every column of a chunk, x fastest.
    pub(super) fn of_chunk(seed: u64, pos: ChunkPos) -> [Self; 256] {
        let origin = pos.origin();
        let grid: [[Self; 5]; 5] = array::from_fn(|z| {
            let at = |start: i32, step: usize| start.wrapping_add(4 * step as i32);
            array::from_fn(|x| Self::at(seed, at(origin.x, x), at(origin.z, z)))
        });
        array::from_fn(|column| {
            let (x, z) = (column % 16, column / 16);
            let along = |row: &[Self; 5]| row[x / 4].blend(row[x / 4 + 1], (x % 4) as f32 / 4.0);
            along(&grid[z / 4]).blend(along(&grid[z / 4 + 1]), (z % 4) as f32 / 4.0)
        })
    }

    fn at(seed: u64, x: i32, z: i32) -> Self {
        let noise = |layer, scale, octaves| fractal(hash(seed, layer, 0), x, z, scale, octaves);
        let sea = SEA as f32;

        // The origin is raised and spared its river, so that even the smallest world has land.
        let (east, south) = (x as f32, z as f32);
        let home = ease(200.0, 0.0, (east * east + south * south).sqrt());
        let inland = lerp(noise(0, 9, 6) + 0.09, 0.12, home);
        let to_river = noise(1, 9, 4).abs() + 0.1 * home * home;

        let mut height = sea + 0.5 + (inland * if inland < 0.0 { 90.0 } else { 40.0 }).max(-32.0);
        height += (noise(2, 6, 3) + 0.3).max(0.0) * 12.0 * ease(0.01, 0.2, inland);

        let highland = ease(0.1, 0.42, inland) * ease(-0.25, 0.15, noise(3, 9, 2));
        let ridge = (1.0 - 2.0 * noise(4, 7, 4).abs()).max(0.0);
        height += highland * ease(0.02, 0.2, to_river) * (45.0 + 70.0 * ridge * ridge);

        let volcanic = ease(0.16, 0.4, noise(5, 8, 3))
            * ease(0.03, 0.1, inland)
            * ease(0.05, 0.11, to_river)
            * ease(0.5, 0.1, highland)
            * (1.0 - home);
        height = lerp(height, LAVA as f32 + 0.5, ease(0.0, 0.5, volcanic));
        height = height.min(lerp(sea - 5.0, height, ease(0.01, 0.055, to_river)));

        Self { height, inland, warmth: noise(6, 10, 5), rain: noise(7, 8, 4), volcanic }
    }

    fn blend(self, other: Self, share: f32) -> Self {
        Self {
            height: lerp(self.height, other.height, share),
            inland: lerp(self.inland, other.inland, share),
            warmth: lerp(self.warmth, other.warmth, share),
            rain: lerp(self.rain, other.rain, share),
            volcanic: lerp(self.volcanic, other.volcanic, share),
        }
    }
}
