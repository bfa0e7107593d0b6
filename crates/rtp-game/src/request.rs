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
        let answer = plain(answer);
        (self.reader)(&answer).ok_or_else(|| AnswerError::new(&self.command, &answer))
    }
}

/// Bukkit servers may colour an answer, with a § before the character of each colour, and end it with a line end.
pub(crate) fn plain(answer: &str) -> String {
    let mut pieces = answer.split('§');
    let first = pieces.next().unwrap_or_default().chars();
    let plain: String = first.chain(pieces.flat_map(|piece| piece.chars().skip(1))).collect();
    plain.trim().to_owned()
}
