//! A database is read while another process writes to it.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Lines, Write, stdin};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::time::Duration;
use std::{env, fs, thread};

use rtp_claims::Found;
use rtp_curve::Rect;

use crate::databases::CMI;
use crate::server::{Server, count};

const DATABASE_VAR: &str = "RTP_TEST_WRITE_TO";
const PLAYERS: usize = 200;

/// This program again, as a plugin that never waits for a lock. It runs a line of SQL at a time.
struct Plugin(Child, Lines<BufReader<ChildStderr>>);

impl Plugin {
    fn start(server: &Server, mode: &str) -> Self {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["--exact", "writer::only_whole_commits_show_and_the_writer_never_waits"])
            .arg("--nocapture")
            .env(DATABASE_VAR, server.write(CMI, "").path(CMI))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut plugin = Self(child, answers);
        // With so small a cache, pages reach the file before their commit.
        plugin.run(&format!(
            "PRAGMA journal_mode = {mode}; PRAGMA synchronous = OFF; PRAGMA cache_size = 5; \
             PRAGMA wal_autocheckpoint = 200; CREATE TABLE users AS \
             WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {PLAYERS}) \
             SELECT '' AS Homes, zeroblob(1000) AS rest FROM n; {}",
            move_all(0)
        ));
        plugin
    }

    fn run(&mut self, sql: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{sql}").unwrap();
        assert_eq!(self.1.next().unwrap().unwrap(), "Ok(())", "{sql}");
    }

    fn kill(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        self.kill();
    }
}

fn move_all(x: i32) -> String {
    format!("UPDATE users SET Homes = 'a%%world:{x}:0:' || rowid || ':0:0';")
}

/// The one x that all homes have.
#[track_caller]
fn common_x(found: &Found) -> i32 {
    let homes = found.claims().within(Rect::new((-9, -9), (1 << 24, 999)));
    let all = BTreeSet::from_iter(homes.map(|home| home.circle().unwrap().0.x));
    assert_eq!((count(found), all.len()), (PLAYERS, 1), "{all:?}");
    all.into_iter().next().unwrap()
}

#[test]
fn only_whole_commits_show_and_the_writer_never_waits() {
    if let Some(path) = env::var_os(DATABASE_VAR) {
        let database = rusqlite::Connection::open(path).unwrap();
        database.busy_timeout(Duration::ZERO).unwrap();
        return stdin()
            .lines()
            .for_each(|sql| eprintln!("{:?}", database.execute_batch(&sql.unwrap())));
    }
    for mode in ["WAL", "DELETE", "TRUNCATE"] {
        let server = Server::new();
        let mut plugin = Plugin::start(&server, mode);
        let (committed, is_done) = (AtomicI32::new(0), AtomicBool::new(false));
        thread::scope(|scope| {
            let reader = scope.spawn(|| {
                let mut seen = BTreeSet::new();
                while seen.len() < 20 && !is_done.load(SeqCst) {
                    let at_least = committed.load(SeqCst);
                    let x = common_x(&server.find());
                    assert!(x >= at_least, "{mode}: {x} is older than {at_least}");
                    seen.insert(x);
                }
            });
            let writer = scope.spawn({
                let (plugin, committed) = (&mut plugin, &committed);
                move || {
                    for x in (1..).take_while(|_| !reader.is_finished()) {
                        plugin.run(&format!("BEGIN; {} {} COMMIT", move_all(-1), move_all(x)));
                        committed.store(x, SeqCst);
                        thread::sleep(Duration::from_millis(3));
                    }
                }
            });
            let outcome = writer.join();
            is_done.store(true, SeqCst);
            outcome.unwrap();
        });
    }
}

#[test]
fn a_commit_that_is_only_in_the_log_is_followed_and_no_file_is_touched() {
    let server = Server::new();
    let mut plugin = Plugin::start(&server, "WAL");
    plugin.run("PRAGMA wal_checkpoint; PRAGMA wal_autocheckpoint = 0");
    let database = fs::File::options().write(true).open(server.path(CMI)).unwrap();
    database.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut found = server.find();

    plugin.run(&format!("{} BEGIN; {}", move_all(5000), move_all(-1)));
    let files = || {
        let entries =
            fs::read_dir(server.path("plugins/CMI")).unwrap().map(|it| it.unwrap().path());
        BTreeSet::from_iter(entries.map(|path| (fs::read(&path).unwrap(), path)))
    };
    let before = files();
    assert_eq!(common_x(&server.find()), 5000);
    assert!(found.refresh().unwrap() && count(&found) == 2 * PLAYERS);
    assert!(files() == before);
}

#[cfg(unix)]
#[test]
fn a_locked_database_is_refused_and_half_a_transaction_is_undone() {
    let server = Server::new();
    let mut plugin = Plugin::start(&server, "DELETE");
    plugin.run(&format!("BEGIN EXCLUSIVE; {}", move_all(-1)));
    assert_eq!(server.error().kind(), rtp_claims::ErrorKind::Locked);

    plugin.kill();
    assert_eq!(common_x(&server.find()), 0);
    assert!(server.path(&format!("{CMI}-journal")).exists());
}
