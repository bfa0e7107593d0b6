//! A streaming writer of the NBT tags that chunks and `level.dat` use.

const END: u8 = 0;
const BYTE: u8 = 1;
const INT: u8 = 3;
const LONG: u8 = 4;
const DOUBLE: u8 = 6;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;
const LONG_ARRAY: u8 = 12;

/// An open compound: each method appends one field.
#[derive(Default)]
pub(crate) struct Fields(Vec<u8>);

/// A whole file: one compound with no name.
pub(crate) fn document(fields: impl FnOnce(&mut Fields)) -> Vec<u8> {
    let mut root = Fields::default();
    root.compound("", fields);
    root.0
}

impl Fields {
    pub(crate) fn byte(&mut self, name: &str, value: i8) {
        self.field(BYTE, name).extend(value.to_be_bytes());
    }

    pub(crate) fn int(&mut self, name: &str, value: i32) {
        self.field(INT, name).extend(value.to_be_bytes());
    }

    pub(crate) fn long(&mut self, name: &str, value: i64) {
        self.field(LONG, name).extend(value.to_be_bytes());
    }

    pub(crate) fn double(&mut self, name: &str, value: f64) {
        self.field(DOUBLE, name).extend(value.to_be_bytes());
    }

    pub(crate) fn string(&mut self, name: &str, value: &str) {
        text(self.field(STRING, name), value);
    }

    pub(crate) fn strings(&mut self, name: &str, values: &[&str]) {
        self.list(name, STRING, values.len());
        values.iter().for_each(|value| text(&mut self.0, value));
    }

    pub(crate) fn compound(&mut self, name: &str, fields: impl FnOnce(&mut Self)) {
        self.field(COMPOUND, name);
        fields(self);
        self.0.push(END);
    }

    pub(crate) fn compounds<T>(
        &mut self,
        name: &str,
        items: impl ExactSizeIterator<Item = T>,
        mut fields: impl FnMut(&mut Self, T),
    ) {
        self.list(name, COMPOUND, items.len());
        for item in items {
            fields(self, item);
            self.0.push(END);
        }
    }

    pub(crate) fn empty_list(&mut self, name: &str) {
        self.list(name, END, 0);
    }

    /// A long array of `bits` per value, low bits first, in which no value spans two longs.
    pub(crate) fn packed(&mut self, name: &str, values: &[u16], bits: u32) {
        let groups = values.chunks((u64::BITS / bits) as usize);
        let out = self.field(LONG_ARRAY, name);
        out.extend((groups.len() as u32).to_be_bytes());
        for group in groups {
            let long = group.iter().rev().fold(0, |long, &value| long << bits | u64::from(value));
            out.extend(long.to_be_bytes());
        }
    }

    fn list(&mut self, name: &str, tag: u8, length: usize) {
        self.field(LIST, name).push(tag);
        self.0.extend((length as u32).to_be_bytes());
    }

    fn field(&mut self, tag: u8, name: &str) -> &mut Vec<u8> {
        self.0.push(tag);
        text(&mut self.0, name);
        &mut self.0
    }
}

/// Java's modified UTF-8, cut at the 65,535 bytes that a string can hold.
fn text(out: &mut Vec<u8>, text: &str) {
    let start = out.len() + 2;
    out.extend([0, 0]);
    for unit in text.encode_utf16() {
        let before = out.len();
        let tail = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
        match unit {
            1..0x80 => out.push(unit as u8),
            0 | 0x80..0x800 => out.extend([0xc0 | (unit >> 6) as u8, tail(0)]),
            _ => out.extend([0xe0 | (unit >> 12) as u8, tail(6), tail(0)]),
        }
        if out.len() - start > usize::from(u16::MAX) {
            out.truncate(before);
            break;
        }
    }
    let length = (out.len() - start) as u16;
    out[start - 2..start].copy_from_slice(&length.to_be_bytes());
}
