//! The kinds of server.

/// Whose manners a game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flavour {
    /// Mojang's own. While it is paused it saves nothing, and `if loaded` passes before the land around is done.
    #[default]
    Vanilla,
    /// It knows `minecraft:` before a command but not within `execute`, and a plugin has its `tp`.
    Spigot,
    /// It knows `minecraft:` everywhere, and a plugin has its `tp` everywhere. It colours and cuts its answers, and
    /// saves a chunk only when it unloads it.
    Paper,
    /// As Paper, with no `data`, `ride` or `tick`. It defers `forceload`, and answers it with nothing.
    Folia,
    /// It parses neither `execute in` nor a bare test, and teleports nobody with success.
    Pumpkin,
    /// Mojang's own, before 1.13.
    Legacy,
}

impl Flavour {
    pub(super) fn is_bukkit(self) -> bool {
        matches!(self, Self::Spigot | Self::Paper | Self::Folia)
    }
}
