//! Telling one world from another.

use std::fs;

use rtp_anvil::Dimension;
use twox_hash::XxHash64;

use super::codec::{Decoder, Encoder, Flaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) seed: Option<u64>,
    pub(super) path: u64,
}

impl Identity {
    pub(super) fn of(dimension: &Dimension) -> Self {
        // With an unreadable level.dat, the path decides.
        let seed = dimension.seed().ok().flatten();
        let folder = dimension.region_dir();
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        Self {
            seed: seed.map(|seed| XxHash64::oneshot(0, &seed.to_be_bytes())),
            path: XxHash64::oneshot(0, folder.as_os_str().as_encoded_bytes()),
        }
    }

    /// The identity to keep, or `None` if `stored` is another world's.
    pub(super) fn matching(self, stored: Self) -> Option<Self> {
        let same = self.seed.zip(stored.seed).map_or(self.path == stored.path, |(a, b)| a == b);
        same.then_some(Self { seed: self.seed.or(stored.seed), ..self })
    }

    pub(super) fn encode(self, out: &mut Encoder) -> &mut Encoder {
        out.u8(self.seed.is_some().into()).u64(self.seed.unwrap_or(0)).u64(self.path)
    }

    pub(super) fn decode(input: &mut Decoder<'_>) -> Result<Self, Flaw> {
        let (has_seed, seed) = (input.u8()? != 0, input.u64()?);
        Ok(Self { seed: has_seed.then_some(seed), path: input.u64()? })
    }
}
