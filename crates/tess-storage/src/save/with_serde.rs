//! To serde, a page or a world is its saved bytes, so loading makes the same checks in any format.

use alloc::vec::Vec;
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::{Bounded, ChunkKey, Dense, Page, PagedShape, Residency, Sparse, StorableSchema, World};

impl<S: PagedShape, F: StorableSchema> Serialize for Page<'_, S, F> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> Serialize for World<S, F, R> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

impl<'de, S: PagedShape, F: StorableSchema> Deserialize<'de> for World<S, F, Dense> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&deserializer.deserialize_byte_buf(Bytes)?).map_err(Error::custom)
    }
}

impl<'de, S: PagedShape, F: StorableSchema> Deserialize<'de> for World<S, F, Bounded> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&deserializer.deserialize_byte_buf(Bytes)?).map_err(Error::custom)
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Sparse> {
    /// Deserializes a sparse world, for use in `#[serde(deserialize_with)]`. There is no
    /// `Deserialize`, because the budget must come from the program and not from the bytes. Needs
    /// the feature `serde`.
    ///
    /// # Errors
    ///
    /// Those of the deserializer and of [`Self::from_bytes`].
    pub fn deserialize_with_budget<'de, D: Deserializer<'de>>(
        deserializer: D,
        budget: usize,
    ) -> Result<Self, D::Error> {
        Self::from_bytes(&deserializer.deserialize_byte_buf(Bytes)?, budget).map_err(Error::custom)
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// [`Self::load_page`], for a serialized [`Page`]. Needs the feature `serde`.
    ///
    /// # Errors
    ///
    /// Those of the deserializer and of [`Self::load_page`].
    pub fn deserialize_page<'de, D: Deserializer<'de>>(
        &mut self,
        key: ChunkKey,
        deserializer: D,
    ) -> Result<(), D::Error> {
        self.load_page(key, &deserializer.deserialize_byte_buf(Bytes)?).map_err(Error::custom)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved page or world")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }

    fn visit_byte_buf<E: Error>(self, bytes: Vec<u8>) -> Result<Vec<u8>, E> {
        Ok(bytes)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Vec<u8>, A::Error> {
        core::iter::from_fn(|| bytes.next_element::<u8>().transpose()).collect()
    }
}
