//! A datapack read back from its zip.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::rc::Rc;

use serde_json::Value;

/// The words of each command of a function.
pub(crate) type Function = Rc<Vec<Vec<String>>>;

#[derive(Clone, Default)]
pub(crate) struct Pack {
    pub(crate) zip: Vec<u8>,
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) format: u64,
    /// By id, like the three below.
    pub(crate) functions: BTreeMap<String, Function>,
    pub(crate) block_tags: BTreeMap<String, BTreeSet<String>>,
    pub(crate) hooks: BTreeMap<String, Vec<String>>,
    pub(crate) predicates: BTreeMap<String, Value>,
}

impl Pack {
    /// Takes the files that lie where a game of the pack's format looks.
    pub(crate) fn read(bytes: &[u8]) -> Rc<Self> {
        let mut pack = Self { zip: bytes.to_vec(), ..Self::default() };
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        for index in 0..zip.len() {
            let file = zip.by_index(index).unwrap();
            let name = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
            pack.files.insert(name, std::io::read_to_string(file).unwrap());
        }
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        let metadata = &json(&pack.files["pack.mcmeta"])["pack"];
        pack.format =
            metadata.get("min_format").unwrap_or(&metadata["pack_format"]).as_u64().unwrap();
        let s = if pack.format < 48 { "s" } else { "" };
        for (path, text) in &pack.files {
            let Some(path) = path.strip_prefix("data/") else { continue };
            let (namespace, path) = path.rsplit_once('.').unwrap().0.split_once('/').unwrap();
            let id = |folder: &str| {
                path.strip_prefix(&format!("{folder}{s}/"))
                    .map(|name| format!("{namespace}:{name}"))
            };
            let values = || {
                let id =
                    |entry: &Value| entry.get("id").unwrap_or(entry).as_str().unwrap().to_owned();
                json(text)["values"].as_array().unwrap().iter().map(id).collect::<Vec<_>>()
            };
            if let Some(id) = id("function") {
                let lines =
                    text.split(['\n', '\r']).filter(|it| !it.is_empty() && !it.starts_with('#'));
                pack.functions.insert(id, Rc::new(lines.map(words).collect()));
            } else if let Some(id) = id("tags/block") {
                pack.block_tags.insert(id, values().into_iter().collect());
            } else if let Some(id) = id("tags/function") {
                pack.hooks.insert(id, values());
            } else {
                pack.predicates.insert(id("predicate").expect(path), json(text));
            }
        }
        Rc::new(pack)
    }
}

/// Splits a command at the spaces outside quotes.
pub(crate) fn words(line: &str) -> Vec<String> {
    let (mut quoted, mut escaped) = (false, false);
    let is_gap = |c| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        c == ' ' && !quoted
    };
    line.split(is_gap).map(str::to_owned).collect()
}
