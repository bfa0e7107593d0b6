//! What the pack says to players.

/// An occasion on which the pack tells a player something. Its text is a
/// [`MessageText`](crate::MessageText).
///
/// ```
/// use rtp_game::Message;
///
/// assert_eq!(Message::TooSoon.name(), "too_soon");
/// assert_eq!(Message::TooSoon.default_text(), "You can teleport again in {seconds} s.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Message {
    /// After a teleport to `{x}`, `{y}` and `{z}`.
    Arrived,
    /// In its place, after the teleport of a new player.
    Welcome,
    /// They ask again while they wait.
    Loading,
    /// Their cooldown has `{seconds}` left.
    TooSoon,
    /// They lack the required tag.
    NotAllowed,
    /// They are dead.
    Dead,
    /// They are a spectator.
    Spectator,
    /// No spot is left.
    Empty,
    /// Spot after spot failed the test, a chunk did not load, or a plugin forbade the teleport.
    NoSafeSpot,
    /// The server lacks the area's dimension.
    NoDimension,
    /// A warm-up of `{seconds}` begins.
    Warmup,
    /// They moved or were hurt during it.
    Cancelled,
    /// They lack the price.
    CannotPay,
    /// No spot is ready, and land is being generated for them.
    Searching,
    /// They are back where they came from.
    Returned,
    /// They ask to go back, and have not been teleported since they last did.
    NoWayBack,
    /// The place that they came from is no longer safe.
    BackUnsafe,
    /// The title of the menu, and of its button in the pause screen.
    Menu,
    /// The menu's button that leads back.
    MenuBack,
}

/// The name, colour and default text of each message, in the order of the variants.
#[rustfmt::skip]
const MESSAGES: [(Message, &str, &str, &str); 19] = [
    (Message::Arrived, "arrived", "gray", ""),
    (Message::Welcome, "welcome", "gray", "Welcome! You start at a random place."),
    (Message::Loading, "loading", "gray", "Your spot is still loading."),
    (Message::TooSoon, "too_soon", "gray", "You can teleport again in {seconds} s."),
    (Message::NotAllowed, "not_allowed", "red", "You may not teleport to this area."),
    (Message::Dead, "dead", "gray", "Respawn first, and then ask again."),
    (Message::Spectator, "spectator", "gray", "Spectators are not teleported."),
    (Message::Empty, "empty", "red", "There are no teleport spots left. Please tell an admin."),
    (Message::NoSafeSpot, "no_safe_spot", "red", "No safe spot was found. Please try again later."),
    (Message::NoDimension, "no_dimension", "red", "This server has no dimension {dimension}. Please tell an admin."),
    (Message::Warmup, "warmup", "gray", "Stand still for {seconds} s."),
    (Message::Cancelled, "cancelled", "red", "You moved or were hurt, so you stay here."),
    (Message::CannotPay, "cannot_pay", "red", "This teleport costs {price}."),
    (Message::Searching, "searching", "gray", "Looking for a safe spot. This takes a moment."),
    (Message::Returned, "returned", "gray", ""),
    (Message::NoWayBack, "no_way_back", "gray", "There is no place to go back to."),
    (Message::BackUnsafe, "back_unsafe", "red", "The place that you came from is not safe."),
    (Message::Menu, "menu", "white", "Random teleport"),
    (Message::MenuBack, "menu_back", "white", "Back to where I was"),
];

impl Message {
    /// Every message.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        MESSAGES.iter().map(|&(message, ..)| message)
    }

    /// Its name in snake case, as a config file has it.
    pub fn name(self) -> &'static str {
        MESSAGES[self as usize].1
    }

    /// The English text.
    pub fn default_text(self) -> &'static str {
        MESSAGES[self as usize].3
    }

    pub(crate) fn colour(self) -> &'static str {
        MESSAGES[self as usize].2
    }

    /// The blanks that only the game can fill. Each is the score of that name, after a `#`.
    pub(crate) fn scores(self) -> &'static [&'static str] {
        match self {
            Self::Arrived | Self::Welcome => &["x", "y", "z"],
            Self::TooSoon | Self::Warmup => &["seconds"],
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_follows_the_variants() {
        assert!(Message::all().enumerate().all(|(row, message)| row == message as usize));
    }
}
