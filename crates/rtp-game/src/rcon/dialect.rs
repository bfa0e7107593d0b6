//! Finding out, once for each connection, which commands a server takes.

use super::client::Rcon;
use super::error::RconError;
use crate::request::plain;

/// On Bukkit servers it gets past a plugin that has taken a command over. Others do not know it.
const BUKKIT: &str = "minecraft:";

impl Rcon {
    /// What to write before the name of one of the game's own commands.
    pub(super) fn prefix(&mut self) -> Result<&'static str, RconError> {
        self.stay_connected()?;
        if let Some(prefix) = self.dialect.prefix {
            return Ok(prefix);
        }
        let is_bukkit = self.run(&format!("{BUKKIT}list"))?.contains("There are");
        Ok(self.dialect.prefix.insert(if is_bukkit { BUKKIT } else { "" }))
    }

    /// The answer to one of the game's own commands, or `None` if the server cannot parse commands of this `form`.
    /// Such a form is not sent again.
    pub(super) fn attempt(
        &mut self,
        form: &'static str,
        command: &str,
    ) -> Result<Option<String>, RconError> {
        let prefix = self.prefix()?;
        self.attempt_as_written(form, &format!("{prefix}{command}"))
    }

    pub(super) fn attempt_as_written(
        &mut self,
        form: &'static str,
        command: &str,
    ) -> Result<Option<String>, RconError> {
        self.stay_connected()?;
        if self.dialect.lacks.contains(form) {
            return Ok(None);
        }
        let answer = plain(&self.run(command)?);
        if is_unparsed(&answer) {
            self.dialect.lacks.insert(form);
            return Ok(None);
        }
        Ok(Some(answer))
    }

    /// Whether the test of an `execute` passes, or `None` if the server does not tell.
    pub(super) fn test(
        &mut self,
        form: &'static str,
        test: &str,
    ) -> Result<Option<bool>, RconError> {
        Ok(self.attempt(form, &format!("execute {test}"))?.and_then(|answer| {
            let passes = answer.starts_with("Test passed");
            (passes || answer.starts_with("Test failed")).then_some(passes)
        }))
    }
}

pub(super) fn is_unparsed(answer: &str) -> bool {
    let starts =
        ["Unknown command", "Unknown or incomplete", "Incorrect argument", "Invalid syntax"];
    answer.contains("<--[HERE]") || starts.iter().any(|start| answer.starts_with(start))
}
