//! Which server a folder is of, by the files that each writes at its first start.

use std::fmt;
use std::path::Path;

use rtp_claims::read_text_lossy;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ServerKind {
    Folia,
    Paper,
    Spigot,
    Bukkit,
    NeoForge,
    Forge,
    Fabric,
    Vanilla,
}

impl ServerKind {
    /// A fork counts as the server that it is made from.
    pub(super) fn of(folder: &Path) -> Self {
        let paper = read_text_lossy(folder.join("config/paper-global.yml"), MAX_BYTES);
        if paper.is_ok_and(|text| text.lines().any(|line| line.starts_with("threaded-regions:"))) {
            return Self::Folia;
        }
        let signs = [
            ("config/paper-global.yml", Self::Paper),
            ("paper.yml", Self::Paper),
            ("spigot.yml", Self::Spigot),
            ("bukkit.yml", Self::Bukkit),
            ("libraries/net/neoforged", Self::NeoForge),
            ("libraries/net/minecraftforge", Self::Forge),
            ("libraries/net/fabricmc", Self::Fabric),
            (".fabric", Self::Fabric),
        ];
        signs.iter().find(|(file, _)| folder.join(file).exists()).map_or(Self::Vanilla, |it| it.1)
    }
}

impl fmt::Display for ServerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
