//! Finding, reading and indexing claims, against the parsing library alone.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use rtp_claims::Search;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use wait4::Wait4;

use crate::servers::{Server, search};
use crate::{databases, peers};

/// Makes this program read the server that it names, and end.
pub(crate) const ONLY_READ_VAR: &str = "RTP_BENCH_ONLY_READ";

const ESSENTIALS: &str = "Essentials files";
const SNBT: &str = "FTB chunks in one SNBT file";
const JSON5: &str = "FTB chunks in one JSON5 file";

/// What is counted, its server, the peer's library, and the peer.
type Reader = (&'static str, fn(usize) -> Result<Server>, &'static str, fn(&Path) -> Result<usize>);

const ONE_CLAIM_A_FILE: [Reader; 6] = [
    (ESSENTIALS, Server::essentials, "serde-saphyr", peers::essentials),
    ("FTB Essentials files", Server::ftb_essentials, "json5", peers::ftb_essentials),
    ("GriefPrevention files", Server::grief_prevention, "serde-saphyr", peers::grief_prevention),
    ("GriefDefender files", Server::grief_defender, "hocon-parser", peers::grief_defender),
    ("Towny files", Server::towny, "only reading them", peers::towny),
    ("players' files", Server::homes, "libdeflate and fastnbt", peers::homes),
];

const ALL_IN_ONE_FILE: [Reader; 14] = [
    ("WorldGuard regions in one file", Server::world_guard, "serde-saphyr", peers::world_guard),
    ("Residence areas", Server::residence, "serde-saphyr", peers::residence),
    ("RedProtect regions", Server::red_protect, "serde-saphyr", peers::red_protect),
    ("Factions chunks", Server::factions, "json5", peers::factions),
    ("Flan claims", Server::flan, "json5", peers::flan),
    (JSON5, Server::ftb_json5, "json5", peers::ftb_json5),
    (SNBT, Server::ftb_snbt, "json5, on the JSON5", peers::ftb_json5),
    ("Open Parties chunks in one file", Server::open_parties, "fastnbt", peers::open_parties),
    ("Lands chunks", Server::lands, "rusqlite and json5", databases::lands),
    ("PlotSquared plots", Server::plot_squared, "rusqlite", databases::plot_squared),
    ("HuskHomes homes", Server::husk_homes, "rusqlite", databases::husk_homes),
    ("CMI homes", Server::cmi, "rusqlite", databases::cmi),
    ("HuskTowns chunks", Server::husk_towns, "rusqlite and json5", databases::husk_towns),
    ("HuskClaims claims", Server::husk_claims, "rusqlite and json5", databases::husk_claims),
];

struct Case {
    name: &'static str,
    count: usize,
    server: Server,
    library: &'static str,
    peer: fn(&Path) -> Result<usize>,
    /// What the peer reads.
    input: PathBuf,
}

pub(crate) fn run(suite: &mut Suite) -> Result<()> {
    let (claims, files) = suite.pick((20_000, 2_000), (100_000, 20_000));
    let readers = ONE_CLAIM_A_FILE.map(|it| (it, files)).into_iter();
    let mut cases: Vec<Case> = Vec::new();
    for ((name, make, library, peer), count) in
        readers.chain(ALL_IN_ONE_FILE.map(|it| (it, claims)))
    {
        let server = make(count)?;
        let twin = cases.iter().find(|case| name == SNBT && case.name == JSON5);
        let input = twin.map_or(&server.claims, |twin| &twin.input).clone();
        let case = Case { name, count, server, library, peer, input };
        // First, while this process is small: a child's peak memory starts from its parent's.
        case.memory(suite)?;
        cases.push(case);
    }
    suite.group(|suite| cases.iter().for_each(|case| case.time(suite)));

    let essentials = &cases[0].server;
    let mut found = search(essentials.folder.path(), Search::new())?;
    let [idle] = suite.race([Contender::new(1, || found.refresh())]);
    suite.push(Row::figure(format!("Find no change in {files} {ESSENTIALS}"), idle));
    let mut x = 0;
    let mut change = || {
        x += 1;
        let home = format!("homes: {{a: {{world: world, x: {x}, z: 0}}}}");
        fs::write(essentials.claims.join("new.yml"), home).expect("it can be written");
        assert!(found.refresh().expect("it can be read"));
    };
    let [one] = suite.race([Contender::new(1, &mut change)]);
    suite.push(Row::figure(format!("Take in a new home among {files} {ESSENTIALS}"), one));
    Ok(())
}

impl Case {
    fn memory(&self, suite: &mut Suite) -> Result<()> {
        let mut child = Command::new(env::current_exe()?);
        let used = child.env(ONLY_READ_VAR, self.server.folder.path()).spawn()?.wait4()?;
        ensure!(used.status.success() && used.rusage.maxrss > 0, "cannot measure peak memory");
        let name = format!("Peak memory, {} {}", self.count, self.name);
        let limit = if self.name == ESSENTIALS { 64.0 } else { 100.0 };
        suite.push(Row::figure(name, Quantity::mebibytes(used.rusage.maxrss)).at_most(limit));
        Ok(())
    }

    fn time(&self, suite: &mut Suite) {
        let check = |read: Result<usize>| {
            assert_eq!(read.expect("it can be read"), self.count, "{}", self.name);
        };
        let ours = || {
            let found = search(self.server.folder.path(), Search::new());
            check(found.map(|found| found.claims().counts().map(|(_, count)| count).sum()));
        };
        let theirs = || check((self.peer)(&self.input));
        let [ours, theirs] = suite.race([Contender::new(1, ours), Contender::new(1, theirs)]);
        let name = format!("Read and index {} {}", self.count, self.name);
        suite.push(Row::cost(name, ours, self.library, theirs).at_most(1.5));
    }
}
