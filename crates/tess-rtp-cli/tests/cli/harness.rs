//! A scratch folder to run `rtp` in, and the small worlds that the tests need.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tess_rtp::demo::{Chunk, ChunkPos, Level, RegionFolder};
use tess_rtp_rig::USER_STATE;

pub(crate) const RTP: &str = env!("CARGO_BIN_EXE_rtp");
pub(crate) const TOO_FEW: i32 = 3;

/// The folder to run in, and one that holds a new state folder of the user's for each run.
pub(crate) struct Sandbox(TempDir, TempDir);

pub(crate) struct Run {
    arguments: String,
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// Level grass, with the feet at height 64.
pub(crate) fn meadow(x: i32, z: i32) -> Chunk {
    let chunk = Chunk::with_sections(ChunkPos::new(x, z), 3..5);
    chunk.fill(.., 60..64, .., "grass_block").biome("plains")
}

pub(crate) fn lake(x: i32, z: i32) -> Chunk {
    meadow(x, z).fill(.., 63..64, .., "water")
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap(), TempDir::new().unwrap())
    }

    /// With a `world` of meadow over the chunks `-half..half` on both axes.
    pub(crate) fn with_meadow(half: i32) -> Self {
        let sandbox = Self::new();
        sandbox.write_meadow("world/region", half);
        sandbox
    }

    /// With a `world` of one chunk of each of several kinds, from x = 0 eastwards, in a border.
    pub(crate) fn with_variety() -> Self {
        let sandbox = Self::new();
        Level::new(1).border(0.0, 0.0, 400.0).write(sandbox.path("world")).unwrap();
        let regions = sandbox.regions("world/region");
        let chunks = [
            meadow(0, 0).set(2, 63, 2, "lava"),
            meadow(1, 0).biome("forest").inhabited_time(12_000),
            meadow(2, 0).fill(.., 64..80, .., "sandstone").biome("desert"),
            lake(3, 0).biome("ocean"),
            meadow(4, 0).biome("river"),
            meadow(5, 0).fill(.., 63..64, .., "somemod:loam"),
            meadow(6, 0).status("carvers"),
            meadow(14, 0),
        ];
        regions.write(chunks).unwrap();
        regions.write_record(ChunkPos::new(7, 0), 2, b"not zlib").unwrap();
        sandbox
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub(crate) fn regions(&self, folder: &str) -> RegionFolder {
        RegionFolder::new(self.path(folder))
    }

    pub(crate) fn write_meadow(&self, folder: &str, half: i32) {
        let chunks = (-half..half).flat_map(|x| (-half..half).map(move |z| meadow(x, z)));
        self.regions(folder).write(chunks).unwrap();
    }

    pub(crate) fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Every file under a folder, with its bytes.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn collect(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| collect(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.to_owned(), fs::read(path).unwrap())],
            }
        }
        collect(&self.path(folder)).into_iter().collect()
    }

    /// `rtp` with arguments that are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.inside(RTP);
        command.args(arguments.split_whitespace());
        command
    }

    fn inside(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env(USER_STATE, TempDir::new_in(&self.1).unwrap().keep());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub(crate) fn rtp(&self, arguments: &str) -> Run {
        self.run(self.command(arguments), arguments)
    }

    /// `rtp`, started by a shell after `setup`, such as a `ulimit`.
    #[cfg(unix)]
    pub(crate) fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = self.inside("sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" {arguments}"), RTP]);
        shell
    }

    #[cfg(unix)]
    pub(crate) fn rtp_after(&self, setup: &str, arguments: &str) -> Run {
        self.run(self.command_after(setup, arguments), arguments)
    }

    pub(crate) fn run(&self, mut command: Command, arguments: &str) -> Run {
        let output = command.output().unwrap();
        let root = dunce::canonicalize(&self.0).unwrap().join("").display().to_string();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(&root, "");
        let (out, err) = (text(output.stdout), text(output.stderr));
        let code = output.status.code().filter(|code| (0..=3).contains(code));
        let code = code.unwrap_or_else(|| panic!("rtp {arguments}: {}\n{err}", output.status));
        Run { arguments: arguments.to_owned(), code, out, err }
    }

    /// `rtp pick world` as CSV.
    pub(crate) fn pick(&self, arguments: &str) -> Run {
        self.rtp(&format!("pick world --format csv {arguments}"))
    }

    /// What a terminal would show of these commands.
    pub(crate) fn transcript(&self, commands: &[&str]) -> String {
        commands.iter().map(|arguments| format!("{}\n", self.rtp(arguments))).collect()
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self}");
        self
    }

    pub(crate) fn spots(&self) -> Vec<[i32; 3]> {
        spots_in(&self.out)
    }

    /// The chunks of the spots, none of which may repeat.
    #[track_caller]
    pub(crate) fn chunks(&self) -> BTreeSet<(i32, i32)> {
        distinct_chunks(self.spots())
    }
}

/// The spots on the whole lines of CSV output.
pub(crate) fn spots_in(csv: &str) -> Vec<[i32; 3]> {
    let rows = csv.split_inclusive('\n').skip(1).filter(|row| row.ends_with('\n'));
    rows.map(|row| [0, 1, 2].map(|axis| row.split(',').nth(axis).unwrap().parse().unwrap()))
        .collect()
}

#[track_caller]
pub(crate) fn distinct_chunks(spots: Vec<[i32; 3]>) -> BTreeSet<(i32, i32)> {
    let chunks: BTreeSet<_> = spots.iter().map(|[x, _, z]| (x >> 4, z >> 4)).collect();
    assert_eq!(chunks.len(), spots.len(), "a chunk was given out twice");
    chunks
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "$ rtp {}\n{}", self.arguments, self.out)?;
        self.err.lines().try_for_each(|line| writeln!(f, "{}", format!("2> {line}").trim_end()))?;
        if self.code == 0 { Ok(()) } else { writeln!(f, "[exit {}]", self.code) }
    }
}
