//! The files of a pack, and where a release looks for them.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::release::Release;
use crate::trigger::Trigger;

/// The name and text of a function.
pub(super) type Function = (String, String);

pub(super) struct Files {
    pub(super) release: Release,
    all: Vec<(String, String)>,
}

impl Files {
    pub(super) fn new(release: Release) -> Self {
        Self { release, all: Vec::new() }
    }

    pub(super) fn text(&mut self, path: impl Into<String>, text: String) {
        self.all.push((path.into(), text));
    }

    pub(super) fn json(&mut self, path: impl Into<String>, value: &Value) {
        self.text(path, format!("{value:#}\n"));
    }

    pub(super) fn functions(
        &mut self,
        namespace: &Trigger,
        all: impl IntoIterator<Item = Function>,
    ) {
        let folder = self.release.folder("function");
        for (name, text) in all {
            self.text(format!("data/{namespace}/{folder}/{name}.mcfunction"), text);
        }
    }

    pub(super) fn block_tag(&mut self, namespace: &Trigger, name: &str, blocks: &BTreeSet<String>) {
        let folder = self.release.folder("block");
        self.json(format!("data/{namespace}/tags/{folder}/{name}.json"), &tag(blocks));
    }

    pub(super) fn into_zip(self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        for (path, text) in self.all {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// No entry is required: one that the game lacks would void the whole tag, with what other packs
/// have put in it.
pub(super) fn tag(ids: impl IntoIterator<Item: AsRef<str>>) -> Value {
    let entries = ids.into_iter().map(|id| json!({ "id": id.as_ref(), "required": false }));
    json!({ "values": entries.collect::<Value>() })
}

/// A function of these lines.
pub(super) fn function(name: &str, lines: impl IntoIterator<Item = String>) -> Function {
    (name.to_owned(), lines.into_iter().map(|line| line + "\n").collect())
}
