//! An NBT tree that keeps the order of its keys.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tag {
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Bytes(Vec<u8>),
    String(Vec<u8>),
    List(Vec<Tag>),
    Compound(Vec<(String, Tag)>),
    Ints(Vec<i32>),
    Longs(Vec<u64>),
}

pub(crate) fn compound<'a>(fields: impl IntoIterator<Item = (&'a str, Tag)>) -> Tag {
    Tag::Compound(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

impl From<&str> for Tag {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl Tag {
    /// The value at a path of keys and list indices, such as `sections/0/Y`.
    pub(crate) fn at(&mut self, path: &str) -> &mut Self {
        path.split_terminator('/').fold(self, |tag, step| match tag {
            Self::Compound(fields) => &mut fields.iter_mut().find(|it| it.0 == step).expect(step).1,
            Self::List(items) => &mut items[step.parse::<usize>().unwrap()],
            _ => panic!("nothing is inside {tag:?}"),
        })
    }

    /// Sets or adds a field.
    pub(crate) fn with(self, path: &str, value: impl Into<Self>) -> Self {
        self.replace(path, Some(value.into()))
    }

    pub(crate) fn without(self, path: &str) -> Self {
        self.replace(path, None)
    }

    fn replace(mut self, path: &str, value: Option<Self>) -> Self {
        let (parent, key) = path.rsplit_once('/').unwrap_or(("", path));
        let Self::Compound(fields) = self.at(parent) else { panic!("{parent} is no compound") };
        fields.retain(|field| field.0 != key);
        fields.extend(value.map(|value| (key.to_owned(), value)));
        self
    }

    /// Turns the keys of every compound around, and then rotates them.
    pub(crate) fn reorder(&mut self, turns: usize) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.reorder(turns)),
            Self::Compound(fields) if !fields.is_empty() => {
                let by = turns % fields.len();
                fields.reverse();
                fields.rotate_left(by);
                fields.iter_mut().for_each(|field| field.1.reorder(turns));
            }
            _ => {}
        }
    }

    /// The bytes of a file with this as its root.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = vec![self.id(), 0, 0];
        self.write(&mut out);
        out
    }

    fn id(&self) -> u8 {
        match self {
            Self::Byte(_) => 1,
            Self::Short(_) => 2,
            Self::Int(_) => 3,
            Self::Long(_) => 4,
            Self::Float(_) => 5,
            Self::Double(_) => 6,
            Self::Bytes(_) => 7,
            Self::String(_) => 8,
            Self::List(_) => 9,
            Self::Compound(_) => 10,
            Self::Ints(_) => 11,
            Self::Longs(_) => 12,
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        let count = |len: usize| (len as u32).to_be_bytes();
        match self {
            Self::Byte(value) => out.extend(value.to_be_bytes()),
            Self::Short(value) => out.extend(value.to_be_bytes()),
            Self::Int(value) => out.extend(value.to_be_bytes()),
            Self::Long(value) => out.extend(value.to_be_bytes()),
            Self::Float(value) => out.extend(value.to_be_bytes()),
            Self::Double(value) => out.extend(value.to_be_bytes()),
            Self::Bytes(bytes) => out.extend([&count(bytes.len()), &bytes[..]].concat()),
            Self::String(text) => out.extend([&count(text.len())[2..], text].concat()),
            Self::List(items) => {
                out.push(items.first().map_or(0, Self::id));
                out.extend(count(items.len()));
                items.iter().for_each(|item| item.write(out));
            }
            Self::Compound(fields) => {
                for (key, value) in fields {
                    out.push(value.id());
                    Self::from(key.as_str()).write(out);
                    value.write(out);
                }
                out.push(0);
            }
            Self::Ints(values) => {
                out.extend(count(values.len()));
                out.extend(values.iter().flat_map(|value| value.to_be_bytes()));
            }
            Self::Longs(values) => {
                out.extend(count(values.len()));
                out.extend(values.iter().flat_map(|value| value.to_be_bytes()));
            }
        }
    }
}
