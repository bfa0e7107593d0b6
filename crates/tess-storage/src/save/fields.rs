//! The text by which a save names its fields, and how those of an older one map to today's.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{any::TypeId, fmt::Write};

use tess_schema::FieldVisitor;

use super::LoadError;
use crate::{Field, Has, Storable, StorableSchema};

/// The longest schema of another version that is read.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// The most of a save's text that an error keeps.
const MAX_QUOTED_BYTES: usize = 1024;

/// The schema as a save names it: `Ground { terrain: u16, cost: f32 }`.
pub(crate) fn describe<F: StorableSchema>() -> String {
    struct Names(String, &'static str);

    impl<F> FieldVisitor<F> for Names {
        fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
        where
            F: Has<T>,
        {
            self.0.extend([core::mem::replace(&mut self.1, ", "), name, ": "]);
            write!(self.0, "{}", T::Value::name()).expect("the name of a type can be written");
        }
    }

    let mut names = Names(String::with_capacity(128), " { ");
    names.0.push_str(F::NAME);
    F::visit(&mut names);
    names.0 + " }"
}

/// Where a save has each field.
pub(crate) enum Layout {
    /// As the schema writes them today.
    Current,
    Older {
        /// For each field and converted field of the schema in turn, if the save has it: the bytes
        /// of one tile in the fields before it.
        offsets: Vec<Option<usize>>,
        tile_bytes: usize,
    },
}

impl Layout {
    /// `expected` is the text of [`describe`].
    pub(super) fn of<F: StorableSchema>(saved: &[u8], expected: &str) -> Result<Self, LoadError> {
        if saved == expected.as_bytes() {
            return Ok(Self::Current);
        }
        let text = str::from_utf8(saved).ok().filter(|text| text.len() <= MAX_TEXT_BYTES);
        let is_ours = |name: &&str| *name == F::NAME || F::FORMER_NAMES.contains(name);
        let Some((_, fields)) = text.and_then(parse).filter(|(name, _)| is_ours(name)) else {
            return Err(LoadError::OtherSchema { saved: quoted(saved), expected: expected.into() });
        };
        let mut matcher = Matcher { fields, sources: Vec::new(), filled: Vec::new() };
        F::visit(&mut matcher);

        let (mut starts, mut tile_bytes) = (Vec::new(), 0);
        for field in &matcher.fields {
            starts.push(tile_bytes);
            tile_bytes += field.bytes.ok_or_else(|| field.refusal())?;
        }
        let offsets = matcher.sources.iter().map(|source| source.map(|at| starts[at])).collect();
        Ok(Self::Older { offsets, tile_bytes })
    }

    pub(crate) fn tile_bytes<F: StorableSchema>(&self) -> usize {
        match self {
            Self::Current => F::SAVED_TILE_BYTES,
            Self::Older { tile_bytes, .. } => *tile_bytes,
        }
    }

    /// The offset of the field that is visited after `visited` others, and is at `current` today.
    pub(super) fn offset(&self, visited: usize, current: Option<usize>) -> Option<usize> {
        match self {
            Self::Current => current,
            Self::Older { offsets, .. } => offsets[visited],
        }
    }
}

struct SavedField<'a> {
    name: &'a str,
    value: &'a str,
    /// Known once the schema has said what becomes of the field.
    bytes: Option<usize>,
    /// The type of today's field of this name, if that is another.
    expected: Option<String>,
}

impl SavedField<'_> {
    fn refusal(&self) -> LoadError {
        let [field, saved] = [self.name, self.value].map(|text| quoted(text.as_bytes()));
        match self.expected.clone() {
            Some(expected) => LoadError::ChangedType { field, saved, expected },
            None => LoadError::LostField { field, saved },
        }
    }
}

fn quoted(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(MAX_QUOTED_BYTES)]).into()
}

/// The name and the fields. A comma within brackets is part of a type.
fn parse(text: &str) -> Option<(&str, Vec<SavedField<'_>>)> {
    let (name, list) = text.strip_suffix(" }")?.split_once(" { ")?;
    let mut depth = 0;
    let fields = list.split(|letter| {
        depth += i32::from("<[({".contains(letter)) - i32::from(">])}".contains(letter));
        letter == ',' && depth == 0
    });
    let fields = fields.map(|field| {
        let (name, value) = field.trim_start().split_once(": ")?;
        Some(SavedField { name, value, bytes: None, expected: None })
    });
    Some((name, fields.collect::<Option<_>>()?))
}

/// Gives each saved field to the first of the schema's that takes it.
struct Matcher<'a> {
    fields: Vec<SavedField<'a>>,
    /// For each field and converted field that was visited, its place in `fields`.
    sources: Vec<Option<usize>>,
    /// The tags that have a source. A second would overwrite the first.
    filled: Vec<TypeId>,
}

impl Matcher<'_> {
    fn unclaimed(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name && field.bytes.is_none())
    }

    fn claim(&mut self, name: &str, value: String, bytes: usize, tag: TypeId) {
        let mut source = self.unclaimed(name).filter(|_| !self.filled.contains(&tag));
        if let Some(field) = source.map(|at| &mut self.fields[at]) {
            if field.value == value {
                field.bytes = Some(bytes);
                self.filled.push(tag);
            } else {
                field.expected.get_or_insert(value);
                source = None;
            }
        }
        self.sources.push(source);
    }
}

impl<F> FieldVisitor<F> for Matcher<'_> {
    fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
    where
        F: Has<T>,
    {
        self.claim(name, T::Value::name().to_string(), T::Value::BYTES, TypeId::of::<T>());
    }

    fn converted<V: Storable, T: Field>(&mut self, name: &'static str, _: fn(V) -> T::Value)
    where
        F: Has<T>,
    {
        self.claim(name, V::name().to_string(), V::BYTES, TypeId::of::<T>());
    }

    fn dropped(&mut self, name: &'static str, bytes: usize) {
        if let Some(at) = self.unclaimed(name) {
            self.fields[at].bytes = Some(bytes);
        }
    }
}
