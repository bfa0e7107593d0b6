//! Teleporting a player from the console, on any version and past any plugin.

use rtp_curve::BlockPos;

use super::client::Rcon;
use super::dialect::is_unparsed;
use super::error::RconError;
use super::player::PlayerName;
use crate::centre::Centre;
use crate::error::AnswerError;
use crate::id::GameId;
use crate::request::plain;
use crate::teleport::Syntax;

/// A teleport that lacks only its spot: the player is online, alive and no spectator, as far as the server tells.
///
/// ```no_run
/// use rtp_game::{BlockPos, GameId, Rcon, Syntax};
///
/// let mut game = Rcon::new("127.0.0.1:25575", "hunter2");
/// let plan = game.plan_teleport(&"Alex".parse()?, &GameId::overworld(), Syntax::Modern)?;
/// let spot = BlockPos::new(1200, 71, -344); // only now is one used up
/// game.teleport(&plan, spot, || true)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlannedTeleport {
    player: PlayerName,
    dimension: GameId,
    syntax: Syntax,
}

impl Rcon {
    /// Looks for a player who is to go to a dimension. It changes nothing in the game.
    ///
    /// # Errors
    /// As [`run`](Self::run); if the player is not online, dead or a spectator; and before 1.13, unless both the
    /// player and the dimension are in the Overworld.
    pub fn plan_teleport(
        &mut self,
        player: &PlayerName,
        dimension: &GameId,
        syntax: Syntax,
    ) -> Result<PlannedTeleport, RconError> {
        match syntax {
            Syntax::Modern => self.vet(player)?,
            Syntax::Legacy if *dimension == GameId::overworld() => self.vet_legacy(player)?,
            Syntax::Legacy => return Err(RconError::OtherDimension { player: player.clone() }),
        }
        Ok(PlannedTeleport { player: player.clone(), dimension: dimension.clone(), syntax })
    }

    /// Puts the player in the middle of a block, off what they ride, and shielded from a fall that was under way
    /// and from harm while the land loads. `is_wanted` is asked at the last moment at which it can be called off.
    ///
    /// # Errors
    /// After [`RconError::Unconfirmed`] the player may be there, or get there yet. After any other they are not.
    pub fn teleport(
        &mut self,
        plan: &PlannedTeleport,
        feet: BlockPos,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<(), RconError> {
        let (PlannedTeleport { player, dimension, syntax }, to) = (plan, Centre(feet));
        self.prepare(plan)?;
        let prefix = self.prefix()?;
        let within = |inner| format!("{prefix}execute in {dimension} run {inner}tp {player} {to}");
        // Within `execute`, some Bukkit servers know the prefix and need it, and the others do neither.
        let forms = [
            ("tp, prefixed within execute", within(prefix), !prefix.is_empty()),
            ("tp within execute", within(""), true),
            (PLAIN, format!("{prefix}tp {player} {to}"), true),
        ];
        let mut refusal = None;
        for (form, command, applies) in &forms {
            let exists = *applies && (*syntax == Syntax::Modern || *form == PLAIN);
            if !exists || self.dialect.lacks.contains(form) {
                continue;
            }
            if *form == PLAIN && *syntax == Syntax::Modern && !self.stays_in_overworld(plan)? {
                return Err(RconError::OtherDimension { player: player.clone() });
            }
            if !is_wanted() {
                return Err(RconError::CalledOff { player: player.clone() });
            }
            let answer = self.run(command).map_err(|error| match error {
                RconError::Unanswered { .. } => unconfirmed(player, error),
                unsent => unsent,
            });
            let answer = plain(&answer?);
            if answer.starts_with("Teleported ") || !is_unparsed(&answer) {
                match outcome(player, command, &answer) {
                    Err(RconError::Answer(error)) => refusal = Some(error),
                    outcome => return outcome,
                }
                break;
            }
            self.dialect.lacks.insert(form);
            refusal = Some(AnswerError::new(command, &answer));
        }
        // The fault may pass, so the next teleport tries them all again.
        self.dialect.lacks.retain(|lacking| forms.iter().all(|(form, ..)| form != lacking));
        Err(refusal.expect("the plain form is forgotten whenever it fails").into())
    }

    fn vet(&mut self, player: &PlayerName) -> Result<(), RconError> {
        const PLAYS: &str = "gamemode=!spectator";
        let no_player = || RconError::NoPlayer { player: player.clone() };
        let by_name = |option| format!("if entity @a[name={player},{option}]");
        let as_self = |option| format!("as {player} if entity @s[{option}]");
        // One test settles the usual case. `name=` takes no UUID, and minds the letter case.
        let is_dead = if self.test("select by name", &by_name(PLAYS))? == Some(true) {
            self.test("select by name and data", &by_name(DEAD))?
        } else {
            if self.is_online(player)? == Some(false) {
                return Err(no_player());
            }
            if self.test("select self", &as_self(PLAYS))? == Some(false) {
                return Err(RconError::Spectator { player: player.clone() });
            }
            self.test("select self by data", &as_self(DEAD))?
        };
        if is_dead == Some(true) { Err(RconError::Dead { player: player.clone() }) } else { Ok(()) }
    }

    fn is_online(&mut self, player: &PlayerName) -> Result<Option<bool>, RconError> {
        let test = format!("execute if entity {player}");
        if let Some(answer) = self.attempt("if entity", &test)? {
            let is_absent = answer.starts_with("Test failed") || finds_nobody(&answer);
            return Ok((is_absent || answer.starts_with("Test passed")).then_some(!is_absent));
        }
        // Pumpkin parses a test only before a command.
        let answer = self.attempt("if entity, run", &format!("{test} run seed"))?;
        Ok(answer.map(|answer| answer.contains("Seed")))
    }

    fn vet_legacy(&mut self, player: &PlayerName) -> Result<(), RconError> {
        let prefix = self.prefix()?;
        let test = format!("{prefix}testfor {player} {{Dimension:0}}");
        let answer = plain(&self.run(&test)?);
        let player = player.clone();
        if finds_nobody(&answer) {
            Err(RconError::NoPlayer { player })
        } else if answer.contains("did not match") {
            Err(RconError::OtherDimension { player })
        } else if !answer.contains("Found ") {
            // An old `tp` must not run in an unknown dimension.
            Err(AnswerError::new(&test, &answer).into())
        } else if self.run(&format!("{prefix}testfor {player} {{Health:0.0f}}"))?.contains("Found ")
        {
            Err(RconError::Dead { player })
        } else {
            Ok(())
        }
    }

    /// Resistance V stops all of a fall's damage, in versions that have no slow falling too. Those that have no
    /// `ride` dismount a player when they teleport them.
    fn prepare(
        &mut self,
        PlannedTeleport { player, syntax, .. }: &PlannedTeleport,
    ) -> Result<(), RconError> {
        if *syntax == Syntax::Legacy {
            self.attempt("old effect", &format!("effect {player} minecraft:resistance 5 4 true"))?;
            return Ok(());
        }
        if self.attempt("ride", &format!("ride {player} dismount"))?.is_some() {
            self.attempt(
                "riders",
                &format!("execute as {player} on passengers run ride @s dismount"),
            )?;
        }
        for effect in ["slow_falling 1 0", "resistance 5 4"] {
            self.attempt("effect", &format!("effect give {player} minecraft:{effect} true"))?;
        }
        Ok(())
    }

    /// A `tp` outside `execute in` leads to the Overworld, or on some servers stays where the player is.
    fn stays_in_overworld(&mut self, plan: &PlannedTeleport) -> Result<bool, RconError> {
        let overworld = GameId::overworld();
        if plan.dimension != overworld {
            return Ok(false);
        }
        let answer = self.attempt("data", &format!("data get entity {} Dimension", plan.player))?;
        let dimension = answer.as_deref().and_then(|answer| answer.split('"').nth(1));
        Ok(dimension.is_none_or(|dimension| dimension == overworld.as_str()))
    }
}

const PLAIN: &str = "plain tp";
const DEAD: &str = "nbt={Health:0.0f}";

fn outcome(player: &PlayerName, command: &str, answer: &str) -> Result<(), RconError> {
    let refusals = ["Unknown dimension", "Invalid position", "Error: ", "permission", "Usage: "];
    let error = || RconError::from(AnswerError::new(command, answer));
    if finds_nobody(answer) {
        Err(RconError::NoPlayer { player: player.clone() })
    } else if answer.contains("Teleported ") {
        Ok(())
    } else if refusals.iter().any(|refusal| answer.contains(refusal)) {
        Err(error())
    } else {
        Err(unconfirmed(player, error()))
    }
}

fn unconfirmed(player: &PlayerName, cause: RconError) -> RconError {
    RconError::Unconfirmed { player: player.clone(), cause: Box::new(cause) }
}

fn finds_nobody(answer: &str) -> bool {
    let starts = [
        "No entity was found",
        "No player was found",
        // Pumpkin's.
        "Teleported 0 to",
        "Teleported 0 entities",
        // Minecraft 1.8 takes an unknown name for a UUID.
        "The entity UUID provided is in an invalid format",
    ];
    starts.iter().any(|start| answer.starts_with(start)) || answer.ends_with("cannot be found")
}
