//! A page's fields as bytes: one array after another, in the order of the schema.

use alloc::{format, string::String, vec::Vec};

use tess_schema::FieldVisitor;

use crate::{Field, Has, PageColumns, PagedShape, Storable, StorableSchema, layout::PageLen};

/// The schema as a save names it: `Ground { terrain: u16, cost: f32 }`.
pub(super) fn describe<F: StorableSchema>() -> String {
    struct Names(Vec<String>);

    impl<F> FieldVisitor<F> for Names {
        fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
        where
            F: Has<T>,
        {
            self.0.push(format!("{name}: {}", T::Value::name()));
        }
    }

    let mut names = Names(Vec::new());
    F::visit(&mut names);
    format!("{} {{ {} }}", F::NAME, names.0.join(", "))
}

pub(super) const fn byte_size<S: PagedShape, F: StorableSchema>() -> usize {
    S::LOCAL_TILE_COUNT * F::SAVED_TILE_BYTES
}

/// `bytes` has the length [`byte_size`].
pub(super) fn encode<S: PagedShape, F: StorableSchema>(
    columns: &PageColumns<S, F>,
    bytes: &mut [u8],
) {
    struct Encode<'a, S: PagedShape, F: StorableSchema>(&'a PageColumns<S, F>, &'a mut [u8]);

    impl<S: PagedShape, F: StorableSchema> FieldVisitor<F> for Encode<'_, S, F> {
        fn field<T: Field<Value: Storable>>(&mut self, _: &'static str)
        where
            F: Has<T>,
        {
            let bytes = self.1.split_off_mut(..S::LOCAL_TILE_COUNT * T::Value::BYTES);
            let tiles = bytes.unwrap_or_default().chunks_exact_mut(T::Value::BYTES.max(1));
            let values = S::Len::column::<F, T>(self.0);
            values.iter().zip(tiles).for_each(|(value, bytes)| value.write(bytes));
        }
    }

    F::visit(&mut Encode::<S, F>(columns, bytes));
}

/// `bytes` has the length [`byte_size`]. With no `columns`, it only checks the values. The error is
/// the name of a field that has an invalid one.
pub(super) fn decode<S: PagedShape, F: StorableSchema>(
    bytes: &[u8],
    columns: Option<&mut PageColumns<S, F>>,
) -> Result<(), &'static str> {
    struct Decode<'a, S: PagedShape, F: StorableSchema> {
        bytes: &'a [u8],
        columns: Option<&'a mut PageColumns<S, F>>,
        result: Result<(), &'static str>,
    }

    impl<S: PagedShape, F: StorableSchema> FieldVisitor<F> for Decode<'_, S, F> {
        fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
        where
            F: Has<T>,
        {
            let bytes = self.bytes.split_off(..S::LOCAL_TILE_COUNT * T::Value::BYTES);
            let tiles = bytes.unwrap_or_default().chunks_exact(T::Value::BYTES.max(1));
            let mut saved = tiles.map(T::Value::read);
            let valid = match &mut self.columns {
                None => saved.all(|value| value.is_some()),
                Some(columns) => {
                    let mut tiles = S::Len::column_mut::<F, T>(columns).iter_mut().zip(saved);
                    tiles.all(|(tile, value)| value.map(|value| *tile = value).is_some())
                }
            };
            self.result = self.result.and(if valid { Ok(()) } else { Err(name) });
        }
    }

    let mut decode = Decode::<S, F> { bytes, columns, result: Ok(()) };
    F::visit(&mut decode);
    decode.result
}
