use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use rtp_state::verdicts::BadChunks;
use rtp_state::{ChunkPos, ChunkSet, Commit, FileRecord, Record, StateError, VerdictStore};
use tempfile::tempdir;

use crate::{builder, file, scattered};

fn commit(record: &mut FileRecord, numbers: std::ops::Range<i32>) {
    assert_eq!(record.commit(&scattered(numbers)).unwrap(), Commit::Recorded);
}

fn count(state: &Path) -> Result<u64, StateError> {
    builder(state).open().map(|record| record.given().len())
}

#[test]
fn records_that_share_a_folder_answer_as_one_set_does() {
    let state = tempdir().unwrap();
    let mut records = [(); 3].map(|()| builder(state.path()).open().unwrap());
    let (mut model, mut seed, mut conflicts) = (ChunkSet::new(), 1_u64, 0);
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((seed >> 33) % bound) as i32
    };
    for step in 0..300 {
        let record = &mut records[below(3) as usize];
        let (first, most) = (below(200_000), if step % 10 == 0 { 6000 } else { 9 });
        let chunks = scattered(first..first + 1 + below(most));
        if step == 250 {
            assert_eq!(record.reset().unwrap(), model.reset().unwrap());
        }
        let answer = record.commit(&chunks).unwrap();
        conflicts += usize::from(answer != Commit::Recorded);
        assert_eq!((answer, record.given()), (model.commit(&chunks).unwrap(), &model));
    }
    assert!(conflicts > 10 && builder(state.path()).open().unwrap().given() == &model);
}

#[test]
fn threads_that_start_a_state_at_once_win_each_chunk_once() {
    let state = tempdir().unwrap();
    let wins = || {
        let mut record = builder(&state.path().join("new")).open().unwrap();
        let won = |chunk: &ChunkPos| record.commit(&[*chunk]).unwrap() == Commit::Recorded;
        scattered(0..40).into_iter().filter(won).count()
    };
    let wins =
        thread::scope(|scope| [(); 6].map(|()| scope.spawn(wins)).map(|t| t.join().unwrap()));
    assert_eq!(wins.iter().sum::<usize>(), 40);
    assert_eq!(fs::read_dir(state.path().join("new")).unwrap().count(), 1);
}

#[test]
fn a_commit_writes_its_own_chunks_and_not_the_record() {
    let state = tempdir().unwrap();
    let mut record = builder(state.path()).open().unwrap();
    commit(&mut record, 0..20_000);
    let before = fs::read(file(state.path(), "given.rtps")).unwrap();
    commit(&mut record, 20_000..20_003);
    let after = fs::read(file(state.path(), "given.rtps")).unwrap();
    assert!(after.len() == before.len() + 32 && after[36..].starts_with(&before[36..]));
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let state = tempdir().unwrap();
    let mut record = builder(state.path()).open().unwrap();
    (0..3).for_each(|n| commit(&mut record, 2 * n..2 * n + 2));
    let path = file(state.path(), "given.rtps");
    let sound = fs::read(&path).unwrap();
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        for bytes in [&flipped, &sound[..at]] {
            fs::write(&path, bytes).unwrap();
            assert!(matches!(count(state.path()), Err(StateError::DamagedRecord { .. })), "{at}");
        }
    }
}

#[test]
fn a_crash_at_any_point_of_a_commit_keeps_all_of_it_or_none() {
    let state = tempdir().unwrap();
    let (mut record, path) =
        (builder(state.path()).open().unwrap(), file(state.path(), "given.rtps"));
    commit(&mut record, 0..5);
    let before = fs::read(&path).unwrap();
    commit(&mut record, 5..8);
    let after = fs::read(&path).unwrap();
    for end in before.len()..=after.len() {
        fs::write(&path, [&before, &after[before.len()..end]].concat()).unwrap();
        let expected = if end == after.len() { 8 } else { 5 };
        let mut record = builder(state.path()).open().unwrap();
        assert_eq!(record.given().len(), expected);
        commit(&mut record, 9..10);
        assert_eq!(count(state.path()).unwrap(), expected + 1);
    }
}

#[test]
fn a_record_is_never_started_afresh_where_one_was_lost() {
    for lost in [&["given.rtps"][..], &["given.rtps", "lock"]] {
        let state = tempdir().unwrap();
        let mut record = builder(state.path()).open().unwrap();
        commit(&mut record, 0..5);
        lost.iter().for_each(|name| fs::remove_file(file(state.path(), name)).unwrap());
        for error in [count(state.path()).unwrap_err(), record.refresh().unwrap_err()] {
            assert!(error.to_string().contains("given.rtps: the record"), "{error}");
        }
        assert_eq!(FileRecord::all(state.path()).unwrap().remove(0).reset().unwrap(), 0);
        assert_eq!(count(state.path()).unwrap(), 0);
    }
}

#[test]
fn a_record_that_is_swapped_for_an_older_or_a_new_one_stops_those_who_have_it_open() {
    let swaps: [fn(&Path, Vec<u8>); 2] = [
        |state, backup| fs::write(file(state, "given.rtps"), backup).unwrap(),
        |state, _| {
            fs::remove_dir_all(file(state, "")).unwrap();
            count(state).unwrap();
        },
    ];
    for swap in swaps {
        let state = tempdir().unwrap();
        let mut record = builder(state.path()).open().unwrap();
        let backup = fs::read(file(state.path(), "given.rtps")).unwrap();
        commit(&mut record, 0..5);
        swap(state.path(), backup);
        assert!(matches!(record.commit(&scattered(9..10)), Err(StateError::Replaced { .. })));
    }
}

#[cfg(unix)]
#[test]
fn deleting_the_lock_file_lets_nobody_in() {
    let state = tempdir().unwrap();
    let _holder = builder(state.path()).exclusive(true).open().unwrap();
    fs::remove_file(file(state.path(), "lock")).unwrap();
    let second = builder(state.path()).timeout(Duration::ZERO).open();
    assert!(matches!(second, Err(StateError::Busy { .. })));
}

#[test]
fn a_reset_that_must_wait_says_so() {
    static TOLD: AtomicBool = AtomicBool::new(false);
    let state = tempdir().unwrap();
    let mut holder = builder(state.path()).exclusive(true).open().unwrap();
    commit(&mut holder, 0..2);
    let waiter = builder(state.path()).on_wait(|_| TOLD.store(true, Ordering::Release));
    let reset = thread::spawn(|| waiter.reset().unwrap());
    while !TOLD.load(Ordering::Acquire) {
        assert!(!reset.is_finished());
        thread::sleep(Duration::from_millis(10));
    }
    drop(holder);
    assert_eq!(reset.join().unwrap(), 2);
}

#[test]
fn opening_without_creating_leaves_no_folder() {
    let state = tempdir().unwrap();
    let typo = state.path().join("typo");
    assert!(matches!(builder(&typo).create(false).open(), Err(StateError::Absent { .. })));
    assert!(matches!(builder(&typo).reset(), Err(StateError::Absent { .. })) && !typo.exists());
}

#[test]
fn verdicts_are_kept_for_the_rules_written_last() {
    let state = tempdir().unwrap();
    let store = builder(state.path()).open().unwrap().verdicts();
    let rules = 0..VerdictStore::MAX_RULES as u64 + 2;
    for rule in rules.clone() {
        let mut bad = BadChunks::new(rule);
        bad.table.insert(rule);
        store.write_bad_chunks(&bad).unwrap();
        // The file system's clock may not tick between two writes.
        #[cfg(unix)]
        fs::File::open(file(state.path(), &format!("verdicts/{rule:016x}")))
            .and_then(|folder| {
                folder.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(rule))
            })
            .unwrap();
    }
    let kept =
        rules.clone().filter(|rule| store.read_bad_chunks(*rule).unwrap().table.contains(*rule));
    assert!(kept.eq(rules.skip(2)));
}

#[test]
fn a_reset_keeps_what_it_is_told_to_even_of_a_damaged_record() {
    let state = tempdir().unwrap();
    let kept: ChunkSet = scattered(8..12).into_iter().collect();
    commit(&mut builder(state.path()).open().unwrap(), 0..10);
    assert_eq!(builder(state.path()).reset_keeping(|_| kept.clone()).unwrap(), 8);
    assert_eq!(*builder(state.path()).open().unwrap().given(), kept);
    fs::write(state.path().join("minecraft.overworld/given.rtps"), "torn").unwrap();
    assert_eq!(builder(state.path()).reset_keeping(|_| kept.clone()).unwrap(), 0);
    assert_eq!(*builder(state.path()).open().unwrap().given(), kept);
}

#[test]
fn a_state_names_its_dimensions() {
    let state = tempdir().unwrap();
    let ids = ["minecraft:the_end", "my.mod:Höhle/100%"];
    ids.iter().for_each(|id| drop(FileRecord::builder(&state, id).open().unwrap()));
    assert!(FileRecord::all(&state).unwrap().iter().map(|it| it.dimension()).eq(ids));
}

#[test]
fn a_read_only_store_reads_and_never_writes() {
    let state = tempdir().unwrap();
    let store = builder(state.path()).open().unwrap().verdicts();
    let mut bad = BadChunks::new(7);
    bad.table.insert(3);
    store.write_bad_chunks(&bad).unwrap();
    let store = store.read_only();
    store.write_bad_chunks(&BadChunks::new(7)).unwrap();
    assert_eq!(store.read_bad_chunks(7).unwrap(), bad);
}
