//! The claims that one file holds in one dimension.

use crate::land::Land;

/// The names lie in one string, and claims in a row with one name share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClaimList {
    /// Each claim, and the number of its name.
    claims: Vec<(Land, u32)>,
    names: String,
    /// Where each name starts.
    starts: Vec<u32>,
    /// What the reader doubts, for a warning.
    pub(crate) remarks: Vec<String>,
}

impl ClaimList {
    /// A longer name is cut off: names are only shown and matched.
    const MAX_NAME_BYTES: usize = 256;

    pub(crate) fn push(&mut self, name: &str, land: Land) {
        self.named(name)(land);
    }

    /// Adds claims that have one name, and looks at the name only once.
    #[inline]
    pub(crate) fn named(&mut self, name: &str) -> impl FnMut(Land) {
        let mut number = None;
        move |land| {
            let number = *number.get_or_insert_with(|| self.number_for(name));
            self.claims.push((land, number));
        }
    }

    fn number_for(&mut self, name: &str) -> u32 {
        let name = &name[..name.floor_char_boundary(Self::MAX_NAME_BYTES)];
        if self.starts.last().is_none_or(|&start| self.names[start as usize..] != *name) {
            self.starts.push(self.names.len() as u32);
            self.names.push_str(name);
        }
        self.starts.len() as u32 - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.claims.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.claims.is_empty()
    }

    pub(crate) fn land(&self, place: usize) -> &Land {
        &self.claims[place].0
    }

    pub(crate) fn name(&self, place: usize) -> &str {
        let name = self.claims[place].1 as usize;
        let end = self.starts.get(name + 1).map_or(self.names.len(), |&end| end as usize);
        &self.names[self.starts[name] as usize..end]
    }
}
