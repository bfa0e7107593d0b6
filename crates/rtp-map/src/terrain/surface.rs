//! What is seen of a chunk from above. Heightmaps play no part, since they can be stale.

use hashbrown::HashMap;
use rtp_anvil::{Biome, Blocks, Chunk, Damage, NumericBlock, Palette};
use rtp_landing::Block;

use super::colours::{Paint, Tints};
use crate::picture::{Rgb, blend, with_opacity};

/// Water of this depth hides its floor.
const DEEP: i32 = 28;
/// Under a roof, the ceiling is taken off down to so far below the lowest bedrock. Above that the
/// rock has only pockets, which would hide the caverns.
const CEILING: i32 = 24;
/// A column with nothing to see: the void, or rock from the ceiling down.
const DARK: Rgb = [0x17, 0x13, 0x1c];

/// Bounds on what is remembered, so that a world of ever new names cannot fill the memory.
const MOST_NAMES: usize = 8192;
const MOST_NAME_BYTES: usize = 512;

/// The top of one column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Top {
    pub(super) colour: Rgb,
    /// Of the highest block that is neither seen through nor water.
    pub(super) height: i16,
    pub(super) is_wet: bool,
}

/// How far the look down a column has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    InCeiling,
    InAir,
    UnderWater { surface: i32 },
}

/// Reads surfaces, and remembers the colours of the names that it has met.
#[derive(Debug, Default)]
pub(super) struct SurfaceReader {
    /// By the bytes of a palette's entry, which spares reading its properties.
    paints: HashMap<Box<[u8]>, Paint>,
    /// By `id << 4 | data`. Empty until a chunk from before 1.13 is met.
    numeric: Vec<Option<Paint>>,
    tints: HashMap<Box<str>, Tints>,
    /// The paints of the section at hand.
    palette: Vec<Paint>,
}

/// The columns of a chunk, as its layers are taken off from the top.
struct Descent {
    sights: [Sight; 256],
    /// The paint and the height at which each look has ended.
    ends: [(Paint, i32); 256],
    /// The columns whose looks go on.
    open: Vec<u8>,
}

impl Descent {
    #[inline]
    fn pass(&mut self, y: i32, mut paint_of: impl FnMut(usize) -> Paint) {
        self.open.retain(|&column| {
            let column = usize::from(column);
            let (paint, sight) = (paint_of(column), &mut self.sights[column]);
            match (*sight, paint) {
                (Sight::InAir, Paint::Clear) => {}
                (Sight::InCeiling, Paint::Clear) => *sight = Sight::InAir,
                (Sight::InCeiling, _) => {}
                (Sight::InAir, Paint::Water) => *sight = Sight::UnderWater { surface: y },
                (Sight::UnderWater { surface }, Paint::Clear | Paint::Water)
                    if surface - y < DEEP => {}
                _ => {
                    self.ends[column] = (paint, y);
                    return false;
                }
            }
            true
        });
    }
}

impl SurfaceReader {
    /// The top of each column, at `16 * z + x`.
    pub(super) fn read(
        &mut self,
        chunk: &Chunk<'_>,
        roof: Option<i32>,
    ) -> Result<[Top; 256], Damage> {
        let Descent { sights, ends, .. } = self.descend(chunk, roof)?;
        let mut tops = [Top { colour: DARK, height: 0, is_wet: false }; 256];
        // The game keeps one biome for each square of 4×4 columns.
        let mut squares = [None; 16];
        for (column, top) in tops.iter_mut().enumerate() {
            let (x, z, (paint, y)) = (column % 16, column / 16, ends[column]);
            let surface = match sights[column] {
                Sight::UnderWater { surface } => Some(surface),
                _ => None,
            };
            let mut tints = || match &mut squares[z / 4 * 4 + x / 4] {
                Some(tints) => Ok::<_, Damage>(*tints),
                none => Ok(*none.insert(self.tints(chunk.biome(x, surface.unwrap_or(y), z)?))),
            };
            let floor = match paint {
                Paint::Plain(colour) => colour,
                Paint::Grass => tints()?.grass,
                Paint::Foliage => tints()?.foliage,
                Paint::Clear | Paint::Water => DARK,
            };
            let colour = match surface {
                Some(surface) => under_water(floor, tints()?.water, (surface - y).min(DEEP)),
                None => floor,
            };
            *top = Top { colour, height: y as i16, is_wet: surface.is_some() };
        }
        Ok(tops)
    }

    fn descend(&mut self, chunk: &Chunk<'_>, roof: Option<i32>) -> Result<Descent, Damage> {
        let bottom = chunk.sections().next().map_or(0, |section| 16 * section.y());
        // A low cavern keeps more of its height.
        let cut = roof.map(|roof| roof - CEILING.min((roof - bottom) / 5).max(1));
        let mut descent = Descent {
            sights: [if roof.is_some() { Sight::InCeiling } else { Sight::InAir }; 256],
            ends: [(Paint::Clear, bottom); 256],
            open: (0..=u8::MAX).collect(),
        };
        let top = cut.or(chunk.sections().next_back().map(|section| 16 * section.y() + 15));
        let (top, mut layer) = (top.unwrap_or(bottom), [0; 256]);
        let mut is_sky = roof.is_none();
        for section in (bottom >> 4..=top >> 4).rev() {
            let blocks = chunk.section(section).map_or(Ok(Blocks::Empty), |it| it.blocks())?;
            if let Blocks::Paletted(palette, _) = blocks {
                self.load(palette)?;
            }
            is_sky &= match blocks {
                Blocks::Empty => true,
                Blocks::Paletted(..) => self.palette.iter().all(|paint| *paint == Paint::Clear),
                Blocks::Numeric(_) => false,
            };
            if is_sky {
                continue;
            }
            for y in (16 * section..=top.min(16 * section + 15)).rev() {
                let row = (y & 15) as usize;
                match blocks {
                    Blocks::Empty => descent.pass(y, |_| Paint::Clear),
                    Blocks::Paletted(_, indices) => {
                        indices.layer(row, &mut layer)?;
                        let paint_of = |column: usize| self.palette[usize::from(layer[column])];
                        // Most layers above the ground are one kind of air.
                        let is_air = roof.is_none()
                            && paint_of(0) == Paint::Clear
                            && layer.iter().fold(true, |same, index| same & (*index == layer[0]));
                        if !is_air {
                            descent.pass(y, paint_of);
                        }
                    }
                    Blocks::Numeric(blocks) => {
                        descent.pass(y, |it| self.numeric(blocks.get(it % 16, row, it / 16)));
                    }
                }
                if descent.open.is_empty() {
                    return Ok(descent);
                }
            }
        }
        Ok(descent)
    }

    fn load(&mut self, palette: Palette<'_>) -> Result<(), Damage> {
        self.palette.clear();
        for index in 0..palette.len() {
            let bytes = palette.encoded(index).unwrap_or_default();
            let paint = match self.paints.get(bytes) {
                Some(&paint) => paint,
                None => {
                    let name = palette.get(index)?.name();
                    let paint = Paint::of(&String::from_utf8_lossy(shortened(name)));
                    if self.paints.len() < MOST_NAMES && bytes.len() <= MOST_NAME_BYTES {
                        self.paints.insert(bytes.into(), paint);
                    }
                    paint
                }
            };
            self.palette.push(paint);
        }
        Ok(())
    }

    #[inline]
    fn numeric(&mut self, NumericBlock { id, data }: NumericBlock) -> Paint {
        self.numeric.resize(1 << 16, None);
        *self.numeric[usize::from(id << 4 | u16::from(data))]
            .get_or_insert_with(|| Paint::of(&Block::legacy(id, data).id().to_string()))
    }

    fn tints(&mut self, biome: Option<Biome<'_>>) -> Tints {
        let name = match biome {
            Some(Biome::Named(name)) if name.len() <= MOST_NAME_BYTES => name,
            _ => "plains",
        };
        self.tints.get(name).copied().unwrap_or_else(|| {
            let tints = Tints::of(name);
            if self.tints.len() < MOST_NAMES {
                self.tints.insert(name.into(), tints);
            }
            tints
        })
    }
}

fn shortened(name: &[u8]) -> &[u8] {
    &name[..name.len().min(MOST_NAME_BYTES)]
}

/// Shallow water shows its floor, and deep water is darker.
fn under_water(floor: Rgb, water: Rgb, depth: i32) -> Rgb {
    let water = blend(water, with_opacity([0x0a, 0x1c, 0x48], (depth * 150 / DEEP) as u8));
    blend(floor, with_opacity(water, (150 + depth * 12).min(255) as u8))
}
