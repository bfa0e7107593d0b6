//! What a verdict was reached on, and the one test of whether it still holds.

use std::num::NonZeroU64;

use crate::codec::{Decoder, Encoder, Flaw};

/// A value that changes whenever its chunk is written, such as a timestamp or a checksum.
///
/// A batch of chunks is read in the order of their stamps, which a format can make its order on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(NonZeroU64);

impl Stamp {
    /// The stamp of that value. Zero is the same stamp as `u64::MAX`.
    #[inline]
    pub fn new(value: u64) -> Self {
        Self(NonZeroU64::new(value).unwrap_or(NonZeroU64::MAX))
    }

    /// The value, which is never zero.
    #[inline]
    pub fn get(self) -> u64 {
        self.0.get()
    }
}

/// What is kept of a region's listing, to notice change later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// It stands for the file as a whole: its size and times.
    pub revision: u64,
    /// A hash of the stamps.
    pub digest: u64,
    /// The file was old enough that any later write must change its revision.
    pub settled: bool,
}

/// How a region differs from an earlier version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It does not.
    None,
    /// Some stamps differ.
    Stamped,
    /// The file was written and no stamp shows where.
    Unstamped,
}

impl Version {
    /// With no earlier version, nothing is known of what changed.
    #[inline]
    pub fn since(self, old: Option<Self>) -> Change {
        match old {
            Some(old) if self.digest != old.digest => Change::Stamped,
            Some(old) if self.revision == old.revision => Change::None,
            _ => Change::Unstamped,
        }
    }

    pub(super) fn encode(self, out: &mut Encoder) -> &mut Encoder {
        out.u64(self.revision).u64(self.digest).u8(self.settled.into())
    }

    pub(super) fn decode(input: &mut Decoder<'_>) -> Result<Self, Flaw> {
        Ok(Self { revision: input.u64()?, digest: input.u64()?, settled: input.u8()? != 0 })
    }
}

/// What is known of the bytes that a verdict was reached on, besides their stamp.
///
/// The game's stamps count whole seconds, so a chunk of the file's last second can be saved again under the
/// same stamp. For such a chunk a checksum is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Any save will change the stamp.
    ByStamp,
    /// They had this checksum, and the file has not been written since.
    Checked(u32),
    /// They had this checksum, and must be compared with it before the verdict is used.
    Unchecked(u32),
}

/// The state of a chunk's file when its verdict was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Basis {
    /// The chunk's stamp.
    pub stamp: Stamp,
    /// What else tells its bytes from others.
    pub content: Content,
}

impl Basis {
    /// The basis after the region has changed so, and gives the chunk this stamp. Returns `None` if the
    /// verdict is stale.
    #[inline]
    pub fn after(self, change: Change, stamp: Option<Stamp>) -> Option<Self> {
        let content = match (self.content, change) {
            _ if stamp != Some(self.stamp) => return None,
            (Content::ByStamp, Change::Unstamped) => return None,
            (Content::Checked(sum), Change::Stamped | Change::Unstamped) => Content::Unchecked(sum),
            (content, _) => content,
        };
        Some(Self { content, ..self })
    }

    /// Whether the verdict may be used with no look at the chunk's bytes.
    #[inline]
    pub fn is_sure(self) -> bool {
        !matches!(self.content, Content::Unchecked(_))
    }
}
