//! Where a server is, and how to reach it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use redis::io::tcp::TcpSettings;
use redis::{Client, Connection, ConnectionAddr, ConnectionInfo, ErrorKind, IntoConnectionInfo};

use super::error::RedisError;
use super::protocol;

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

    /// The settings that the server lacks if it is never to lose a commit, as lines of its config file. Those
    /// that it does not show count as set.
    ///
    /// # Errors
    /// If the server cannot be reached.
    pub fn missing_settings(&self) -> Result<Vec<&'static str>, RedisError> {
        let mut connection = self.connect()?;
        let mut lacks = |name: &str, is_safe: fn(&str) -> bool| {
            let found = redis::cmd("CONFIG").arg("GET").arg(name).query(&mut connection);
            found.is_ok_and(|found: BTreeMap<String, String>| !found.values().all(|it| is_safe(it)))
        };
        let settings = [
            ("appendonly yes", lacks("appendonly", |it| it == "yes")),
            ("appendfsync always", lacks("appendfsync", |it| it == "always")),
            ("maxmemory-policy noeviction", lacks("maxmemory-policy", |it| !it.starts_with("all"))),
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
