//! Finding, reading and indexing claims, against the parsing library alone.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use rtp_claims::Search;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use wait4::Wait4;

use crate::peers;
use crate::servers::{Server, search};

/// Makes this program read the server that it names, and end.
pub(crate) const ONLY_READ_VAR: &str = "RTP_BENCH_ONLY_READ";

struct Case<'a> {
    name: &'a str,
    count: usize,
    server: &'a Server,
    library: &'a str,
    peer: fn(&Path) -> Result<usize>,
    /// What the peer reads.
    input: &'a Path,
}

pub(crate) fn run(suite: &mut Suite) -> Result<()> {
    let (claims, files) = suite.pick((20_000, 4_000), (100_000, 20_000));
    let [regions, snbt, json5, parties] =
        [Server::world_guard, Server::ftb_snbt, Server::ftb_json5, Server::open_parties]
            .map(|make| make(claims));
    let [grief, towny, homes] =
        [Server::grief_prevention, Server::towny, Server::homes].map(|make| make(files));
    let (regions, snbt, json5, parties) = (regions?, snbt?, json5?, parties?);
    let (grief, towny, homes) = (grief?, towny?, homes?);
    let cases = [
        Case::new(
            "WorldGuard regions in one file",
            claims,
            &regions,
            "serde-saphyr",
            peers::world_guard,
        ),
        Case::new("FTB chunks in one JSON5 file", claims, &json5, "json5", peers::ftb_json5),
        Case {
            input: &json5.claims,
            ..Case::new(
                "FTB chunks in one SNBT file",
                claims,
                &snbt,
                "json5, on the JSON5",
                peers::ftb_json5,
            )
        },
        Case::new(
            "Open Parties chunks in one file",
            claims,
            &parties,
            "fastnbt",
            peers::open_parties,
        ),
        Case::new("GriefPrevention files", files, &grief, "serde-saphyr", peers::grief_prevention),
        Case::new("Towny files", files, &towny, "only reading them", peers::towny),
        Case::new("players' files", files, &homes, "libdeflate and fastnbt", peers::homes),
    ];
    // First, while this process is small: a child's peak memory starts from its parent's.
    cases.iter().try_for_each(|case| case.memory(suite))?;
    suite.group(|suite| cases.iter().for_each(|case| case.time(suite)));

    let mut found = search(grief.folder.path(), Search::new())?;
    let [idle] = suite.race([Contender::new(1, || found.refresh())]);
    suite.push(Row::figure(format!("Find no change in {files} GriefPrevention files"), idle));
    Ok(())
}

impl<'a> Case<'a> {
    fn new(
        name: &'a str,
        count: usize,
        server: &'a Server,
        library: &'a str,
        peer: fn(&Path) -> Result<usize>,
    ) -> Self {
        Self { name, count, server, library, peer, input: &server.claims }
    }

    fn memory(&self, suite: &mut Suite) -> Result<()> {
        let mut child = Command::new(env::current_exe()?);
        let used = child.env(ONLY_READ_VAR, self.server.folder.path()).spawn()?.wait4()?;
        ensure!(used.status.success() && used.rusage.maxrss > 0, "cannot measure peak memory");
        let name = format!("Peak memory, {} {}", self.count, self.name);
        suite.push(Row::figure(name, Quantity::mebibytes(used.rusage.maxrss)).at_most(100.0));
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
        let theirs = || check((self.peer)(self.input));
        let [ours, theirs] = suite.race([Contender::new(1, ours), Contender::new(1, theirs)]);
        let name = format!("Read and index {} {}", self.count, self.name);
        suite.push(Row::cost(name, ours, self.library, theirs).at_most(1.5));
    }
}
