//! Opening the record of `--record`, and what to tell the admin about it.

use anyhow::{Result, anyhow};
use tess_rtp::anvil::Dimension;
use tess_rtp::state::{FileRecord, RedisError, RedisRecord, RedisServer};
use tess_rtp::survey::world_id;

use crate::output::terminal::{self, counted};

/// Returns `None` if there is none and `create` is false. `local` is the record of `--state`.
pub(crate) fn open(
    server: &RedisServer,
    dimension: &Dimension,
    local: Option<FileRecord>,
    create: bool,
    adopt: bool,
) -> Result<Option<RedisRecord>> {
    let was_merged = local.as_ref().is_some_and(FileRecord::is_part_of_redis);
    let id = dimension.id();
    let builder = RedisRecord::builder(server.clone(), id.as_str()).world(world_id(dimension));
    let record = match builder.local(local).create(create).adopt(adopt).allow_forgetful(true).open()
    {
        Ok(record) => record,
        Err(absent @ RedisError::Absent { .. }) => {
            terminal::warning(format_args!("{absent} yet"));
            return Ok(None);
        }
        Err(error) => return Err(with_remedy(error)),
    };
    if record.is_new() {
        terminal::note(format_args!("{server}: started a new record of {id}"));
    }
    match (record.merged(), counted(record.merged(), "chunk")) {
        (0, _) => {}
        (_, chunks) if was_merged && !adopt => terminal::warning(format_args!(
            "{server}: the record lacked {chunks} of this state, and has them now; unless a run \
             without --record gave them out, the server has lost writes"
        )),
        (_, chunks) => terminal::note(format_args!("{server}: merged in {chunks} of this state")),
    }
    let missing = if create { server.missing_settings()? } else { Vec::new() };
    if !missing.is_empty() {
        terminal::warning(format_args!(
            "{server}: the server can lose chunks that were given out, which would then repeat; \
             it needs `{}`",
            missing.join("`, `")
        ));
    }
    Ok(Some(record))
}

pub(crate) fn with_remedy(error: RedisError) -> anyhow::Error {
    match error {
        RedisError::Password { .. } => anyhow!("{error}; give it in --record-password-file"),
        RedisError::OtherWorld { .. } => {
            anyhow!("{error}, or pass --adopt-state if it is the same world")
        }
        RedisError::Lost { .. } => anyhow!(
            "{error} (rtp reset --record URL); or pass --adopt-state once on each machine, which \
             puts back the chunks of its --state"
        ),
        other => other.into(),
    }
}
