//! The files of one dimension, read and followed once for any number of searches.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rtp_anvil::{Dimension, World};

use crate::error::Error;
use crate::feed::Feed;
use crate::found::Found;
use crate::origin::Origin;
use crate::scope::Scope;
use crate::search::Search;
use crate::warning::Warning;

/// The files of one dimension, for many searches at once. Each file is read and held once, and the
/// searches share their indexes, whatever their margins and patterns.
///
/// ```
/// use rtp_claims::{Figure, Search, Watch, World};
///
/// # let server = tempfile::tempdir()?;
/// # std::fs::create_dir_all(server.path().join("world/region"))?;
/// let world = World::open(&server)?;
/// let mut watch = Watch::new(&world, &world.dimension(None)?);
/// let mut near = watch.search(&Search::new().margin(0))?;
/// let mut far = watch.search(&Search::new().margin(500))?;
///
/// let teams = world.path().join("ftbchunks");
/// std::fs::create_dir(&teams)?;
/// std::fs::write(teams.join("a.snbt"), r#"{chunks: {"minecraft:overworld": [{x: 9, z: 0}]}}"#)?;
/// assert!(watch.refresh() && watch.update(&mut near) && watch.update(&mut far));
/// assert!(!near.claims().contains(0, 0) && far.claims().contains(0, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Watch {
    scope: Arc<Scope>,
    feeds: BTreeMap<Origin, Arc<Feed>>,
    doubt: Option<Warning>,
}

impl Watch {
    /// How long land is still kept out of after it has left its file. A file that is empty, cut
    /// short or gone may only be in the middle of a save or a restore.
    pub const HOLD: Duration = Duration::from_secs(10 * 60);

    /// A watch that has read nothing yet.
    pub fn new(world: &World, dimension: &Dimension) -> Self {
        Self { scope: Arc::new(Scope::new(world, dimension)), feeds: BTreeMap::new(), doubt: None }
    }

    /// Like [`Search::run`], but it reads only the sources that no earlier search has needed.
    ///
    /// # Errors
    ///
    /// As [`Search::run`].
    pub fn search(&mut self, search: &Search) -> Result<Found, Error> {
        let mut feeds = Vec::new();
        for origin in search.origins() {
            let new = |origin: &Origin| Feed::new(origin.clone(), &self.scope);
            let feed = self.feeds.entry(origin).or_insert_with_key(new);
            if let [error, more @ ..] = &feed.faults[..] {
                return Err(match *feed.origin {
                    Origin::Found(plugin) => error.clone().of_plugin(plugin, more.len()),
                    _ => error.clone(),
                });
            }
            feeds.push(feed.clone());
        }
        self.doubt = self.doubt.take().or_else(|| self.scope.doubt(search).cloned());
        Ok(Found::new(self.scope.clone(), Arc::new(search.clone()), feeds))
    }

    /// Takes in changes to the files, and returns whether any claim, border or warning differs now.
    /// [`update`](Self::update) then passes them on.
    ///
    /// It reads only files that have changed, and costs one `stat` for each of the others. New land
    /// counts at once, and lost land for another [`HOLD`](Self::HOLD). A file that cannot be read
    /// keeps its land, gets a [warning](Self::warnings), and holds up no other.
    pub fn refresh(&mut self) -> bool {
        self.refresh_at(Instant::now())
    }

    fn refresh_at(&mut self, now: Instant) -> bool {
        // A source that no result of a search refers to is no longer followed.
        self.feeds.retain(|_, it| Arc::strong_count(it) > 1 || Arc::strong_count(&it.origin) > 1);
        let mut differs = false;
        for feed in self.feeds.values_mut() {
            let new = feed.refreshed(&self.scope, now);
            differs |= !new.has_same_land(feed) || new.warnings != feed.warnings;
            *feed = new;
        }
        differs
    }

    /// Brings the result of one of this watch's searches up to the last [`refresh`](Self::refresh),
    /// and returns whether its claims or borders differ now. It reads no file.
    pub fn update(&self, found: &mut Found) -> bool {
        found.replace_feeds(|feed| {
            let ours = self.feeds.get(&feed.origin);
            ours.filter(|ours| Arc::ptr_eq(&ours.origin, &feed.origin)).unwrap_or(feed).clone()
        })
    }

    /// The warnings of all searches, each once.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.doubt.iter().chain(self.feeds.values().flat_map(|feed| &feed.warnings))
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("dimension", &self.scope.dimension).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rtp_curve::Figure;

    use super::*;

    fn team(chunks: &[i32]) -> String {
        let chunks: String = chunks.iter().map(|x| format!("{{x: {x}, z: 0}} ")).collect();
        format!("{{chunks: {{\"minecraft:overworld\": [{chunks}]}}}}")
    }

    #[test]
    fn land_is_taken_at_once_and_freed_after_the_hold_unless_its_file_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        for below in ["region", "ftbchunks"] {
            fs::create_dir(folder.path().join(below)).unwrap();
        }
        let file = |name: &str| folder.path().join(format!("ftbchunks/{name}.snbt"));
        for (name, chunks) in [("a", [0, 1]), ("b", [2, 2]), ("c", [3, 3]), ("d", [4, 4])] {
            fs::write(file(name), team(&chunks)).unwrap();
        }
        let world = World::open(&folder).unwrap();
        let mut watch = Watch::new(&world, &world.dimension(None).unwrap());
        let mut found = watch.search(&Search::new().margin(0)).unwrap();
        let start = Instant::now();
        let mut held_after = |minutes: u64| {
            watch.refresh_at(start + Duration::from_secs(60 * minutes));
            watch.update(&mut found);
            Vec::from_iter((0..9).filter(|x| found.claims().contains(16 * x, 0)))
        };

        fs::write(file("a"), team(&[1, 5])).unwrap();
        fs::write(file("b"), team(&[])).unwrap();
        fs::write(file("c"), "{chunks: {").unwrap();
        fs::remove_file(file("d")).unwrap();
        assert_eq!(held_after(0), [0, 1, 2, 3, 4, 5]);
        fs::write(file("a"), team(&[5])).unwrap();
        assert_eq!(held_after(9), [0, 1, 2, 3, 4, 5]);
        assert_eq!(held_after(10), [1, 3, 5]);
        assert_eq!(held_after(600), [3, 5]);
        fs::write(file("c"), team(&[])).unwrap();
        assert_eq!(held_after(601), [3, 5]);
        assert_eq!(held_after(611), [5]);
    }
}
