//! What a region file's header says of one chunk.

use super::SECTOR;

/// A chunk's entry in the header of its region file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ChunkEntry {
    location: u32,
    timestamp: u32,
}

impl ChunkEntry {
    #[inline]
    pub(super) fn new(location: [u8; 4], timestamp: [u8; 4]) -> Option<Self> {
        let (location, timestamp) = (u32::from_be_bytes(location), u32::from_be_bytes(timestamp));
        (location != 0).then_some(Self { location, timestamp })
    }

    /// When the chunk was last saved, in seconds since 1970. Some tools write zero or a constant.
    /// In a Linear file it is the time of the whole file, or zero.
    pub fn timestamp(self) -> u32 {
        self.timestamp
    }

    /// The first sector in the high 24 bits and the number of sectors in the low 8. Never zero.
    /// In a Linear file it only gives the order in which the chunks are stored.
    pub fn location(self) -> u32 {
        self.location
    }

    /// The offset of the first byte.
    pub(super) fn start(self) -> u64 {
        u64::from(self.location >> 8) * SECTOR as u64
    }

    /// The bytes that the sectors hold.
    pub(super) fn capacity(self) -> usize {
        (self.location & 0xff) as usize * SECTOR
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for ChunkEntry {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct ChunkEntry {
            location: std::num::NonZeroU32,
            timestamp: u32,
        }
        let ChunkEntry { location, timestamp } = ChunkEntry::deserialize(deserializer)?;
        Ok(Self { location: location.get(), timestamp })
    }
}
