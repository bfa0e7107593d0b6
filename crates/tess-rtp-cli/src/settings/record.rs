//! Where the chunks given out are shared among machines.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Deserialize;
use tess_rtp::state::RedisServer;

use crate::exit::usage;
use crate::input::secret;
use crate::keys::value;
use crate::output::terminal;

#[derive(Args, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct RecordFlags {
    #[arg(
        help = "Keep the chunks given out in Redis or Valkey, for all machines: redis://HOST[:PORT][/DATABASE]"
    )]
    // It is read later, because a parser's error would show the URL with its password.
    #[arg(long, value_name = "URL")]
    record: Option<String>,
    /// Read the password for --record from this file
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "value::path")]
    record_password_file: Option<PathBuf>,
}

impl RecordFlags {
    /// The server that these flags name, or else the config file.
    pub(crate) fn server(&self, config: &Self) -> Result<Option<RedisServer>> {
        let Some(url) = self.record.as_ref().or(config.record.as_ref()) else {
            return match self.record_password_file {
                Some(_) => Err(usage("--record-password-file does nothing without --record")),
                None => Ok(None),
            };
        };
        let server =
            RedisServer::new(url).map_err(|error| usage(format_args!("--record: {error}")))?;
        if self.record.is_some() && server.has_password() {
            terminal::warning(
                "any user of this machine can see a password in --record; use --record-password-file",
            );
        }
        match self.record_password_file.as_ref().or(config.record_password_file.as_ref()) {
            Some(file) => Ok(Some(server.password(&secret::read(file)?))),
            None => Ok(Some(server)),
        }
    }
}

impl fmt::Debug for RecordFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server = self.record.as_deref().map(RedisServer::new);
        f.debug_tuple("RecordFlags").field(&server).field(&self.record_password_file).finish()
    }
}
