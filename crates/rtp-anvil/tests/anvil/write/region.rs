//! Compression and region files.

use libdeflater::{CompressionLvl, Compressor};
use rtp_anvil::{ChunkPos, Compression};
use twox_hash::XxHash32;

/// Each compression, in the order of their numbers from 1.
pub(crate) const SCHEMES: [Compression; 4] =
    [Compression::Gzip, Compression::Zlib, Compression::None, Compression::Lz4];

pub(crate) fn compress(scheme: Compression, nbt: &[u8]) -> Vec<u8> {
    let mut deflate = Compressor::new(CompressionLvl::new(1).unwrap());
    let mut out = vec![0; deflate.gzip_compress_bound(nbt.len())];
    let len = match scheme {
        Compression::Gzip => deflate.gzip_compress(nbt, &mut out),
        Compression::Zlib => deflate.zlib_compress(nbt, &mut out),
        Compression::Lz4 => {
            let blocks =
                nbt.chunks(1500).enumerate().map(|(i, block)| lz4_block(block, i % 3 == 2));
            return blocks.chain([lz4_block(&[], true)]).collect::<Vec<_>>().concat();
        }
        _ => return nbt.to_vec(),
    };
    out.truncate(len.unwrap());
    out
}

pub(crate) fn lz4_block(block: &[u8], raw: bool) -> Vec<u8> {
    let mut packed = block.to_vec();
    if !raw {
        packed.resize(lz4_flex::block::get_maximum_output_size(block.len()), 0);
        let len = lz4_flex::block::compress_into(block, &mut packed).unwrap();
        packed.truncate(len);
    }
    let checksum = if block.is_empty() { 0 } else { XxHash32::oneshot(0x9747_b28c, block) };
    let numbers = [packed.len() as u32, block.len() as u32, checksum & 0x0fff_ffff];
    let token = [if raw { 0x16 } else { 0x26 }];
    [b"LZ4Block", &token[..], numbers.map(u32::to_le_bytes).as_flattened(), &packed].concat()
}

/// A compression byte and a body.
pub(crate) fn record(scheme: Compression, nbt: &[u8]) -> Vec<u8> {
    let id = SCHEMES.iter().position(|&known| known == scheme).unwrap() as u8 + 1;
    [vec![id], compress(scheme, nbt)].concat()
}

/// A file with these records in this order, its last sector unpadded. The `n`th has timestamp `n`.
pub(crate) fn region_file(records: &[(ChunkPos, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for (n, (pos, record)) in records.iter().enumerate() {
        file.resize(file.len().next_multiple_of(4096), 0);
        let location = (file.len() / 4096) << 8 | (record.len() + 4).div_ceil(4096).min(255);
        let slot = 4 * (pos.x.rem_euclid(32) + 32 * pos.z.rem_euclid(32)) as usize;
        file[slot..][..4].copy_from_slice(&(location as u32).to_be_bytes());
        file[4096 + slot..][..4].copy_from_slice(&(n as u32).to_be_bytes());
        file.extend((record.len() as u32).to_be_bytes());
        file.extend(record);
    }
    file
}
