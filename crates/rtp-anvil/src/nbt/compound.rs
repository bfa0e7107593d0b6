//! Look-up by name, for the files that are no part of the terrain.

use super::{COMPOUND, Cursor, DOUBLE, END, FLOAT, INT, INT_ARRAY, LIST, NbtError, STRING};
use crate::Damage;

/// A compound that is known to be well-formed.
#[derive(Clone, Copy, Debug)]
pub struct Compound<'a>(Cursor<'a>);

impl<'a> Compound<'a> {
    pub(crate) fn root(bytes: &'a [u8]) -> Result<Self, NbtError> {
        let fields = Cursor::root(bytes)?;
        { fields }.skip_fields(1)?;
        Ok(Self(fields))
    }

    /// The tag and the value of the last field of this name, which is the one the game keeps.
    fn find(self, name: &str) -> Option<(u8, Cursor<'a>)> {
        let (mut cursor, mut found) = (self.0, None);
        while let Some((tag, key)) = cursor.field().ok()? {
            if key == name.as_bytes() {
                found = Some((tag, cursor));
            }
            cursor.skip(tag, 1).ok()?;
        }
        found
    }

    /// Whether there is a field of this name.
    pub fn has(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The field of this name, if it is a compound.
    pub fn child(self, name: &str) -> Option<Self> {
        self.find(name).filter(|&(tag, _)| tag == COMPOUND).map(|(_, fields)| Self(fields))
    }

    /// The field of this name, if it is a string.
    pub fn string(self, name: &str) -> Option<&'a [u8]> {
        self.find(name).filter(|&(tag, _)| tag == STRING)?.1.string().ok()
    }

    /// The field of this name, if it is an int.
    pub fn int(self, name: &str) -> Option<i32> {
        self.find(name).filter(|&(tag, _)| tag == INT)?.1.fixed().ok().map(i32::from_be_bytes)
    }

    /// The items of the field of this name, if it is a list of compounds.
    pub fn list(self, name: &str) -> Option<impl Iterator<Item = Self> + use<'a>> {
        let (tag, mut value) = self.find(name)?;
        let ((COMPOUND, count) | (_, count @ 0)) = (tag == LIST).then(|| value.list().ok())??
        else {
            return None;
        };
        Some(value.records(count))
    }

    /// The field of this name, which must be a whole number if it is there.
    ///
    /// # Errors
    /// If it is of another type.
    pub fn integer(self, name: &'static str) -> Result<Option<i64>, Damage> {
        let Some((tag, mut value)) = self.find(name) else { return Ok(None) };
        value.integer(tag)?.ok_or(Damage::BadTag(name)).map(Some)
    }

    /// The fields of these names, found in one pass. Each must be a whole number that fits.
    ///
    /// # Errors
    /// If one is missing or anything else.
    pub fn ints<const N: usize>(self, names: [&'static str; N]) -> Result<[i32; N], Damage> {
        Ok(self.ints_and_rest(names)?.0)
    }

    /// Also returns what follows the compound.
    fn ints_and_rest<const N: usize>(
        self,
        names: [&'static str; N],
    ) -> Result<([i32; N], Cursor<'a>), Damage> {
        let (mut cursor, mut ints, mut missing) = (self.0, [0; N], names.map(Some));
        while let Some((tag, key)) = cursor.field()? {
            let Some(at) = names.iter().position(|name| name.as_bytes() == key) else {
                cursor.skip(tag, 1)?;
                continue;
            };
            let int = cursor.integer(tag)?.and_then(|int| int.try_into().ok());
            (ints[at], missing[at]) = (int.ok_or(Damage::BadTag(names[at]))?, None);
        }
        let missing = missing.into_iter().flatten().next();
        missing.map_or(Ok((ints, cursor)), |name| Err(Damage::MissingTag(name)))
    }

    /// The field of this name, which must be an array or a list of three ints.
    ///
    /// # Errors
    /// If it is missing or anything else.
    pub fn position(self, name: &'static str) -> Result<[i32; 3], Damage> {
        let (tag, mut value) = self.find(name).ok_or(Damage::MissingTag(name))?;
        if !(tag == INT_ARRAY && value.count()? == 3 || tag == LIST && value.list()? == (INT, 3)) {
            return Err(Damage::BadTag(name));
        }
        Ok([value.fixed()?, value.fixed()?, value.fixed()?].map(i32::from_be_bytes))
    }

    /// The field of this name, if it is a UUID as the game writes one: an array of four ints.
    pub(crate) fn uuid(self, name: &str) -> Option<u128> {
        let (tag, mut value) = self.find(name)?;
        let is_uuid = tag == INT_ARRAY && value.count().ok()? == 4;
        value.fixed().ok().filter(|_| is_uuid).map(u128::from_be_bytes)
    }

    /// The bytes of the field of this name, which must be an array of ints or longs if it is there.
    pub(crate) fn array(self, name: &'static str) -> Result<&'a [u8], Damage> {
        match self.find(name) {
            None => Ok(&[]),
            Some((INT_ARRAY, mut value)) => Ok(value.array(4)?),
            Some((super::LONG_ARRAY, mut value)) => Ok(value.array(8)?),
            Some(_) => Err(Damage::BadTag(name)),
        }
    }

    /// The first field of this name, which must be a list of compounds. It may be long, so nothing
    /// is walked over before it is needed.
    ///
    /// # Errors
    /// If it is missing or anything else.
    pub fn compounds(self, name: &'static str) -> Result<impl Iterator<Item = Self>, Damage> {
        let (count, value) = self.list_of_compounds(name)?;
        Ok(value.records(count))
    }

    /// Shows `visit` the `x` and `z` of each of the [`compounds`](Self::compounds), in one walk.
    ///
    /// # Errors
    /// As `compounds` and [`ints`](Self::ints).
    #[inline]
    pub fn for_each_xz(
        self,
        name: &'static str,
        mut visit: impl FnMut(i32, i32),
    ) -> Result<(), Damage> {
        let (count, mut next) = self.list_of_compounds(name)?;
        for _ in 0..count {
            let [x, z];
            ([x, z], next) = match next.plain_xz() {
                Some(found) => found,
                None => Self(next).ints_and_rest(["x", "z"])?,
            };
            visit(x, z);
        }
        Ok(())
    }

    /// The length of the first list of this name, and a cursor at its first compound.
    fn list_of_compounds(self, name: &'static str) -> Result<(usize, Cursor<'a>), Damage> {
        let mut value = self.0;
        let tag = loop {
            match value.field()?.ok_or(Damage::MissingTag(name))? {
                (tag, key) if key == name.as_bytes() => break tag,
                (tag, _) => value.skip(tag, 1)?,
            }
        };
        match (tag == LIST).then(|| value.list()).transpose()? {
            Some((COMPOUND, count) | (_, count @ 0)) => Ok((count, value)),
            _ => Err(Damage::BadTag(name)),
        }
    }

    /// The field of this name, which must be a finite number if it is there.
    pub(crate) fn number(self, name: &'static str) -> Result<Option<f64>, Damage> {
        let number = match self.find(name) {
            Some((DOUBLE, mut value)) => f64::from_be_bytes(value.fixed()?),
            Some((FLOAT, mut value)) => f32::from_be_bytes(value.fixed()?).into(),
            _ => return Ok(self.integer(name)?.map(|whole| whole as f64)),
        };
        if number.is_finite() { Ok(Some(number)) } else { Err(Damage::BadTag(name)) }
    }
}

impl<'a> Cursor<'a> {
    /// The compounds of a list, from the first.
    fn records(mut self, count: usize) -> impl Iterator<Item = Compound<'a>> {
        (0..count).map_while(move |place| {
            if place > 0 {
                self.skip_record(1).ok()?;
            }
            Some(Compound(self))
        })
    }

    /// A compound of the ints `x` and `z` and nothing else, as the game writes it, and what follows.
    #[inline]
    fn plain_xz(self) -> Option<([i32; 2], Self)> {
        let (record, rest) = self.0.split_first_chunk::<17>()?;
        let mut record = Cursor(record);
        let mut int = |name| record.enter(INT, name).then(|| record.fixed().ok())?;
        let xz = [int(b"x")?, int(b"z")?].map(i32::from_be_bytes);
        (record.0 == [END]).then_some((xz, Self(rest)))
    }
}
