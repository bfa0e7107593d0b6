//! A command for the console, with the reader of its answer.

use crate::error::AnswerError;

/// One command, and how to read what the game answers. It does no I/O. See [`Stock`](crate::Stock).
#[derive(Clone, Debug)]
#[must_use = "a request does nothing until its command is sent"]
pub struct Request<T> {
    command: String,
    reader: fn(&str) -> Option<T>,
}

impl<T> Request<T> {
    pub(crate) fn new(command: String, reader: fn(&str) -> Option<T>) -> Self {
        Self { command, reader }
    }

    /// The command, without a slash.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// Reads the game's answer.
    ///
    /// # Errors
    ///
    /// If it is none that the game gives to this command, as on a server without `/data`.
    pub fn read(&self, answer: &str) -> Result<T, AnswerError> {
        // Bukkit servers may colour an answer: each § is followed by the character of a colour.
        let mut pieces = answer.split('§');
        let first = pieces.next().unwrap_or_default().chars();
        let plain: String = first.chain(pieces.flat_map(|piece| piece.chars().skip(1))).collect();
        (self.reader)(plain.trim()).ok_or_else(|| AnswerError::new(&self.command, plain.trim()))
    }
}
