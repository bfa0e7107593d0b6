//! Telling one world from another.

use std::fs;
use std::path::Path;

use twox_hash::XxHash64;

use crate::codec::{Decoder, Encoder, Flaw};

/// Which world a record is kept for. Two are the same world if their seeds are, or where either has no
/// seed, if their folders are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldId {
    pub(super) seed: Option<u64>,
    folder: u64,
}

impl WorldId {
    /// The world with this seed, if it is known, whose chunks are in `folder`. Only hashes are kept.
    pub fn new(seed: Option<i64>, folder: impl AsRef<Path>) -> Self {
        let folder = fs::canonicalize(&folder).unwrap_or_else(|_| folder.as_ref().to_owned());
        Self {
            seed: seed.map(|seed| XxHash64::oneshot(0, &seed.to_be_bytes())),
            folder: XxHash64::oneshot(0, folder.as_os_str().as_encoded_bytes()),
        }
    }

    /// The id to keep, or `None` if `stored` is another world's.
    pub(super) fn matching(self, stored: Self) -> Option<Self> {
        let same = self.seed.zip(stored.seed).map_or(self.folder == stored.folder, |(a, b)| a == b);
        same.then_some(Self { seed: self.seed.or(stored.seed), ..self })
    }

    pub(super) fn has_folder_of(self, other: Self) -> bool {
        self.folder == other.folder
    }

    /// `None` is a record that no world has used yet.
    pub(super) fn encode(id: Option<Self>, out: &mut Encoder) -> &mut Encoder {
        let Self { seed, folder } = id.unwrap_or(Self { seed: None, folder: 0 });
        let tag = if id.is_some() { seed.is_some().into() } else { NO_WORLD };
        out.u8(tag).u64(seed.unwrap_or(0)).u64(folder)
    }

    pub(super) fn decode(input: &mut Decoder<'_>) -> Result<Option<Self>, Flaw> {
        let (tag, seed, folder) = (input.u8()?, input.u64()?, input.u64()?);
        Ok((tag != NO_WORLD).then_some(Self { seed: (tag != 0).then_some(seed), folder }))
    }
}

const NO_WORLD: u8 = 2;
