//! Linear region files.

use twox_hash::{XxHash32, XxHash64};
use zstd_safe::{CCtx, CParameter};

const MAGIC: [u8; 8] = 0xc3ff_1318_3cca_9d9a_u64.to_be_bytes();
const B_MAGIC: [u8; 8] = (-0x2008_1225_0269_i64).to_be_bytes();
const TIME: [u8; 8] = 1_700_000_000_u64.to_be_bytes();

/// A version of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linear {
    V1,
    /// With this grid.
    V2(usize),
    Buffered2,
    Buffered3,
}

impl Linear {
    pub(crate) const ALL: [Self; 6] =
        [Self::V1, Self::V2(1), Self::V2(8), Self::V2(32), Self::Buffered2, Self::Buffered3];

    pub(crate) fn extension(self) -> &'static str {
        if matches!(self, Self::V1 | Self::V2(_)) { "linear" } else { "b_linear" }
    }

    /// A file with this NBT in these slots.
    pub(crate) fn file(self, chunks: &[(usize, Vec<u8>)]) -> Vec<u8> {
        let mut bitmap = [0; 128];
        chunks.iter().for_each(|(slot, _)| bitmap[slot / 8] |= 0x80 >> (slot % 8));
        self.wrap(&self.frames(chunks), bitmap)
    }

    /// What the frame of each bucket inflates to.
    pub(crate) fn frames(self, chunks: &[(usize, Vec<u8>)]) -> Vec<Option<Vec<u8>>> {
        let nbt = |slot| chunks.iter().find(|chunk| chunk.0 == slot).map_or(&[][..], |it| &it.1);
        let bucket = |slots: Vec<usize>| {
            let records = slots.iter().flat_map(|&slot| self.record(nbt(slot)));
            slots.iter().any(|&slot| !nbt(slot).is_empty()).then(|| records.collect())
        };
        match self {
            Self::V1 => {
                let table =
                    (0..1024).flat_map(|slot| [number(nbt(slot).len()), number(7)].concat());
                vec![Some(table.chain((0..1024).flat_map(nbt).copied()).collect())]
            }
            Self::V2(grid) => {
                let side = 32 / grid;
                let slot = |b: usize, c: usize| {
                    (b / grid * side + c / side) + 32 * (b % grid * side + c % side)
                };
                let slots = |b| (0..side * side).map(|c| slot(b, c)).collect();
                (0..grid * grid).map(slots).map(bucket).collect()
            }
            Self::Buffered2 => vec![bucket((0..1024).collect()).or(Some(vec![0; 4096]))],
            Self::Buffered3 => (0..16).map(|b| bucket((64 * b..64 * b + 64).collect())).collect(),
        }
    }

    /// A file whose frames inflate to these bytes. Only `.linear` 2 has the bitmap.
    pub(crate) fn wrap(self, frames: &[Option<Vec<u8>>], bitmap: [u8; 128]) -> Vec<u8> {
        let packed: Vec<_> =
            frames.iter().map(|it| it.as_deref().map_or(vec![], |it| self.zstd(it))).collect();
        match self {
            Self::V1 => {
                let head = [&MAGIC[..], &[1], &TIME, &[1, 0, 0], &number(packed[0].len()), &[0; 8]];
                [&head.concat()[..], &packed[0], &MAGIC].concat()
            }
            Self::V2(grid) => {
                let head = [&MAGIC[..], &[3], &TIME, &[grid as u8], &[0; 8], &bitmap].concat();
                let row = |frame: &Vec<u8>| {
                    let hash = XxHash64::oneshot(0, frame).to_be_bytes();
                    [&number(frame.len())[..], &[1], &hash].concat()
                };
                let table: Vec<_> = packed.iter().flat_map(row).collect();
                [&head[..], b"\x03abc\0\0\0\x07\0", &table, &packed.concat(), &MAGIC].concat()
            }
            Self::Buffered2 => [&B_MAGIC[..], &[2], &TIME, &[1], &packed[0]].concat(),
            Self::Buffered3 => {
                let (mut head, mut body) =
                    ([&B_MAGIC[..], &[3, 1, 0, 0, 7, 0x21]].concat(), vec![]);
                for (plain, packed) in frames.iter().zip(&packed) {
                    head.extend(
                        plain.as_ref().map_or(0, |_| 142 + body.len() as u64).to_be_bytes(),
                    );
                    if let Some(plain) = plain {
                        body.extend(
                            [&number(plain.len())[..], &number(packed.len()), packed].concat(),
                        );
                    }
                }
                [head, body].concat()
            }
        }
    }

    /// A frame as the servers' streams write it: it does not state its size, and it has no checksum
    /// of its own where the file gives it one.
    pub(crate) fn zstd(self, plain: &[u8]) -> Vec<u8> {
        let (mut context, mut packed) =
            (CCtx::create(), Vec::with_capacity(zstd_safe::compress_bound(plain.len())));
        context.set_parameter(CParameter::CompressionLevel(1)).unwrap();
        context.set_parameter(CParameter::ContentSizeFlag(false)).unwrap();
        context.set_parameter(CParameter::ChecksumFlag(!matches!(self, Self::V2(_)))).unwrap();
        context.compress2(&mut packed, plain).unwrap();
        packed
    }

    fn record(self, nbt: &[u8]) -> Vec<u8> {
        match (self, nbt.len()) {
            (Self::V2(_), 0) => vec![0; 12],
            (Self::V2(_), len) => [&number(len + 8)[..], &TIME, nbt].concat(),
            (_, 0) => vec![0; 4],
            (_, len) => {
                let hash = XxHash32::oneshot(0x0721, nbt).to_be_bytes();
                [&number(len + 16)[..], &number(len), &TIME, &hash, nbt].concat()
            }
        }
    }
}

fn number(value: usize) -> [u8; 4] {
    (value as u32).to_be_bytes()
}
