//! A datapack read back from its zip.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::rc::Rc;

use serde_json::Value;

/// The format of 26.3.
const NEWEST: u64 = 121;

/// The words of each command of a function.
pub(crate) type Function = Rc<Vec<Vec<String>>>;

#[derive(Clone, Default)]
pub(crate) struct Pack {
    pub(crate) zip: Vec<u8>,
    pub(crate) files: BTreeMap<String, String>,
    /// That of the game which has read it.
    pub(crate) format: u64,
    /// By id, like those below.
    pub(crate) functions: BTreeMap<String, Function>,
    pub(crate) block_tags: BTreeMap<String, BTreeSet<String>>,
    pub(crate) biome_tags: BTreeMap<String, BTreeSet<String>>,
    pub(crate) dialog_tags: BTreeMap<String, Vec<String>>,
    pub(crate) dialogs: BTreeMap<String, Value>,
    pub(crate) hooks: BTreeMap<String, Vec<String>>,
    pub(crate) predicates: BTreeMap<String, Value>,
}

impl Pack {
    /// As the game that it was written for reads it.
    pub(crate) fn read(bytes: &[u8]) -> Rc<Self> {
        Self::read_in(bytes, None).unwrap()
    }

    /// Takes the files that lie where a game of this format looks. The error is the file that
    /// would keep that game from starting.
    pub(crate) fn read_in(bytes: &[u8], format: Option<u64>) -> Result<Rc<Self>, String> {
        let mut pack = Self { zip: bytes.to_vec(), ..Self::default() };
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        for index in 0..zip.len() {
            let file = zip.by_index(index).unwrap();
            let name = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
            pack.files.insert(name, std::io::read_to_string(file).unwrap());
        }
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        let metadata = json(&pack.files["pack.mcmeta"]);
        let own = metadata["pack"].get("min_format").unwrap_or(&metadata["pack"]["pack_format"]);
        pack.format = format.or(own.as_u64()).unwrap();
        let s = if pack.format < 48 { "s" } else { "" };
        let roots = ["data/".to_owned()].into_iter().chain(overlays(&metadata, pack.format));
        let files = &pack.files;
        let within = |root: String| {
            files.iter().filter_map(move |(path, text)| Some((path.strip_prefix(&root)?, text)))
        };
        for (path, text) in roots.flat_map(within) {
            let (namespace, path) = path.rsplit_once('.').unwrap().0.split_once('/').unwrap();
            let in_folder =
                |folder: &str| Some(format!("{namespace}:{}", path.strip_prefix(folder)?));
            let id = |folder: &str| in_folder(&format!("{folder}{s}/"));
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
            } else if let Some(id) = in_folder("tags/worldgen/biome/") {
                pack.biome_tags.insert(id, values().into_iter().collect());
            } else if let Some(id) = in_folder("tags/dialog/") {
                pack.dialog_tags.insert(id, values());
            } else if let Some(id) = in_folder("dialog/") {
                // Nobody knows what a game of another format takes for a dialog.
                if own.as_u64() != Some(pack.format) {
                    return Err(id);
                }
                pack.dialogs.insert(id, json(text));
            } else if let Some(id) = id("predicate") {
                let predicate = json(text);
                let kind = if pack.format < 121 { "condition" } else { "type" };
                if predicate[kind] != "minecraft:entity_properties" || pack.format > NEWEST {
                    return Err(id);
                }
                pack.predicates.insert(id, predicate);
            }
        }
        Ok(Rc::new(pack))
    }
}

/// The `data` folder of each overlay that a game of this format reads, with that game's checks.
fn overlays(metadata: &Value, format: u64) -> Vec<String> {
    let entries = metadata["overlays"]["entries"].as_array().filter(|_| format >= 18);
    let entries = entries.map_or(&[][..], Vec::as_slice);
    let bounds =
        |entry: &Value| ["min_format", "max_format"].map(|key| entry[key].as_u64().unwrap());
    let needs_formats = entries.iter().any(|entry| bounds(entry)[0] <= 81);
    let applies = |entry: &&Value| {
        let [min, max] = bounds(entry);
        assert_eq!(entry.get("formats"), needs_formats.then_some(&Value::from([min, max])));
        (min..=max).contains(&format)
    };
    let folder = |entry: &Value| format!("{}/data/", entry["directory"].as_str().unwrap());
    entries.iter().filter(applies).map(folder).collect()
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
