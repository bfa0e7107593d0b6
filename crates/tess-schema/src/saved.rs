//! What a schema tells the code that saves and loads it.

use crate::{Field, Has, Schema, Storable};

/// A [`Schema`] that can be saved. Each from [`schema!`](crate::schema) is one if the values of all
/// its fields that are not transient are [`Storable`].
pub trait StorableSchema: Schema {
    /// The schema's name in a save.
    const NAME: &'static str;

    /// The names that older saves may have for it.
    const FORMER_NAMES: &'static [&'static str];

    /// The bytes that one tile takes in a save.
    const SAVED_TILE_BYTES: usize;

    /// Shows `visitor` each saved field in order, and then each former one.
    fn visit(visitor: &mut impl FieldVisitor<Self>)
    where
        Self: Sized;
}

/// Is shown the fields that a save of the schema `F` may hold.
pub trait FieldVisitor<F> {
    /// A field that is saved today.
    fn field<T: Field<Value: Storable>>(&mut self, name: &'static str)
    where
        F: Has<T>;

    /// A former field of type `V`, which `convert` turns into `T`.
    fn converted<V: Storable, T: Field>(&mut self, name: &'static str, convert: fn(V) -> T::Value)
    where
        F: Has<T>,
    {
        let _ = (name, convert);
    }

    /// A former field of `bytes` for each tile, which a load leaves out.
    fn dropped(&mut self, name: &'static str, bytes: usize) {
        let _ = (name, bytes);
    }
}
