//! The history's files: numbered, only ever appended to, and deleted from the oldest.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::entry::{HistoryEntry, HistoryFilter};
use super::row::{self, Row};
use crate::codec::Encoder;
use crate::envelope;
use crate::error::StateError;

const MAGIC: [u8; 4] = *b"RTPH";
const FORMAT: u16 = 1;
/// The magic, the format, and the second in which the file was started.
const HEADER: usize = 14;
const EXTENSION: &str = "rtph";
/// A search reads one file at a time, and this much stays in the processor's cache.
const FILE_BYTES: u64 = 1 << 20;
/// A file is added to for so long, so that old entries leave the disk soon after they have expired.
const FILE_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// The spots that were given out, with their times and players, in the folder `history` of a state.
///
/// Any number of processes may use it at once. It is not synced to disk, so a power cut can lose the last entries.
///
/// ```
/// use std::time::SystemTime;
///
/// use rtp_curve::BlockPos;
/// use rtp_state::{History, HistoryEntry, HistoryFilter};
///
/// # let state = tempfile::tempdir()?;
/// let history = History::new(&state);
/// history.append(&[HistoryEntry {
///     time: SystemTime::now(),
///     player: Some("Alex".into()),
///     area: "wild".into(),
///     dimension: "minecraft:overworld".into(),
///     pos: BlockPos::new(1200, 71, -344),
///     biome: "minecraft:plains".into(),
///     ground: "minecraft:grass_block".into(),
/// }])?;
///
/// let mut filter = HistoryFilter::default();
/// filter.player = Some("alex".into());
/// assert_eq!(history.latest(&filter, 10)?[0].pos.x, 1200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    folder: PathBuf,
    most_files: usize,
}

impl History {
    /// Older entries are no longer read, and are deleted when the next file is started.
    pub const MAX_AGE: Duration = Duration::from_secs(366 * 24 * 3600);
    /// Beyond this size, which is over two million entries, the oldest are deleted.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// The history of a state folder. Nothing is read or created yet.
    pub fn new(state: impl AsRef<Path>) -> Self {
        let most_files = (Self::MAX_BYTES / FILE_BYTES) as usize;
        Self { folder: state.as_ref().join("history"), most_files }
    }

    /// Adds entries at the end.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn append(&self, entries: &[HistoryEntry]) -> Result<(), StateError> {
        if entries.is_empty() {
            return Ok(());
        }
        self.append_locked(entries).map_err(StateError::io(&self.folder))
    }

    /// Shows `visit` the entries that match, oldest first, until it breaks. Returns how many damaged places it has
    /// passed over.
    ///
    /// # Errors
    /// If a file cannot be read, or is of a later release.
    pub fn read(
        &self,
        filter: &HistoryFilter,
        mut visit: impl FnMut(HistoryEntry) -> ControlFlow<()>,
    ) -> Result<u64, StateError> {
        let (mut bytes, mut damaged) = (Vec::new(), 0);
        for number in self.numbers().map_err(StateError::io(&self.folder))? {
            let (rows, stretches) = self.search(number, filter, &mut bytes)?;
            damaged += stretches;
            for row in rows {
                match row.entry().map(&mut visit) {
                    Some(ControlFlow::Continue(())) => {}
                    Some(ControlFlow::Break(())) => return Ok(damaged),
                    None => damaged += 1,
                }
            }
        }
        Ok(damaged)
    }

    /// The last `count` entries that match, newest first. Damaged ones are passed over.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn latest(
        &self,
        filter: &HistoryFilter,
        count: usize,
    ) -> Result<Vec<HistoryEntry>, StateError> {
        let (mut bytes, mut found) = (Vec::new(), Vec::new());
        let mut numbers = self.numbers().map_err(StateError::io(&self.folder))?;
        while let Some(number) = numbers.pop().filter(|_| found.len() < count) {
            let (rows, _) = self.search(number, filter, &mut bytes)?;
            found.extend(rows.into_iter().rev().filter_map(Row::entry).take(count - found.len()));
        }
        Ok(found)
    }

    fn search<'a>(
        &self,
        number: u64,
        filter: &HistoryFilter,
        bytes: &'a mut Vec<u8>,
    ) -> Result<(Vec<Row<'a>>, u64), StateError> {
        let path = self.path(number);
        let read = File::open(&path).and_then(|mut file| {
            bytes.resize(file.metadata()?.len().min(FILE_BYTES) as usize, 0);
            file.read_exact(bytes)
        });
        // Another process may have deleted it for its age since it was listed.
        envelope::removed(&path, read.inspect_err(|_| bytes.clear()))?;
        if let Some((version @ 2.., _)) = header(bytes) {
            return Err(StateError::Newer { path, version });
        }
        let since = row::seconds(SystemTime::now() - Self::MAX_AGE)
            .max(filter.since.map_or(0, row::seconds));
        Ok(row::search(bytes.get(HEADER..).unwrap_or_default(), filter, since))
    }

    fn append_locked(&self, entries: &[HistoryEntry]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        lock.lock()?;
        let mut number = self.numbers()?.pop().unwrap_or(0);
        let (mut file, mut room) = match self.reopen(number) {
            Some(open) => open,
            None => self.start_after(&mut number)?,
        };
        let mut out = Encoder(Vec::new());
        for entry in entries {
            let before = out.0.len();
            row::encode(entry, &mut out);
            if out.0.len() as u64 > room {
                file.write_all(out.0.drain(..before).as_slice())?;
                (file, room) = self.start_after(&mut number)?;
            }
        }
        file.write_all(&out.0)
    }

    /// The file with the bytes that still fit in it, unless it is too old or not of this format.
    fn reopen(&self, number: u64) -> Option<(File, u64)> {
        let mut file = File::options().read(true).append(true).open(self.path(number)).ok()?;
        let mut bytes = [0; HEADER];
        file.read_exact(&mut bytes).ok()?;
        let (format, started) = header(&bytes)?;
        let room = FILE_BYTES.checked_sub(file.metadata().ok()?.len())?;
        let is_young = started >= row::seconds(SystemTime::now() - FILE_TIME);
        (format == FORMAT && is_young).then_some((file, room))
    }

    /// Starts the next file, and deletes those beyond the limits.
    fn start_after(&self, number: &mut u64) -> io::Result<(File, u64)> {
        let (numbers, now) = (self.numbers()?, SystemTime::now());
        let too_many = (numbers.len() + 1).saturating_sub(self.most_files);
        for (at, path) in numbers.into_iter().map(|number| self.path(number)).enumerate() {
            if at >= too_many && fs::metadata(&path)?.modified()? > now - Self::MAX_AGE {
                break;
            }
            fs::remove_file(path)?;
        }
        *number = number.saturating_add(1);
        let mut file = File::create_new(self.path(*number))?;
        file.write_all(&Encoder(MAGIC.to_vec()).u16(FORMAT).u64(row::seconds(now)).0)?;
        Ok((file, FILE_BYTES - HEADER as u64))
    }

    /// In rising order.
    fn numbers(&self) -> io::Result<Vec<u64>> {
        let mut numbers = Vec::new();
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(numbers),
            listing => listing?,
        };
        for entry in listing {
            let name = entry?.file_name();
            let parts = name.to_str().and_then(|name| name.split_once('.'));
            numbers.extend(
                parts.filter(|it| it.1 == EXTENSION).and_then(|it| it.0.parse::<u64>().ok()),
            );
        }
        numbers.sort_unstable();
        Ok(numbers)
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number:06}.{EXTENSION}"))
    }
}

/// The format, and the second in which the file was started.
fn header(bytes: &[u8]) -> Option<(u16, u64)> {
    let (format, rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
    Some((u16::from_be_bytes(*format), u64::from_be_bytes(*rest.first_chunk()?)))
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::UNIX_EPOCH;

    use rtp_curve::{BlockPos, ColumnPos};

    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 3600);

    fn entry(x: i32) -> HistoryEntry {
        HistoryEntry {
            time: UNIX_EPOCH + Duration::from_secs(row::seconds(SystemTime::now())),
            player: (x % 2 == 0).then(|| format!("Alex{x}")),
            area: if x < 3 { "near" } else { "far" }.into(),
            dimension: "minecraft:overworld".into(),
            pos: BlockPos::new(x, 64, -4),
            biome: "minecraft:plains".into(),
            ground: "minecraft:grass_block".into(),
        }
    }

    fn with(xs: impl Iterator<Item = i32>) -> (tempfile::TempDir, History) {
        let state = tempfile::tempdir().unwrap();
        let history = History::new(&state);
        history.append(&xs.map(entry).collect::<Vec<_>>()).unwrap();
        (state, history)
    }

    /// The x of each entry, and the damaged places.
    fn found(history: &History, filter: HistoryFilter) -> (Vec<i32>, u64) {
        let mut xs = Vec::new();
        let damaged = history.read(&filter, |entry| {
            xs.push(entry.pos.x);
            ControlFlow::Continue(())
        });
        (xs, damaged.unwrap())
    }

    #[test]
    fn the_bytes_of_a_row_are_pinned() {
        let name = |text: &str| text.to_owned();
        let entry = HistoryEntry {
            time: UNIX_EPOCH + Duration::from_secs(258),
            player: Some(name("p")),
            area: name("a"),
            dimension: name("d"),
            pos: BlockPos::new(-1, 64, 3),
            biome: name("b"),
            ground: name("g"),
        };
        let mut out = Encoder(Vec::new());
        row::encode(&entry, &mut out);
        let body = b"\0\x26\0\0\0\0\0\0\x01\x02\xff\xff\xff\xff\0\0\0\x40\0\0\0\x03\x01p\x01a\x01d\x01b\x01g";
        assert_eq!(out.0, [&body[..], &crc32fast::hash(body).to_be_bytes(), b"\xff\xd9"].concat());
        assert_eq!(row::search(&out.0, &HistoryFilter::default(), 0).0[0].entry(), Some(entry));
    }

    #[test]
    fn each_filter_keeps_what_it_names() {
        let (_state, history) = with(0..6);
        let aged = |x, days| HistoryEntry { time: SystemTime::now() - DAY * days, ..entry(x) };
        history.append(&[aged(70, 3), aged(80, 367)]).unwrap();
        let all = HistoryFilter::default;
        let cases = [
            (all(), vec![0, 1, 2, 3, 4, 5, 70]),
            (HistoryFilter { player: Some("aLEX4".into()), ..all() }, vec![4]),
            (HistoryFilter { area: Some("near".into()), ..all() }, vec![0, 1, 2]),
            (HistoryFilter { dimension: Some("minecraft:the_end".into()), ..all() }, vec![]),
            (HistoryFilter { near: Some((ColumnPos::new(7, 0), 5)), ..all() }, vec![4, 5]),
            (
                HistoryFilter { near: Some((ColumnPos::new(i32::MIN, i32::MAX), 9)), ..all() },
                vec![],
            ),
            (HistoryFilter { since: Some(SystemTime::now() - DAY), ..all() }, (0..6).collect()),
        ];
        for (filter, xs) in cases {
            assert_eq!(found(&history, filter.clone()), (xs, 0), "{filter:?}");
        }
    }

    #[test]
    fn a_row_that_was_cut_anywhere_costs_no_other() {
        let (_state, history) = with(0..2);
        let whole = fs::read(history.path(1)).unwrap();
        let mut last = Encoder(Vec::new());
        row::encode(&entry(1), &mut last);
        for cut in 1..last.0.len() {
            fs::write(history.path(1), &whole[..whole.len() - cut]).unwrap();
            history.append(&[entry(2), entry(3)]).unwrap();
            assert_eq!(found(&history, HistoryFilter::default()), (vec![0, 2, 3], 1), "{cut}");
        }
    }

    #[test]
    fn a_changed_byte_is_never_shown_and_a_later_format_is_refused() {
        let (_state, history) = with(0..2);
        let mut bytes = fs::read(history.path(1)).unwrap();
        bytes[HEADER + 12] ^= 1;
        fs::write(history.path(1), &bytes).unwrap();
        assert_eq!(found(&history, HistoryFilter::default()), (vec![1], 1));
        bytes[5] = 2;
        fs::write(history.path(1), &bytes).unwrap();
        let error = history.latest(&HistoryFilter::default(), 1).unwrap_err();
        assert!(matches!(error, StateError::Newer { version: 2, .. }));
    }

    #[test]
    fn the_oldest_files_go_for_their_size_or_age() {
        let (_state, history) = with(0..0);
        let history = History { most_files: 2, ..history };
        history.append(&(0..25_000).map(entry).collect::<Vec<_>>()).unwrap();
        let (xs, _) = found(&history, HistoryFilter::default());
        assert!(xs[0] > 0 && xs.iter().copied().eq(xs[0]..25_000));
        assert_eq!(history.numbers().unwrap(), [2, 3]);
        let latest = history.latest(&HistoryFilter::default(), 9_000).unwrap();
        assert!(latest.iter().map(|it| it.pos.x).eq((16_000..25_000).rev()));

        let old = File::options().write(true).open(history.path(2)).unwrap();
        old.set_modified(SystemTime::now() - DAY * 367).unwrap();
        let history = History { most_files: 9, ..history };
        history.append(&(0..10_000).map(entry).collect::<Vec<_>>()).unwrap();
        assert_eq!(history.numbers().unwrap(), [3, 4]);
    }

    #[test]
    fn writers_at_once_lose_nothing() {
        let (_state, history) = with(0..0);
        thread::scope(|scope| {
            for xs in [0..100, 100..200, 200..300] {
                scope.spawn(|| xs.for_each(|x| history.append(&[entry(x)]).unwrap()));
            }
        });
        let (mut xs, damaged) = found(&history, HistoryFilter::default());
        xs.sort_unstable();
        assert_eq!((xs, damaged), ((0..300).collect(), 0));
    }
}
