//! A datapack read back from its zip.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde_json::Value;

#[derive(Clone)]
pub(crate) struct Pack {
    pub(crate) files: BTreeMap<String, String>,
}

impl Pack {
    pub(crate) fn read(zip: &[u8]) -> Self {
        let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
        let count = zip.len();
        let file = |index| {
            let file = zip.by_index(index).unwrap();
            let name = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
            (name, std::io::read_to_string(file).unwrap())
        };
        Self { files: (0..count).map(file).collect() }
    }

    /// The file of a function or tag, in the folder where a game of the pack's format looks.
    fn resource(&self, folder: &str, id: &str, extension: &str) -> &str {
        let metadata: Value = serde_json::from_str(&self.files["pack.mcmeta"]).unwrap();
        let plural = metadata["pack"]["pack_format"].as_u64().is_some_and(|format| format < 48);
        let (namespace, name) = id.split_once(':').unwrap();
        let s = if plural { "s" } else { "" };
        let path = format!("data/{namespace}/{folder}{s}/{name}.{extension}");
        self.files.get(&path).unwrap_or_else(|| panic!("the pack has no {path}"))
    }

    pub(crate) fn function(&self, id: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.resource("function", id, "mcfunction").lines().filter(|line| !line.starts_with('#'))
    }

    pub(crate) fn tag(&self, kind: &str, id: &str) -> Vec<String> {
        let text = self.resource(&format!("tags/{kind}"), id, "json");
        let tag: Value = serde_json::from_str(text).unwrap();
        let id = |entry: &Value| entry.get("id").unwrap_or(entry).as_str().unwrap().to_owned();
        tag["values"].as_array().unwrap().iter().map(id).collect()
    }
}
