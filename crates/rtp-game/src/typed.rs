//! The commands that players type on a Bukkit server, read from its log.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::rcon::PlayerName;

/// Of a log that has grown by more since the last look, only the end is read.
const MOST_BYTES: u64 = 1 << 20;
const LONGEST_LINE: usize = 512;
/// So many bytes before the last place read tell the same file from the next one.
const OVERLAP: u64 = 256;

/// A command that a player has typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typed {
    /// Who.
    pub player: PlayerName,
    /// The command's name, in lower case and without its slash.
    pub name: String,
    /// What follows it.
    pub arguments: String,
}

/// Follows `logs/latest.log` of a server, also when that is replaced by a new one.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let server = folder.path();
/// let mut log = rtp_game::CommandLog::follow(server);
/// std::fs::create_dir(server.join("logs"))?;
/// std::fs::write(
///     server.join("logs/latest.log"),
///     "[12:00:00] [Region Scheduler Thread #0/INFO]: Alex issued server command: /rtp\n",
/// )?;
/// assert_eq!(log.read()?[0].player.as_str(), "Alex");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CommandLog {
    server: PathBuf,
    /// The end of what has been read, and the bytes before it.
    place: u64,
    before: Vec<u8>,
    /// The line that is not complete yet. It is `None` for one that is too long, or whose start was not seen.
    line: Option<Vec<u8>>,
}

impl CommandLog {
    /// Starts at the end of the log of the server in this folder.
    pub fn follow(server: impl Into<PathBuf>) -> Self {
        let mut log =
            Self { server: server.into(), place: 0, before: Vec::new(), line: Some(Vec::new()) };
        // What cannot be read now is reported by the next look, and must not be taken for new then.
        if log.read().is_err() {
            log.place = u64::MAX;
        }
        log
    }

    /// The commands that have been logged since the last call.
    ///
    /// # Errors
    /// If there is a log, and it cannot be read.
    pub fn read(&mut self) -> io::Result<Vec<Typed>> {
        let path = self.server.join("logs/latest.log");
        let length = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            metadata => metadata?.len(),
        };
        let mut file = File::open(path)?;
        let mut bytes_at = |start: u64, end: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            (&mut file).take(end - start).read_to_end(&mut bytes).map(|_| bytes)
        };
        if self.place == u64::MAX {
            (self.place, self.line) = (length, None);
        } else if bytes_at(self.place.saturating_sub(OVERLAP), self.place)? != self.before {
            (self.place, self.line) = (0, Some(Vec::new()));
        }
        if length.saturating_sub(self.place) > MOST_BYTES {
            (self.place, self.line) = (length - MOST_BYTES, None);
        }
        let new = bytes_at(self.place, length.max(self.place))?;
        self.place += new.len() as u64;
        self.before = bytes_at(self.place.saturating_sub(OVERLAP), self.place)?;

        let mut typed = Vec::new();
        for piece in new.split_inclusive(|byte| *byte == b'\n') {
            self.line.take_if(|line| line.len() + piece.len() > LONGEST_LINE);
            self.line.iter_mut().for_each(|line| line.extend(piece));
            if piece.ends_with(b"\n") {
                let line = self.line.replace(Vec::new());
                typed.extend(line.and_then(|line| parse(str::from_utf8(&line).ok()?)));
            }
        }
        Ok(typed)
    }

    /// Whether `commands.yml` leaves a command to whoever reads the log. If it is there and has no alias of this
    /// name, the command is a plugin's or nobody's.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn is_alias(&self, name: &str) -> io::Result<bool> {
        match aliases(&self.server.join("commands.yml")) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
            aliases => Ok(aliases?.iter().any(|alias| alias.eq_ignore_ascii_case(name))),
        }
    }
}

fn aliases(path: &Path) -> io::Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Commands {
        aliases: Option<HashMap<String, IgnoredAny>>,
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    // Bukkit, too, reads UTF-8 with replacement, and keeps the last of a repeated key.
    let options = serde_saphyr::options! {
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let file: Option<Commands> =
        serde_saphyr::from_str_with_options(&String::from_utf8_lossy(&bytes), options)
            .map_err(|cause| io::Error::new(ErrorKind::InvalidData, cause.to_string()))?;
    Ok(file.and_then(|file| file.aliases).unwrap_or_default().into_keys().collect())
}

/// The whole line must fit, from its first character on. Chat has a name in brackets before its text, and is
/// logged by other threads than those that tick the game.
fn parse(line: &str) -> Option<Typed> {
    let (time, rest) = line.strip_prefix('[')?.split_once("] [")?;
    let (head, text) = rest.split_once("]: ")?;
    let thread = head.strip_suffix("/INFO").filter(|thread| !thread.contains(['[', ']']))?;
    let is_time = time.len() == 8 && time.bytes().all(|byte| matches!(byte, b'0'..=b':'));
    let ticks = thread == "Server thread" || thread.contains("Region") || thread.contains("Tick");
    let (player, rest) = text.split_once(' ').filter(|_| is_time && ticks)?;
    let command = rest.strip_prefix("issued server command: /")?.trim_end();
    let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
    Some(Typed {
        player: PlayerName::parse(player).ok()?,
        name: name.to_ascii_lowercase(),
        arguments: arguments.trim().to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const HEAD: &str = "[12:00:00] [Folia Region Scheduler Thread #3/INFO]: ";

    #[test]
    fn nothing_that_a_player_can_say_is_a_command_of_another() {
        let line = format!("{HEAD}Alex issued server command: /rtp");
        assert_eq!(
            parse(&format!("{HEAD}Alex issued server command: /RTP  far\r\n")).unwrap().arguments,
            "far"
        );
        for said in
            [line.as_str(), "Alex issued server command: /rtp", "issued server command: /rtp"]
        {
            for way in ["<Eve> ", "[Not Secure] <Eve> ", "[Eve] ", "* Eve ", "Eve: "] {
                assert_eq!(parse(&format!("{HEAD}{way}{said}")), None, "{way}{said}");
            }
            assert_eq!(parse(&format!("[12:00:00] [Async Chat Thread - #0/INFO]: {said}")), None);
            let whisper =
                parse(&format!("{HEAD}Eve issued server command: /msg Bob {said}")).unwrap();
            assert_eq!((whisper.player.as_str(), &*whisper.name), ("Eve", "msg"));
        }
    }

    #[test]
    fn each_new_line_counts_once_however_it_is_written() {
        let server = tempfile::tempdir().unwrap();
        let path = server.path().join("logs/latest.log");
        let line = |name: &str| format!("{HEAD}{name} issued server command: /rtp\n");
        fs::create_dir(server.path().join("logs")).unwrap();
        fs::write(&path, line("Old")).unwrap();
        let mut log = CommandLog::follow(server.path());
        let mut after = |text: &str| {
            File::options().append(true).open(&path).unwrap().write_all(text.as_bytes()).unwrap();
            log.read().unwrap().iter().map(|it| it.player.to_string()).collect::<Vec<_>>().join(" ")
        };
        assert_eq!([after(""), after(&line("A")[..70]), after(&line("A")[70..])], ["", "", "A"]);
        // The rest of a line is no line, whether its start came earlier or was too far back to read.
        assert_eq!([after(&"x".repeat(600)), after(&(line("B") + &line("C")))], ["", "C"]);
        let fill = "x".repeat(MOST_BYTES as usize - line("D").len() - 1);
        assert_eq!(after(&format!("<Eve> {}{fill}\n", line("D"))), "");
        fs::write(&path, line("E")).unwrap();
        assert_eq!(after(""), "E");
        fs::write(&path, line("F") + &line("G")).unwrap();
        assert_eq!([after(""), after("")], ["F G", ""]);
    }

    #[test]
    fn a_command_without_an_alias_is_left_to_its_plugin() {
        let server = tempfile::tempdir().unwrap();
        let text =
            "command-block-overrides: []\naliases:\n  RTP:\n  - minecraft:msg $sender Searching\n";
        fs::write(server.path().join("commands.yml"), text).unwrap();
        let log = CommandLog::follow(server.path());
        assert!(log.is_alias("rtp").unwrap() && !log.is_alias("wild").unwrap());
    }
}
