//! The times of a record in Redis: a sorted set of its chunks.

use std::fmt;
use std::sync::LazyLock;
use std::time::SystemTime;

use redis::{Connection, RedisResult, Script};
use rtp_curve::ChunkPos;

use super::server::RedisServer;
use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;
use crate::times::contract::{Times, micros};

static RENEW: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("scripts/renew.lua")));

/// The chunks of one command, so that a large record does not hold the server up.
const BATCH: usize = 16_384;

pub(super) struct RedisTimes {
    server: RedisServer,
    key: String,
    /// It is dropped on any fault.
    connection: Option<Connection>,
    /// The chunks that are known to have a time.
    filled: ChunkSet,
}

impl RedisTimes {
    pub(super) fn new(server: RedisServer, dimension: &str) -> Self {
        let key = format!("rtp:{dimension}:times");
        Self { server, key, connection: None, filled: ChunkSet::new() }
    }

    fn call<T>(
        &mut self,
        command: impl FnOnce(&mut Connection, &str) -> RedisResult<T>,
    ) -> Result<T, StateError> {
        let mut connection = self.connection.take().map_or_else(|| self.server.connect(), Ok)?;
        let answer = command(&mut connection, &self.key).map_err(|it| self.server.error(&it))?;
        self.connection = Some(connection);
        Ok(answer)
    }

    /// `condition` is an option of `ZADD`.
    fn add(
        &mut self,
        chunks: &[ChunkPos],
        time: SystemTime,
        condition: Option<&str>,
    ) -> Result<(), StateError> {
        chunks.chunks(BATCH).try_for_each(|batch| {
            let members: Vec<_> = batch.iter().map(|chunk| (micros(time), member(chunk))).collect();
            self.call(|redis, key| {
                redis::cmd("ZADD").arg(key).arg(condition).arg(members).exec(redis)
            })
        })
    }
}

impl Times for RedisTimes {
    fn set(&mut self, chunks: &[ChunkPos], time: SystemTime) -> Result<(), StateError> {
        self.add(chunks, time, None)
    }

    fn fill(&mut self, chunks: &ChunkSet, time: SystemTime) -> Result<(), StateError> {
        // A reset drops the times of the chunks that it keeps too.
        let count: u64 = self.call(|redis, key| redis::cmd("ZCARD").arg(key).query(redis))?;
        if count < self.filled.len() {
            self.filled = ChunkSet::new();
        }
        self.add(&chunks.difference(&self.filled).iter().collect::<Vec<_>>(), time, Some("NX"))?;
        self.filled.clone_from(chunks);
        Ok(())
    }

    fn between(
        &mut self,
        after: SystemTime,
        until: SystemTime,
    ) -> Result<Vec<ChunkPos>, StateError> {
        let range = (format!("({}", micros(after)), micros(until));
        let members: Vec<String> =
            self.call(|redis, key| redis::cmd("ZRANGEBYSCORE").arg(key).arg(range).query(redis))?;
        Ok(members.iter().filter_map(|member| chunk(member)).collect())
    }

    fn renew(
        &mut self,
        chunks: &[ChunkPos],
        until: SystemTime,
        now: SystemTime,
    ) -> Result<Commit, StateError> {
        let members: Vec<_> = chunks.iter().map(member).collect();
        let young: Vec<String> = self.call(|redis, key| {
            RENEW.key(key).arg((micros(until), micros(now))).arg(members).invoke(redis)
        })?;
        Ok(Commit::unless_taken(young.iter().filter_map(|member| chunk(member)).collect()))
    }
}

fn member(chunk: &ChunkPos) -> String {
    format!("{}.{}", chunk.x, chunk.z)
}

fn chunk(member: &str) -> Option<ChunkPos> {
    let (x, z) = member.split_once('.')?;
    Some(ChunkPos::new(x.parse().ok()?, z.parse().ok()?))
}

impl fmt::Debug for RedisTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RedisTimes").field("server", &self.server).finish_non_exhaustive()
    }
}
