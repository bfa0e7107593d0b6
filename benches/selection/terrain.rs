//! Generated maps of bad chunks, and their runs along each curve.

use std::ops::Range;

use rtp_curve::{ChunkPos, Curve, Key};

/// About 40% of the chunks are bad in each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    /// Seas and continents, at the scale that gives about 1,300 runs at radius 256.
    Smooth,
    /// The same, with one chunk in 40 of the land bad too. Bins of every form are mixed.
    Speckled,
    /// Each chunk is bad or not by chance: the most runs.
    Noisy,
}

impl Terrain {
    pub(crate) const ALL: [Self; 3] = [Self::Smooth, Self::Speckled, Self::Noisy];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Smooth => "smooth",
            Self::Speckled => "speckled",
            Self::Noisy => "noisy",
        }
    }

    fn is_bad(self, ChunkPos { x, z }: ChunkPos) -> bool {
        let sea = || 0.75 * waves(1, x, z, 70.0) + 0.25 * waves(2, x, z, 21.0) < 0.45;
        match self {
            Self::Smooth => sea(),
            Self::Speckled => chance(3, x, z) < 0.025 || sea(),
            Self::Noisy => chance(4, x, z) < 0.4,
        }
    }
}

/// A number in `0..1` that depends on nothing but its arguments.
fn chance(layer: u64, x: i32, z: i32) -> f32 {
    let place = u64::from(x.cast_unsigned()) << 32 | u64::from(z.cast_unsigned());
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(mix(place) + layer)) >> 40) as f32 / (1 << 24) as f32
}

/// Value noise in `0..1`, with features about `length` chunks across.
fn waves(layer: u64, x: i32, z: i32, length: f32) -> f32 {
    let cell = |at: i32| {
        let (whole, part) = ((at as f32 / length).floor(), (at as f32).rem_euclid(length) / length);
        (whole as i32, part * part * (3.0 - 2.0 * part))
    };
    let ((x, along_x), (z, along_z)) = (cell(x), cell(z));
    let row = |z| chance(layer, x, z) * (1.0 - along_x) + chance(layer, x + 1, z) * along_x;
    row(z) * (1.0 - along_z) + row(z + 1) * along_z
}

/// Whether each chunk is bad, in the order of one curve's keys.
pub(crate) struct Marks(pub(crate) Vec<bool>);

impl Marks {
    /// The square of whole tiles that holds `radius`: along our curve, and along a plain spiral.
    pub(crate) fn generate(terrain: Terrain, radius: u32) -> (Self, Self) {
        let curve = Curve::REGIONS;
        let len = curve.keys_within(radius);
        let chunks = (0..len).map(|key| curve.chunk(Key::new(key)).expect("a key of the curve"));
        let ours = Self(chunks.map(|chunk| terrain.is_bad(chunk)).collect());

        // The square's middle is that of tile 0.
        let (mut chunk, mut spiral) = (ChunkPos::new(15, 15), Vec::new());
        for (leg, (dx, dz)) in (2..).zip([(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle()) {
            for _ in 0..(leg / 2).min(ours.0.len() - spiral.len()) {
                spiral.push(ours.0[curve.key(chunk).expect("a chunk of the curve").get() as usize]);
                chunk = ChunkPos::new(chunk.x + dx, chunk.z + dz);
            }
            if spiral.len() == ours.0.len() {
                break;
            }
        }
        (ours, Self(spiral))
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.len() as u64
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        let mut end = 0;
        self.0.chunk_by(|a, b| a == b).filter_map(move |alike| {
            let start = end;
            end += alike.len() as u64;
            alike[0].then_some(start..end)
        })
    }

    /// The good keys in order: what select must answer.
    pub(crate) fn good_keys(&self) -> Vec<u64> {
        (0..).zip(&self.0).filter(|&(_, &bad)| !bad).map(|(key, _)| key).collect()
    }
}
