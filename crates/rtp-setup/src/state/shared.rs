//! Opening a record that several machines share, and what to tell the admin about it.

use log::{info, warn};
use rtp_state::{
    ChunkSet, FileRecord, Record, RedisError, RedisRecord, RedisRecordBuilder, RedisServer,
};
use rtp_survey::world_id;

use crate::dimension::ReadyDimension;
use crate::error::Result;
use crate::words::counted;

/// Opens or starts the record. `local` is this machine's part of it.
pub(super) fn open(
    server: &RedisServer,
    dimension: &ReadyDimension,
    local: Option<FileRecord>,
) -> Result<RedisRecord> {
    let settings = dimension.settings();
    let was_merged = local.as_ref().is_some_and(FileRecord::is_part_of_redis);
    // Read first: once the new record exists, no later start would take these chunks over.
    let former = former(server, dimension)?;
    let mut record = builder(server, dimension)
        .local(local)
        .adopt(settings.adopt_state)
        .allow_forgetful(settings.allow_forgetful_record)
        .open()?;
    if record.is_new() {
        info!("{server}: started a new record of {}", dimension.id());
        // A commit is refused if another machine has added some of them meanwhile.
        while let missing @ [_, ..] =
            &former.difference(record.given()).iter().collect::<Vec<_>>()[..]
        {
            drop(record.commit(missing)?);
        }
    }
    match (record.merged(), counted(record.merged(), "chunk")) {
        (0, _) => {}
        (_, chunks) if was_merged && !settings.adopt_state => warn!(
            "{server}: the record lacked {chunks} of this state, and has them now; unless a run \
             without --record gave them out, the server has lost writes"
        ),
        (_, chunks) => info!("{server}: merged in {chunks} of this state"),
    }
    let missing =
        if settings.allow_forgetful_record { server.missing_settings()? } else { Vec::new() };
    if !missing.is_empty() {
        warn!(
            "{server}: the server can lose chunks that were given out, which would then repeat; \
             it needs `{}`",
            missing.join("`, `")
        );
    }
    Ok(record)
}

/// The chunks of both records. Neither is changed.
pub(super) fn read(
    server: &RedisServer,
    dimension: &ReadyDimension,
    local: Option<&FileRecord>,
) -> Result<ChunkSet> {
    let mut given = local.map(|local| local.given().clone()).unwrap_or_default();
    match builder(server, dimension).create(false).open() {
        Ok(record) => given.union_with(record.given()),
        Err(absent @ RedisError::Absent { .. }) => {
            warn!("{absent} yet");
            given.union_with(&former(server, dimension)?);
        }
        Err(error) => return Err(error.into()),
    }
    Ok(given)
}

/// This world's chunks under the id that it had before, which a new record takes over.
fn former(server: &RedisServer, dimension: &ReadyDimension) -> Result<ChunkSet> {
    let Some(id) = dimension.former_id() else { return Ok(ChunkSet::new()) };
    match RedisRecord::builder(server.clone(), &id)
        .world(world_id(dimension.files()))
        .create(false)
        .open()
    {
        Ok(record) => Ok(record.given().clone()),
        Err(RedisError::Absent { .. } | RedisError::OtherWorld { .. }) => Ok(ChunkSet::new()),
        Err(error) => Err(error.into()),
    }
}

fn builder(server: &RedisServer, dimension: &ReadyDimension) -> RedisRecordBuilder {
    RedisRecord::builder(server.clone(), dimension.id().as_str()).world(world_id(dimension.files()))
}

/// The end of the error's sentence.
pub(crate) fn remedy(error: &RedisError) -> &'static str {
    match error {
        RedisError::Password { .. } => "; give it in --record-password-file",
        RedisError::OtherWorld { .. } => ", or pass --adopt-state if it is the same world",
        RedisError::Forgetful { .. } => "; to use it as it is, pass --allow-forgetful-record",
        RedisError::Lost { .. } => {
            " (rtp reset --record URL); or pass --adopt-state once on each machine, which puts \
             back the chunks of its state"
        }
        _ => "",
    }
}
