//! Runs of a page's tiles as bytes: one field after another, in the order of the schema.

use alloc::vec::Vec;
use core::{ops::Range, slice};

use tess_schema::FieldVisitor;

use super::fields::Layout;
use crate::{Field, Has, PageColumns, PagedShape, Storable, StorableSchema, layout::PageLen};

/// Ranges of local ids that ascend and lie within a page.
pub(crate) type Runs = [Range<usize>];

pub(crate) fn tile_count(runs: &Runs) -> usize {
    runs.iter().map(Range::len).sum()
}

pub(crate) fn encode_page<S: PagedShape, F: StorableSchema>(
    columns: &PageColumns<S, F>,
    out: &mut Vec<u8>,
) {
    encode::<S, F>(columns, slice::from_ref(&(0..S::LOCAL_TILE_COUNT)), out);
}

/// Appends the saved fields of the tiles to `out`.
pub(crate) fn encode<S: PagedShape, F: StorableSchema>(
    columns: &PageColumns<S, F>,
    runs: &Runs,
    out: &mut Vec<u8>,
) {
    struct Encode<'a, S: PagedShape, F: StorableSchema> {
        columns: &'a PageColumns<S, F>,
        runs: &'a Runs,
        bytes: &'a mut [u8],
    }

    impl<S: PagedShape, F: StorableSchema> FieldVisitor<F> for Encode<'_, S, F> {
        fn field<T: Field<Value: Storable>>(&mut self, _: &'static str)
        where
            F: Has<T>,
        {
            for run in self.runs {
                let bytes = self.bytes.split_off_mut(..run.len() * T::Value::BYTES);
                let tiles = bytes.unwrap_or_default().chunks_exact_mut(T::Value::BYTES.max(1));
                let values = &S::Len::column::<F, T>(self.columns)[run.clone()];
                values.iter().zip(tiles).for_each(|(value, bytes)| value.write(bytes));
            }
        }
    }

    let start = out.len();
    out.resize(start + tile_count(runs) * F::SAVED_TILE_BYTES, 0);
    F::visit(&mut Encode::<S, F> { columns, runs, bytes: &mut out[start..] });
}

/// The tiles of some runs, as a save holds them.
#[derive(Clone, Copy)]
pub(crate) struct Encoded<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) runs: &'a Runs,
    /// As many as the layout takes for the runs.
    pub(crate) bytes: &'a [u8],
}

impl Encoded<'_> {
    /// Overwrites the fields that the layout has, or with no `columns` only checks their values.
    /// The error is the name of a field that has an invalid one.
    pub(crate) fn decode<S: PagedShape, F: StorableSchema>(
        self,
        columns: Option<&mut PageColumns<S, F>>,
    ) -> Result<(), &'static str> {
        let tiles = tile_count(self.runs);
        let mut decode =
            Decode::<S, F> { saved: self, tiles, visited: 0, passed: 0, columns, result: Ok(()) };
        F::visit(&mut decode);
        decode.result
    }
}

struct Decode<'a, S: PagedShape, F: StorableSchema> {
    saved: Encoded<'a>,
    tiles: usize,
    /// How many fields have been visited, and the bytes of one tile in them.
    visited: usize,
    passed: usize,
    columns: Option<&'a mut PageColumns<S, F>>,
    result: Result<(), &'static str>,
}

impl<S: PagedShape, F: StorableSchema> Decode<'_, S, F> {
    #[inline]
    fn read<V: Storable, T: Field>(
        &mut self,
        name: &'static str,
        offset: Option<usize>,
        convert: impl Fn(V) -> T::Value,
    ) where
        F: Has<T>,
    {
        self.visited += 1;
        let Some(offset) = offset else { return };
        let mut rest = &self.saved.bytes[offset * self.tiles..];
        for run in self.saved.runs {
            let bytes = rest.split_off(..run.len() * V::BYTES).unwrap_or_default();
            let mut saved = bytes.chunks_exact(V::BYTES.max(1)).map(V::read);
            let valid = match &mut self.columns {
                None => saved.all(|value| value.is_some()),
                Some(columns) => {
                    let column = &mut S::Len::column_mut::<F, T>(columns)[run.clone()];
                    let mut tiles = column.iter_mut().zip(saved);
                    tiles.all(|(tile, value)| value.map(|value| *tile = convert(value)).is_some())
                }
            };
            self.result = self.result.and(if valid { Ok(()) } else { Err(name) });
        }
    }
}

impl<S: PagedShape, F: StorableSchema> FieldVisitor<F> for Decode<'_, S, F> {
    fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
    where
        F: Has<T>,
    {
        let offset = self.saved.layout.offset(self.visited, Some(self.passed));
        self.passed += T::Value::BYTES;
        self.read::<T::Value, T>(name, offset, |value| value);
    }

    fn converted<V: Storable, T: Field>(&mut self, name: &'static str, convert: fn(V) -> T::Value)
    where
        F: Has<T>,
    {
        self.read::<V, T>(name, self.saved.layout.offset(self.visited, None), convert);
    }
}

/// The bytes of one value of each saved field.
pub(crate) fn widths<F: StorableSchema>() -> Vec<usize> {
    struct Widths(Vec<usize>);

    impl<F> FieldVisitor<F> for Widths {
        fn field<T: Field<Value: Storable>>(&mut self, _: &'static str)
        where
            F: Has<T>,
        {
            self.0.push(T::Value::BYTES);
        }
    }

    let mut widths = Widths(Vec::new());
    F::visit(&mut widths);
    widths.0
}
