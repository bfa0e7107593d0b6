//! The record's file: a table of chunks, then a block for each commit since the table was written.
//!
//! A commit appends its block, so it costs the same however large the record is. The header says how much
//! of the file is known to be synced. That tells a file that was cut short, which is refused, from the
//! half-written block of a crash, whose chunks nobody got.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use crc32fast::Hasher;
use rtp_curve::{ChunkPos, Key};

use super::world_id::WorldId;
use crate::chunk_set::ChunkSet;
use crate::codec::{CUT, Decoder, Encoder, Flaw};
use crate::envelope::{self, Kind, Unreadable};
use crate::error::StateError;
use crate::keys::{self, CURVE};
use crate::table;

pub(super) const RECORD_FILE: &str = "given.rtps";

const HEADER_BYTES: usize = 36;

/// The file is written anew when its commits outgrow this and a quarter of its table.
const SPARE_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Header {
    /// Random, and the same for as long as the record lasts. A file of format 1 has zero.
    id: u64,
    /// Counts the times that the file was written anew.
    generation: u64,
    length: u64,
}

impl Header {
    /// Its own checksum is little-endian. A CRC is the same after any bytes that end so, and the checksums
    /// further on, which cover the header, stay right when it changes.
    fn encode(self) -> Encoder {
        let mut out = Kind::Record.head();
        out.u64(self.id).u64(self.generation).u64(self.length);
        let checksum = crc32fast::hash(&out.0);
        out.bytes(&checksum.to_le_bytes());
        out
    }

    /// Returns `None` unless the bytes begin with a sound header of today's format.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let mut input = Decoder(bytes.get(8..)?);
        let header = Self {
            id: input.u64().ok()?,
            generation: input.u64().ok()?,
            length: input.u64().ok()?,
        };
        bytes.starts_with(&header.encode().0).then_some(header)
    }
}

/// The file, as far as it has been read. Whoever calls its methods holds the lock.
#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    pub(super) world: Option<WorldId>,
    pub(super) given: ChunkSet,
    /// Its length is that of the blocks that were read.
    header: Header,
    /// Of all bytes up to there.
    checksum: u32,
    table_bytes: u64,
}

impl Journal {
    /// An empty record that is not on disk yet.
    pub(super) fn new(path: PathBuf) -> Self {
        let (given, header) = (ChunkSet::new(), Header::default());
        Self { path, world: None, given, header, checksum: 0, table_bytes: 0 }
    }

    /// Reads what has been written since the last call.
    pub(super) fn catch_up(&mut self) -> Result<(), StateError> {
        let missing = || Kind::Record.error(&self.path, Flaw::from("it is missing"));
        let mut file = envelope::open(&self.path, Kind::Record)?.ok_or_else(missing)?;
        let (header, bytes) = self.unread(&mut file).map_err(StateError::io(&self.path))?;
        let (old, new) = (self.header, header.unwrap_or_default());
        let damaged = |path: &PathBuf, why: Unreadable| Kind::Record.error(path, why);
        if self.continues(header) {
            self.read_commits(Decoder(&bytes), new.length).map_err(|why| damaged(&self.path, why))
        } else {
            let mut fresh = Self::new(self.path.clone());
            fresh.read_whole(header, &bytes).map_err(|why| damaged(&self.path, why))?;
            if old.id != 0 && (new.id != old.id || new.generation <= old.generation) {
                return Err(StateError::Replaced { path: fresh.path });
            }
            *self = fresh;
            Ok(())
        }
    }

    /// Whether the file with this header is the one that was read before, and no shorter.
    fn continues(&self, header: Option<Header>) -> bool {
        header.is_some_and(|new| {
            let old = self.header;
            (new.id, new.generation) == (old.id, old.generation) && new.length >= old.length
        })
    }

    /// The header, and the new bytes: all of them, unless the file continues.
    fn unread(&mut self, file: &mut File) -> io::Result<(Option<Header>, Vec<u8>)> {
        let mut bytes = Vec::new();
        file.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let mut header = Header::decode(&bytes);
        // After a crash the header may lag behind blocks that are whole, and that we have read.
        if let Some(header) = &mut header
            && header.generation == self.header.generation
            && file.metadata()?.len() >= self.header.length
        {
            header.length = header.length.max(self.header.length);
        }
        if self.continues(header) {
            bytes.clear();
            file.seek(SeekFrom::Start(self.header.length))?;
        }
        file.read_to_end(&mut bytes)?;
        Ok((header, bytes))
    }

    fn read_whole(&mut self, header: Option<Header>, bytes: &[u8]) -> Result<(), Unreadable> {
        let contents = |input: &mut Decoder<'_>, format| {
            Ok((WorldId::decode(input)?, ChunkSet(table::decode(input, format)?)))
        };
        let Some(header) = header else {
            (self.world, self.given) =
                envelope::unseal(bytes, Kind::Record, |input, format| match format {
                    1 => contents(input, format),
                    _ => Err("its header is damaged".into()),
                })?;
            return Ok(());
        };
        let (head, rest) = bytes.split_at(HEADER_BYTES);
        self.header = Header { length: 0, ..header };
        self.advance(head);
        let mut input = Decoder(rest);
        (self.world, self.given) = contents(&mut self.next_block(&mut input)?, envelope::FORMAT)?;
        self.table_bytes = self.header.length;
        self.read_commits(input, header.length)
    }

    /// Reads blocks while they are sound. Those within the first `synced` bytes of the file must be.
    fn read_commits(&mut self, mut input: Decoder<'_>, synced: u64) -> Result<(), Unreadable> {
        loop {
            match self.next_block(&mut input) {
                Ok(Decoder(keys)) => {
                    let keys = keys.as_chunks().0.iter().map(|key| u64::from_be_bytes(*key));
                    self.given.extend(keys.filter_map(|key| CURVE.chunk(Key::new(key))));
                }
                Err(flaw) if self.header.length < synced => return Err(flaw.into()),
                Err(_) => return Ok(()),
            }
        }
    }

    fn next_block<'a>(&mut self, input: &mut Decoder<'a>) -> Result<Decoder<'a>, Flaw> {
        let all = input.0;
        let block = input.block()?;
        let (covered, _) = all.split_at_checked(4 + block.0.len()).ok_or(CUT)?;
        let checksum = crc_after(self.checksum, covered);
        if input.u32()? != checksum {
            return Err("the checksum does not match".into());
        }
        self.checksum = crc_after(checksum, &checksum.to_be_bytes());
        self.header.length += covered.len() as u64 + 4;
        Ok(block)
    }

    fn advance(&mut self, bytes: &[u8]) {
        self.checksum = crc_after(self.checksum, bytes);
        self.header.length += bytes.len() as u64;
    }

    /// Adds chunks, synced.
    pub(super) fn add(&mut self, chunks: &[ChunkPos]) -> Result<(), StateError> {
        let grown = self.header.length + 8 * (chunks.len() as u64 + 1);
        let most =
            (self.table_bytes + self.table_bytes / 4 + SPARE_BYTES).min(Kind::Record.limit());
        if self.header.id == 0 || grown > most {
            let mut given = self.given.clone();
            given.extend(chunks.iter().copied());
            return self.rewrite(self.world, given);
        }
        let mut block = Encoder(Vec::new());
        block.block(|out| {
            for key in chunks.iter().filter_map(|chunk| keys::key(*chunk)) {
                out.u64(key);
            }
        });
        block.u32(crc_after(self.checksum, &block.0));
        self.append(&block.0).map_err(StateError::io(&self.path))?;
        self.advance(&block.0);
        self.given.extend(chunks.iter().copied());
        Ok(())
    }

    fn append(&self, block: &[u8]) -> io::Result<()> {
        let end = self.header.length;
        let mut file = File::options().write(true).open(&self.path)?;
        if file.seek(SeekFrom::End(0))? != end {
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
        }
        if let Err(cause) = file.write_all(block).and_then(|()| file.sync_data()) {
            // Nobody will get these chunks, so they need not be used up. The first error is the one to report.
            let _ = file.set_len(end);
            return Err(cause);
        }
        // It needs no sync of its own: a block that is whole counts, whatever the header says.
        file.rewind()?;
        file.write_all(&Header { length: end + block.len() as u64, ..self.header }.encode().0)
    }

    /// Replaces the file with one that holds a table alone, synced.
    pub(super) fn rewrite(
        &mut self,
        world: Option<WorldId>,
        given: ChunkSet,
    ) -> Result<(), StateError> {
        let mut block = Encoder(Vec::new());
        block.block(|out| table::encode(given.as_table(), WorldId::encode(world, out)));
        let id = match self.header.id {
            0 => RandomState::new().hash_one(SystemTime::now()).max(1),
            id => id,
        };
        let length = (HEADER_BYTES + block.0.len() + 4) as u64;
        let header = Header { id, generation: self.header.generation.wrapping_add(1), length };
        let mut out = header.encode();
        let checksum = crc32fast::hash(&out.bytes(&block.0).0);
        envelope::write(&self.path, Kind::Record, &out.u32(checksum).0)?;
        self.path.parent().map(envelope::sync_folder).transpose()?;
        (self.world, self.given, self.header, self.table_bytes) = (world, given, header, length);
        self.checksum = crc_after(checksum, &checksum.to_be_bytes());
        Ok(())
    }
}

/// The CRC of the bytes whose CRC is `before`, and then these.
fn crc_after(before: u32, bytes: &[u8]) -> u32 {
    let mut hasher = Hasher::new_with_initial(before);
    hasher.update(bytes);
    hasher.finalize()
}
