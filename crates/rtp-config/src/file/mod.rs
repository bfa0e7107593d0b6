//! From the text of a config file to its layers.
//!
//! It takes a file as a person types it: `Min-Radius` is `min_radius`, `"5"` is 5, a lone value is
//! a list of one, and every mistake has its line.

mod limits;
mod message;
mod value;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use toml::de::DeTable;

pub(crate) use self::limits::{MAX_AREAS, MAX_BYTES};
pub(crate) use self::message::locate;
use self::value::Entry;
use crate::keys::TOPICS;
use crate::layer::{Layer, Mistake};

const AREAS: &str = "areas";

/// The top of the file, and each named area.
pub(crate) fn read(text: &str, folder: &Path) -> Result<(Layer, BTreeMap<String, Layer>)> {
    limits::check_tables(text)?;
    let document = DeTable::parse(text).map_err(|error| message::syntax(text, &error))?;
    layers(Entry::all(document.get_ref()), folder).map_err(|mistake| locate(text, &mistake))
}

fn layers(
    mut entries: Vec<Entry<'_>>,
    folder: &Path,
) -> Result<(Layer, BTreeMap<String, Layer>), Mistake> {
    refuse_twice(&entries)?;
    let named = entries.extract_if(.., |entry| entry.has_key(AREAS)).next();
    let top = Reader { folder, is_area: false }.layer(&entries)?;
    let mut areas = BTreeMap::new();
    if let Some(named) = named {
        let entries = named.section()?;
        if entries.len() > MAX_AREAS {
            return Err(named.mistake(format_args!("there may be at most {MAX_AREAS} areas")));
        }
        for area in entries {
            let layer = Reader { folder, is_area: true }.layer(&area.section()?)?;
            areas.insert(area.name()?.to_owned(), layer);
        }
    }
    Ok((top, areas))
}

struct Reader<'a> {
    folder: &'a Path,
    is_area: bool,
}

impl Reader<'_> {
    fn layer(&self, entries: &[Entry<'_>]) -> Result<Layer, Mistake> {
        let mut layer = Layer::default();
        self.section(None, entries, &mut layer).map(|()| layer)
    }

    fn section(
        &self,
        section: Option<&str>,
        entries: &[Entry<'_>],
        layer: &mut Layer,
    ) -> Result<(), Mistake> {
        let topics = || TOPICS.iter().filter(|topic| topic.per_area || !self.is_area);
        let keys =
            || topics().filter(|topic| topic.section == section).flat_map(|topic| topic.keys);
        let sections = || topics().filter_map(|topic| topic.section).filter(|_| section.is_none());
        refuse_twice(entries)?;
        for entry in entries {
            if let Some(key) = keys().find(|key| entry.has_key(key.name)) {
                entry.read(key, self.folder, &mut layer.0)?;
            } else if let Some(name) = sections().find(|name| entry.has_key(name)) {
                self.section(Some(name), &entry.section()?, layer)?;
            } else {
                let areas = (section.is_none() && !self.is_area).then_some(AREAS);
                let mut known: Vec<_> =
                    keys().map(|key| key.name).chain(sections()).chain(areas).collect();
                known.dedup();
                return Err(entry.unknown(message::unknown_key(entry.key, &known)));
            }
        }
        Ok(())
    }
}

/// TOML itself refuses a key that is spelt the same way twice.
fn refuse_twice(entries: &[Entry<'_>]) -> Result<(), Mistake> {
    let mut seen = std::collections::BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(entry.plain_key())) {
        Some(again) => Err(again.mistake("it is set twice")),
        None => Ok(()),
    }
}
