//! Where a server is, and how to reach it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use redis::io::tcp::TcpSettings;
use redis::{
    Client, Connection, ConnectionAddr, ConnectionInfo, ErrorKind, InfoDict, IntoConnectionInfo,
};

use super::error::RedisError;
use super::protocol::{self, Replaced};
use crate::chunk_set::ChunkSet;

/// How often a reset starts again because others keep writing to the record.
const RESET_TRIES: usize = 20;

/// The address of a Redis or Valkey server. It is shown without its password.
///
/// ```
/// use rtp_state::RedisServer;
///
/// let server = RedisServer::new("redis://rtp@10.0.0.5/2")?.password("hunter2");
/// assert_eq!(server.to_string(), "redis://10.0.0.5:6379/2");
/// # Ok::<(), rtp_state::RedisError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct RedisServer {
    info: ConnectionInfo,
    pub(super) timeout: Duration,
}

impl RedisServer {
    /// Reads `redis://[USER[:PASSWORD]@]HOST[:PORT][/DATABASE]` or `redis+unix:///PATH`. It does not connect.
    ///
    /// # Errors
    /// [`RedisError::Url`], which does not repeat the text.
    pub fn new(url: &str) -> Result<Self, RedisError> {
        let refusal = |cause: &str| RedisError::Url { cause: cause.to_owned() };
        let url = redis::parse_redis_url(url).ok_or_else(|| refusal("this is no such URL"))?;
        if matches!(url.scheme(), "rediss" | "valkeys") {
            return Err(refusal("TLS needs a tunnel, such as stunnel"));
        }
        let info = url
            .into_connection_info()
            .map_err(|_| refusal("its host, database or options are not valid"))?;
        let info = info.set_tcp_settings(TcpSettings::default().set_nodelay(true));
        Ok(Self { info, timeout: Duration::from_secs(3) })
    }

    /// Sets the password, in place of any in the URL.
    pub fn password(self, password: &str) -> Self {
        let settings = self.info.redis_settings().clone().set_password(password);
        Self { info: self.info.set_redis_settings(settings), ..self }
    }

    /// Whether a password is set.
    pub fn has_password(&self) -> bool {
        self.info.redis_settings().password().is_some()
    }

    /// Sets how long to wait for a connection, and for each answer. The default is three seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Makes the chunks of one dimension, or of all, available again, and returns how many they were. It also
    /// mends a record that is [lost](RedisError::Lost). Those who have the record open go on with the empty one.
    ///
    /// # Errors
    /// If the server cannot be written, or a later release wrote the record.
    pub fn reset(&self, dimension: Option<&str>) -> Result<u64, RedisError> {
        let count = protocol::reset(&mut self.connect()?, dimension);
        count
            .map_err(|error| self.error(&error))?
            .ok_or(RedisError::Newer { server: self.to_string() })
    }

    /// A [reset](Self::reset) of one dimension after which its record holds what `keep` returns, in one step.
    /// It is shown the chunks given out, as far as they can be read, and is called again if another process adds
    /// some meanwhile. Returns how many of them are free now.
    ///
    /// # Errors
    /// As [`reset`](Self::reset).
    pub fn reset_keeping(
        &self,
        dimension: &str,
        mut keep: impl FnMut(&ChunkSet) -> ChunkSet,
    ) -> Result<u64, RedisError> {
        let mut connection = self.connect()?;
        for _ in 0..RESET_TRIES {
            let replaced = protocol::replace(&mut connection, dimension, &mut keep);
            match replaced.map_err(|error| self.error(&error))? {
                Replaced::Done(freed) => return Ok(freed),
                Replaced::Newer => return Err(RedisError::Newer { server: self.to_string() }),
                Replaced::Changed => {}
            }
        }
        let cause = "others keep writing to it".to_owned();
        Err(RedisError::Unavailable { server: self.to_string(), cause })
    }

    /// The dimensions that have a record here, sorted.
    ///
    /// # Errors
    /// If the server cannot be read.
    pub fn dimensions(&self) -> Result<Vec<String>, RedisError> {
        let mut dimensions =
            protocol::dimensions(&mut self.connect()?).map_err(|error| self.error(&error))?;
        dimensions.sort();
        Ok(dimensions)
    }

    /// The settings that the server lacks if it is never to lose a commit, as lines of its config file. Where
    /// `CONFIG` is forbidden, `INFO` tells all but `appendfsync`. Those that neither shows count as set.
    ///
    /// # Errors
    /// If the server cannot be reached.
    pub fn missing_settings(&self) -> Result<Vec<&'static str>, RedisError> {
        let mut connection = self.connect()?;
        let info = redis::cmd("INFO").query::<InfoDict>(&mut connection).ok();
        let info = |name| info.as_ref()?.get::<String>(name);
        let mut config = |name: &str| {
            let found = redis::cmd("CONFIG").arg("GET").arg(name).query(&mut connection);
            found.ok().and_then(|mut found: BTreeMap<String, String>| found.remove(name))
        };
        let log = config("appendonly").or_else(|| info("aof_enabled"));
        let sync = config("appendfsync");
        let policy = config("maxmemory-policy").or_else(|| info("maxmemory_policy"));
        let settings = [
            ("appendonly yes", log.is_some_and(|it| it == "no" || it == "0")),
            ("appendfsync always", sync.is_some_and(|it| it != "always")),
            // The other policies evict only keys that expire.
            ("maxmemory-policy noeviction", policy.is_some_and(|it| it.starts_with("all"))),
        ];
        Ok(settings.into_iter().filter_map(|(line, lacks)| lacks.then_some(line)).collect())
    }

    pub(super) fn connect(&self) -> Result<Connection, RedisError> {
        let connect = || {
            let connection =
                Client::open(self.info.clone())?.get_connection_with_timeout(self.timeout)?;
            connection.set_read_timeout(Some(self.timeout))?;
            connection.set_write_timeout(Some(self.timeout))?;
            Ok(connection)
        };
        connect().map_err(|error| self.error(&error))
    }

    pub(super) fn error(&self, error: &redis::RedisError) -> RedisError {
        let server = self.to_string();
        if error.kind() == ErrorKind::AuthenticationFailed || error.code() == Some("NOAUTH") {
            return RedisError::Password { server };
        }
        let cause = match error.is_timeout() {
            true => format!("no answer within {:?}", self.timeout),
            false => error.to_string(),
        };
        RedisError::Unavailable { server, cause }
    }
}

impl PartialEq for RedisServer {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.info.redis_settings(), other.info.redis_settings());
        self.info.addr() == other.info.addr()
            && (ours.db(), ours.username(), ours.password(), self.timeout)
                == (theirs.db(), theirs.username(), theirs.password(), other.timeout)
    }
}

impl fmt::Display for RedisServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (address, database) = (self.info.addr(), self.info.redis_settings().db());
        match address {
            ConnectionAddr::Unix(_) => write!(f, "redis+unix://{address}?db={database}"),
            _ => write!(f, "redis://{address}/{database}"),
        }
    }
}

impl fmt::Debug for RedisServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RedisServer({self})")
    }
}
