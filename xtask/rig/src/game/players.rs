//! The commands that find and move players.

use std::thread;
use std::time::Duration;

use super::flavour::Flavour::{self, Folia, Legacy, Paper, Pumpkin, Spigot, Vanilla};

/// A player who is online.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Player {
    pub name: String,
    pub uuid: [i32; 4],
    pub in_nether: bool,
    pub is_dead: bool,
    pub is_spectator: bool,
    /// On a server that has `ride`, a rider does not arrive.
    pub is_riding: bool,
}

/// What a game does about `tp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Teleports {
    /// It teleports, and says so.
    #[default]
    Work,
    /// It does so after this time.
    Lag(Duration),
    /// It teleports, and says nothing.
    Mute,
    /// It parses no form of it.
    Unknown,
    /// The player has left by then.
    TooLate,
}

impl Player {
    /// A player in the Overworld, with the UUID `00000001-ffff-fffe-0000-00030000000N` for a name of N letters.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), uuid: [1, -2, 3, name.len() as i32], ..Self::default() }
    }

    fn uuid(&self) -> String {
        let hex = self.uuid.map(|int| format!("{int:08x}")).concat();
        [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
    }

    fn is(&self, who: &str) -> bool {
        match who.strip_prefix('@') {
            None => self.name.eq_ignore_ascii_case(who) || self.uuid() == who,
            Some(selector) => {
                selector[2..selector.len() - 1].split(',').all(|option| match option {
                    "gamemode=!spectator" => !self.is_spectator,
                    "nbt={Health:0.0f}" => self.is_dead,
                    _ => option.strip_prefix("name=") == Some(&self.name),
                })
            }
        }
    }
}

pub(super) fn answer(
    flavour: Flavour,
    players: &mut [Player],
    teleports: Teleports,
    happened: &mut Vec<String>,
    words: &[&str],
) -> Option<String> {
    let find = |who: &str| players.iter().position(|player| player.is(who));
    let test = |passes| if passes { "Test passed, count: 1" } else { "Test failed" }.to_owned();
    let mut note = || happened.push(words.join(" ").replace("minecraft:tp", "tp"));
    Some(match (flavour, words) {
        (_, ["list", rest @ ..]) => {
            let show = |it: &Player| match rest {
                ["uuids"] => format!("{} ({})", it.name, it.uuid()),
                _ => it.name.clone(),
            };
            let names = players.iter().map(show).collect::<Vec<_>>().join(", ");
            format!("There are {} of a max of 20 players online: {names}", players.len())
        }
        (Legacy, ["testfor", who, data]) => match find(who).map(|at| &players[at]) {
            None => "The entity UUID provided is in an invalid format".into(),
            Some(it) if *data == "{Dimension:0}" && !it.in_nether => format!("Found {who}"),
            Some(it) if *data == "{Health:0.0f}" && it.is_dead => format!("Found {who}"),
            Some(_) => format!("{who} did not match the required data structure"),
        },
        (Legacy, ["effect", "give", ..] | ["execute" | "ride", ..]) => return None,
        (Legacy, ["effect", ..]) | (_, ["effect", "give", ..] | ["tellraw", ..]) => {
            note();
            if words[0] == "effect" { "Applied effect" } else { "" }.into()
        }
        (Pumpkin, ["execute", "if", "entity", who, "run", "seed"]) => {
            find(who).map_or("", |_| "Seed: [1]").into()
        }
        (Pumpkin, ["data", "get", "entity", who, "Dimension"]) => {
            let name = if players[find(who)?].in_nether { "the_nether" } else { "overworld" };
            format!("{who} has the following entity data: \"minecraft:{name}\"")
        }
        (Pumpkin, ["execute", ..]) => return None,
        (_, ["execute", "if", "entity", who]) => test(find(who).is_some()),
        (_, ["execute", "as", who, "if", "entity", this]) => {
            find(who).map_or_else(String::new, |at| test(players[at].is(this)))
        }
        (Vanilla | Spigot | Paper, ["execute", "as", _, "on", "passengers", ..]) => String::new(),
        (Vanilla | Spigot | Paper, ["ride", who, "dismount"]) => {
            let at = find(who)?;
            let was_riding = std::mem::take(&mut players[at].is_riding);
            format!("{who} {}", if was_riding { "stopped riding" } else { "is not riding" })
        }
        (Paper | Folia, ["execute", "in", _, "run", "tp", ..]) => "Error: a plugin".into(),
        (_, ["tp", who, _, _, _])
        | (Vanilla | Spigot, ["execute", "in", _, "run", "tp", who, _, _, _])
        | (Paper | Folia, ["execute", "in", _, "run", "minecraft:tp", who, _, _, _]) => {
            match teleports {
                Teleports::Unknown => return None,
                Teleports::Lag(time) => thread::sleep(time),
                _ => {}
            }
            let Some(at) = find(who).filter(|_| teleports != Teleports::TooLate) else {
                let nobody =
                    if flavour == Pumpkin { "Teleported 0 to 1" } else { "No entity was found" };
                return Some(nobody.into());
            };
            if !players[at].is_riding || !matches!(flavour, Vanilla | Spigot | Paper) {
                note();
            }
            if teleports == Teleports::Mute {
                String::new()
            } else {
                format!("Teleported {who} to")
            }
        }
        _ => return None,
    })
}
