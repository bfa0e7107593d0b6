//! The store on disk: kills, panics and files that must be refused.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    panic::catch_unwind,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use tess_storage::{ChunkCoord, DiskStore, Store, StreamedWorld, TileBox, shape};

use crate::{Ground, Terrain};

shape! { struct Plane { chunk: [8, 8] } }

fn open(path: &Path) -> StreamedWorld<Plane, Ground, DiskStore> {
    StreamedWorld::new(DiskStore::open(path).unwrap(), 1000, |_, _| {})
}

/// Far more chunks than fit the budget.
fn field() -> TileBox {
    TileBox::spanning([-20, -20], [19, 19])
}

/// The one value that all tiles of the field have.
#[track_caller]
fn round_in(path: &Path) -> u16 {
    let mut values = open(path).view::<Terrain>(field()).to_vec().unwrap();
    values.dedup();
    assert_eq!(values.len(), 1, "a mix of saves: {values:?}");
    values[0]
}

#[test]
fn a_kill_leaves_the_last_whole_save() {
    const FILE: &str = "TESS_FILE_TO_WRITE";
    if let Some(path) = env::var_os(FILE) {
        let mut world = open(path.as_ref());
        for round in world.get::<Terrain>([0, 0]).unwrap() + 1.. {
            world.view_mut::<Terrain>(field()).fill(round).unwrap();
            world.save().unwrap();
            println!("\nsaved {round}");
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saves/world.tess");
    for kill in 0..12 {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["--exact", "disk::a_kill_leaves_the_last_whole_save", "--nocapture"])
            .env(FILE, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u16>().ok());
        let first = saved.next();
        thread::sleep(Duration::from_micros(1700 * kill));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let acknowledged = saved.last().or(first).expect("the writer saved once");
        assert!((acknowledged..=acknowledged + 1).contains(&round_in(&path)));
    }
}

#[test]
fn a_drop_saves_unless_it_is_a_panic_or_a_close_without_saving() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tess");
    let filled = |round| {
        let mut world = open(&path);
        world.view_mut::<Terrain>(field()).fill(round).unwrap();
        world
    };
    drop(filled(1));
    assert_eq!(round_in(&path), 1);
    filled(2).close_without_saving();
    let interrupted = catch_unwind(|| {
        let _world = filled(3);
        panic!("in the middle of a frame");
    });
    assert_eq!((interrupted.is_err(), round_in(&path)), (true, 1));
}

#[test]
fn writes_that_outgrow_memory_wait_for_the_commit_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tess");
    let chunks = [-1, 0, 1].map(|y| ChunkCoord::xy(5, y));
    let firsts = |store: &mut DiskStore| chunks.map(|at| store.read(at).unwrap().unwrap()[0]);
    for (byte, commits) in [(1, true), (2, false)] {
        let mut store = DiskStore::open_without_checking(&path).unwrap();
        chunks.iter().for_each(|&chunk| store.write(chunk, &vec![byte; 4 << 20]).unwrap());
        assert!(fs::metadata(&path).unwrap().len() > 8 << 20);
        assert_eq!((firsts(&mut store), store.chunks().unwrap()), ([byte; 3], chunks.into()));
        if commits {
            store.commit().unwrap();
        }
    }
    assert_eq!(firsts(&mut DiskStore::open_without_checking(&path).unwrap()), [1; 3]);
}

#[test]
fn a_file_that_is_open_foreign_cut_or_changed_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tess");
    let refuses = |what: &str| {
        let error = DiskStore::open(&path).expect_err(what).to_string();
        assert!(error.starts_with(&format!("{}: ", path.display())), "{what}: {error}");
    };
    let mut world = open(&path);
    refuses("open");
    world.view_mut::<Terrain>(field()).fill(0xABCD).unwrap();
    drop(world);

    let whole = fs::read(&path).unwrap();
    let mut changed = whole.clone();
    changed[whole.windows(4).position(|it| it == [0xCD, 0xAB, 0xCD, 0xAB]).unwrap()] ^= 1;
    let cases = [&b"a letter"[..], &whole[..100], &whole[..whole.len() / 2], &changed];
    for (what, bytes) in ["foreign", "cut early", "cut", "changed"].into_iter().zip(cases) {
        fs::write(&path, bytes).unwrap();
        refuses(what);
        assert_eq!(fs::metadata(&path).unwrap().len(), bytes.len() as u64, "{what}");
    }

    // All other chunks of the changed file can be rescued.
    let store = DiskStore::open_without_checking(&path).unwrap();
    let mut world = StreamedWorld::<Plane, Ground, _>::new(store, 0, |_, _| {});
    let chunks = world.store_mut().chunks().unwrap();
    assert_eq!(chunks.into_iter().filter(|&chunk| world.chunk(chunk).is_ok()).count(), 35);
}
