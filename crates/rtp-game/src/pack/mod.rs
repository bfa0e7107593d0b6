//! A datapack that hands out spots through `/trigger`.
//!
//! The spots stay in the pack, numbered, and the world stores only the number of the last one
//! used. Players wait in a queue of tickets. While anybody waits, an area loads the chunk of its
//! next spot, tests the spot and gives it to the first in the queue, so one who leaves wastes none.
//! A teleport needs no macro and no `return`, so every release runs the same functions.

mod area;
mod back;
mod files;
mod land;
mod lookup;
mod menu;
mod route;
mod safety;
mod teleport;
mod template;
mod version;

use std::collections::BTreeSet;
use std::io;

pub use self::area::{PackArea, PlaceFate};
use self::files::Files;
use crate::error::PackError;
use crate::list::{MANIFEST, MANIFEST_FORMAT, Manifest};
use crate::release::Release;
use crate::trigger::Trigger;

/// A datapack for one release of the game.
///
/// ```
/// use rtp_game::{GameId, Pack, PackArea, Release};
///
/// let near = PackArea::new("rtp_near".parse()?, GameId::overworld());
/// let far = PackArea::new("rtp_far".parse()?, GameId::overworld());
/// let zip = Pack::new(Release::named("1.20.1")?, [near, far])?.alias("rtp".parse()?).to_zip()?;
/// assert!(zip.starts_with(b"PK"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pack {
    release: Release,
    areas: Vec<PackArea>,
    /// The alias, or else the first area's trigger.
    main: Trigger,
    own_dimension: bool,
}

impl Pack {
    /// The most spots and places of all areas together. The game parses them all at each reload.
    pub const MAX_SPOTS: usize = 1_000_000;

    /// A pack with a trigger for each area.
    ///
    /// # Errors
    ///
    /// If there is no area, two have the same trigger or both take new or respawning players, the
    /// spots are more than [`MAX_SPOTS`](Self::MAX_SPOTS), the release lacks the item of a price,
    /// or an area has places that it [cannot test](PackArea::can_generate).
    pub fn new(
        release: Release,
        areas: impl IntoIterator<Item = PackArea>,
    ) -> Result<Self, PackError> {
        let areas: Vec<_> = areas.into_iter().collect();
        let main = areas.first().ok_or(PackError::NoArea)?.trigger.clone();
        let mut seen = BTreeSet::new();
        for area in &areas {
            if !seen.insert(&area.trigger) {
                return Err(PackError::SameTrigger(area.trigger.to_string()));
            }
            if let Some(item) = area.price.as_ref().and_then(|price| price.unknown_item(release)) {
                return Err(PackError::UnknownItem {
                    item: item.to_string(),
                    release: release.name(),
                });
            }
            if area.generates() {
                PackArea::can_generate(&area.rule)?;
            }
        }
        if areas.iter().filter(|area| area.first_join).count() > 1 {
            return Err(PackError::SeveralFirstJoins);
        }
        if areas.iter().filter(|area| area.on_respawn).count() > 1 {
            return Err(PackError::SeveralRespawns);
        }
        match areas.iter().map(PackArea::len).sum() {
            0..=Self::MAX_SPOTS => Ok(Self { release, areas, main, own_dimension: true }),
            spots => Err(PackError::TooManySpots { spots, limit: Self::MAX_SPOTS }),
        }
    }

    /// Names the main trigger, which otherwise is the first area's. If no area has it, it and
    /// `function NAME:send` lead to the first area. `NAME_back` leads [back](PackArea::back).
    pub fn alias(self, name: Trigger) -> Self {
        Self { main: name, ..self }
    }

    /// Sets whether the main trigger leads to an area of the player's own dimension, where there is
    /// one. By default it does.
    pub fn own_dimension(self, own_dimension: bool) -> Self {
        Self { own_dimension, ..self }
    }

    /// The bytes of the zip that goes into a world's `datapacks` folder.
    ///
    /// # Errors
    ///
    /// If an area has the trigger that leads back, or compression fails.
    pub fn to_zip(&self) -> Result<Vec<u8>, PackError> {
        let back = self.main.for_area("back");
        let is_taken = back == self.main || self.areas.iter().any(|area| area.trigger == back);
        if is_taken && self.areas.iter().any(|area| area.back) {
            return Err(PackError::BackTrigger(back.to_string()));
        }
        self.write(&back).map_err(PackError::Zip)
    }

    fn write(&self, back: &Trigger) -> io::Result<Vec<u8>> {
        let Self { release, areas, main, own_dimension } = self;
        let mut files = Files::new(*release);
        let first = &areas[0].trigger;
        let greeter = areas.iter().find(|area| area.first_join).map(|area| &area.trigger);
        version::add(&mut files, first, greeter, &self.description());
        let lists = areas.iter().map(PackArea::list).collect();
        let manifest = Manifest { format: MANIFEST_FORMAT, areas: lists };
        files.text(MANIFEST, serde_json::to_string(&manifest)? + "\n");

        for (area, list) in areas.iter().zip(&manifest.areas) {
            teleport::add(&mut files, area, back);
            safety::add(&mut files, area);
            if area.generates() {
                land::add(&mut files, area);
            }
            files.functions(&area.trigger, lookup::functions(&area.trigger, list));
        }
        route::add(&mut files, areas, main, *own_dimension);
        let host = areas.iter().find(|area| area.back);
        if let Some(host) = host {
            back::add(&mut files, back, host, areas);
        }
        let back = host.map(|_| back);
        menu::add(&mut files, areas, back);

        // The alias comes first, so that its player is served in the same tick.
        let alias = Some(main).filter(|main| areas.iter().all(|area| area.trigger != **main));
        let namespaces = areas.iter().map(|area| &area.trigger).chain(back);
        for (hook, extra) in [("load", Some(format!("{first}:version"))), ("tick", None)] {
            let ids = namespaces.clone().map(|name| format!("{name}:{hook}"));
            let ids =
                alias.iter().map(|name| format!("{name}:alias/{hook}")).chain(ids).chain(extra);
            let path = format!("data/minecraft/tags/{}/{hook}.json", release.folder("function"));
            files.json(path, &files::tag(ids));
        }
        files.into_zip()
    }

    fn description(&self) -> String {
        let describe = |area: &PackArea| {
            let count = area.len();
            let noun = if area.generates() { "place" } else { "safe spot" };
            let s = if count == 1 { "" } else { "s" };
            format!("/trigger {}: {count} {noun}{s} in {}", area.trigger, area.dimension)
        };
        self.areas.iter().map(describe).collect::<Vec<_>>().join("\n")
    }
}
