//! Which dimension a plugin means by the name or the UUID of a world.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rtp_anvil::{Dimension, DimensionId};

/// Where a world that a file names lies, seen from the dimension that is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Where {
    Here,
    /// In another dimension or world of the server.
    Elsewhere,
    /// It was deleted or renamed, or the server names its worlds in a way that is not known.
    Nowhere,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Worlds {
    /// The names of the dimension that is searched, the usual one first.
    own: Vec<String>,
    /// Folded.
    names: HashMap<String, Where>,
    /// The last parts of the usual names, and the folders that Forge hybrids name worlds after.
    short_names: HashMap<String, Where>,
    uids: HashMap<u128, Where>,
    /// Its own UUID as plugins write it, which is most of what they ask about.
    own_uid: Option<String>,
    /// The folder of the server's worlds.
    container: Option<PathBuf>,
}

impl Worlds {
    pub(crate) fn new(own: &Dimension, others: &[Dimension], container: Option<&Path>) -> Self {
        let mut worlds = Self { container: container.map(Path::to_owned), ..Self::default() };
        for other in others {
            worlds.add(other.id(), other.bukkit_names(), Where::Elsewhere);
            worlds.uids.extend(other.bukkit_uid().map(|uid| (uid, Where::Elsewhere)));
        }
        worlds.add(own.id(), own.bukkit_names(), Where::Here);
        // A copy of a folder has the same UUID, and then only names tell the two apart.
        if let Some(uid) = own.bukkit_uid()
            && worlds.uids.remove(&uid).is_none()
        {
            worlds.uids.insert(uid, Where::Here);
            let mut text = format!("{uid:032x}");
            [20, 16, 12, 8].into_iter().for_each(|at| text.insert(at, '-'));
            worlds.own_uid = Some(text);
        }
        worlds
    }

    pub(crate) fn add(&mut self, id: &DimensionId, mut names: Vec<String>, place: Where) {
        // Arclight may link these to folders that are named as on Bukkit.
        for (suffix, folder) in [("_nether", "DIM-1"), ("_the_end", "DIM1")] {
            let nested = names[0].strip_suffix(suffix).map(|world| format!("{world}/{folder}"));
            names.extend(nested.filter(|nested| !names.contains(nested)));
        }
        let usual = folded(&names[0]);
        // The game makes these when a player first goes there.
        for suffix in ["_nether", "_the_end", "/dim-1", "/dim1"] {
            self.names.entry(format!("{usual}{suffix}")).or_insert(Where::Elsewhere);
        }
        let number = match id.as_str() {
            "minecraft:overworld" => Some(0),
            "minecraft:the_nether" => Some(-1),
            "minecraft:the_end" => Some(1),
            _ => id.forge_number(),
        };
        self.short_names.insert(last_part(&usual).to_owned(), place);
        self.short_names.extend(number.map(|number| (format!("dim{number}"), place)));
        let all = names.iter().map(String::as_str).chain([id.as_str()]);
        self.names.extend(all.map(|name| (folded(name), place)));
        if place == Where::Here {
            self.own = names;
        }
    }

    /// The name that the dimension has on most servers.
    pub(crate) fn usual_name(&self) -> &str {
        &self.own[0]
    }

    /// The names of the dimension that have a slash.
    pub(crate) fn nested_names(&self) -> impl Iterator<Item = String> {
        self.own.iter().filter(|name| name.contains('/')).cloned()
    }

    pub(crate) fn by_name(&self, name: &str) -> Where {
        if name == self.usual_name() {
            return Where::Here;
        }
        let folded = folded(name);
        let short = self.short_names.get(last_part(&folded)).copied();
        let has_folder = || {
            let folder = self.container.as_ref().map(|container| container.join(name));
            !name.is_empty() && folder.is_some_and(|folder| folder.join("uid.dat").exists())
        };
        match self.names.get(&folded) {
            Some(place) => *place,
            None if folded.contains('/') && has_folder() => Where::Elsewhere,
            None => short.or(has_folder().then_some(Where::Elsewhere)).unwrap_or(Where::Nowhere),
        }
    }

    /// `None` if the text is not the UUID of one of the server's worlds.
    pub(crate) fn by_uid(&self, uid: &str) -> Option<Where> {
        if self.own_uid.as_deref() == Some(uid) {
            return Some(Where::Here);
        }
        self.uids.get(&parse_uid(uid)?).copied()
    }

    /// The UUID goes first, as it outlasts a change of name.
    pub(crate) fn find(&self, uid: &str, name: &str) -> Where {
        self.by_uid(uid).unwrap_or_else(|| self.by_name(name))
    }

    /// Whether the last parts of a folder's path are a name of another world, and none of this one.
    pub(crate) fn is_folder_of_other(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let ends_with = |own: &String| {
            folded(&folder.to_string_lossy()).ends_with(&format!("/{}", folded(own)))
        };
        self.by_name(&name) == Where::Elsewhere && !self.own.iter().any(ends_with)
    }
}

pub(crate) fn parse_uid(text: &str) -> Option<u128> {
    if text.len() < 32 {
        return None;
    }
    let mut digits = text.chars().filter(|&c| c != '-').map(|c| c.to_digit(16));
    let uid = (0..32).try_fold(0, |uid: u128, _| Some(uid << 4 | u128::from(digits.next()??)));
    uid.filter(|_| digits.next().is_none())
}

/// Bukkit finds a world in any letter case, and Paper makes `minecraft:my_map` of `My Map`.
pub(crate) fn folded(name: &str) -> String {
    let fold = |c| match c {
        ' ' => '_',
        '\\' => '/',
        c => c,
    };
    name.trim_start_matches("./").chars().flat_map(char::to_lowercase).map(fold).collect()
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
