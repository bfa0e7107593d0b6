//! The times of a record in a folder: a header, then a row for each change, of which a chunk's last counts.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rtp_curve::ChunkPos;

use super::contract::{Times, micros};
use super::table::TimeTable;
use crate::chunk_set::ChunkSet;
use crate::codec::{Decoder, Encoder, Flaw};
use crate::commit::Commit;
use crate::envelope::{self, Kind};
use crate::error::StateError;

const FILE: &str = "times.rtpt";
const MAGIC: [u8; 4] = *b"RTPT";
const FORMAT: u16 = 1;
/// The magic, the format, and a random id that changes whenever the file is written anew.
const HEADER_BYTES: usize = 14;
/// The chunk's x and z, its time, and a checksum of those.
const ROW_BYTES: usize = 20;
/// The file is written anew when it has so many rows beyond two for each chunk.
const SPARE_ROWS: usize = 4096;

#[derive(Debug)]
pub(crate) struct FileTimes {
    path: PathBuf,
    table: TimeTable,
    /// Of the file that the table was read from, and how many of its rows. `None` if there is no file.
    id: Option<u64>,
    rows: usize,
}

impl FileTimes {
    /// Nothing is read or created yet.
    pub(crate) fn new(folder: &Path) -> Self {
        Self { path: folder.join(FILE), table: TimeTable::default(), id: None, rows: 0 }
    }

    /// For a reset: drops the times of all other chunks, and all times if the file is damaged.
    pub(crate) fn retain(mut self, kept: &ChunkSet) -> Result<(), StateError> {
        if !self.path.exists() {
            return Ok(());
        }
        match self.lock_and_read() {
            Ok(_lock) => {
                self.table.times.retain(|chunk, _| kept.contains(*chunk));
                self.rewrite()
            }
            Err(error @ StateError::Newer { .. }) => Err(error),
            Err(_) => envelope::removed(&self.path, fs::remove_file(&self.path)),
        }
    }

    /// The table is up to date for as long as the result is kept.
    fn lock_and_read(&mut self) -> Result<File, StateError> {
        let path = self.path.with_extension("lock");
        let lock = File::create(&path).and_then(|file| file.lock().map(|()| file));
        let lock = lock.map_err(StateError::io(path))?;
        let Some(mut file) = envelope::open(&self.path, Kind::Record)? else {
            (self.table, self.id, self.rows) = Default::default();
            return Ok(lock);
        };
        let mut header = Vec::new();
        let read = (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut header);
        read.map_err(StateError::io(&self.path))?;
        let id = match decode_header(&header).map_err(|flaw| self.damaged(&flaw))? {
            (FORMAT, id) => Some(id),
            (version, _) => return Err(StateError::Newer { path: self.path.clone(), version }),
        };
        if id != self.id {
            (self.table, self.id, self.rows) = (TimeTable::default(), id, 0);
        }
        let mut bytes = Vec::new();
        let read =
            file.seek(SeekFrom::Start(self.end())).and_then(|_| file.read_to_end(&mut bytes));
        read.map_err(StateError::io(&self.path))?;
        // A part of a row is left by a crash, before anybody got its chunk.
        for row in bytes.chunks_exact(ROW_BYTES) {
            let (chunk, time) = decode_row(row).map_err(|flaw| self.damaged(&flaw))?;
            self.table.insert(chunk, time);
            self.rows += 1;
        }
        Ok(lock)
    }

    fn damaged(&self, flaw: &str) -> StateError {
        let advice = "delete it, after which every chunk counts as given out today";
        StateError::io(&self.path)(io::Error::other(format!("it is damaged ({flaw}); {advice}")))
    }

    fn end(&self) -> u64 {
        (HEADER_BYTES + self.rows * ROW_BYTES) as u64
    }

    /// The lock is held. The next read takes the rows into the table.
    fn append(&mut self, chunks: &[ChunkPos], time: SystemTime) -> Result<(), StateError> {
        if chunks.is_empty() {
            return Ok(());
        }
        if self.id.is_none() || self.rows > 2 * self.table.times.len() + SPARE_ROWS {
            self.rewrite()?;
        }
        let mut rows = Encoder(Vec::new());
        chunks.iter().for_each(|chunk| encode_row(*chunk, micros(time), &mut rows));
        let write = || {
            let mut file = File::options().write(true).open(&self.path)?;
            file.seek(SeekFrom::Start(self.end()))?;
            file.write_all(&rows.0)?;
            file.sync_data()
        };
        write().map_err(StateError::io(&self.path))
    }

    fn rewrite(&mut self) -> Result<(), StateError> {
        let id = RandomState::new().hash_one(SystemTime::now());
        let mut out = Encoder(MAGIC.to_vec());
        out.u16(FORMAT).u64(id);
        self.table.times.iter().for_each(|(chunk, time)| encode_row(*chunk, *time, &mut out));
        envelope::write(&self.path, Kind::Record, &out.0)?;
        (self.id, self.rows) = (Some(id), self.table.times.len());
        self.path.parent().map_or(Ok(()), envelope::sync_folder)
    }
}

impl Times for FileTimes {
    fn set(&mut self, chunks: &[ChunkPos], time: SystemTime) -> Result<(), StateError> {
        if chunks.is_empty() {
            return Ok(());
        }
        let _lock = self.lock_and_read()?;
        self.append(chunks, time)
    }

    fn fill(&mut self, chunks: &ChunkSet, time: SystemTime) -> Result<(), StateError> {
        let _lock = self.lock_and_read()?;
        self.append(&self.table.lacking(chunks), time)
    }

    fn between(
        &mut self,
        after: SystemTime,
        until: SystemTime,
    ) -> Result<Vec<ChunkPos>, StateError> {
        self.lock_and_read()?;
        self.table.between(after, until)
    }

    fn renew(
        &mut self,
        chunks: &[ChunkPos],
        until: SystemTime,
        now: SystemTime,
    ) -> Result<Commit, StateError> {
        let _lock = self.lock_and_read()?;
        match self.table.foresee(chunks, until) {
            Commit::Recorded => self.append(chunks, now).map(|()| Commit::Recorded),
            taken => Ok(taken),
        }
    }
}

/// The format and the id.
fn decode_header(bytes: &[u8]) -> Result<(u16, u64), Flaw> {
    let mut input = Decoder(bytes.strip_prefix(&MAGIC).ok_or("it is no file of times")?);
    Ok((input.u16()?, input.u64()?))
}

fn encode_row(chunk: ChunkPos, micros: u64, out: &mut Encoder) {
    let start = out.0.len();
    let checksum = crc32fast::hash(&out.i32(chunk.x).i32(chunk.z).u64(micros).0[start..]);
    out.u32(checksum);
}

fn decode_row(row: &[u8]) -> Result<(ChunkPos, u64), Flaw> {
    let mut input = Decoder(row);
    let (chunk, micros) = (ChunkPos::new(input.i32()?, input.i32()?), input.u64()?);
    match input.u32()? == crc32fast::hash(&row[..ROW_BYTES - 4]) {
        true => Ok((chunk, micros)),
        false => Err("a checksum does not match".into()),
    }
}
