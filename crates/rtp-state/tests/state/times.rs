use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rtp_state::{ChunkPos, ChunkSet, Commit, Record, TimeTable, Times};
use tempfile::tempdir;

use crate::{builder, scattered};

const FILE: &str = "minecraft.overworld/times.rtpt";

fn at(second: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(second)
}

fn times(state: &Path) -> Box<dyn Times> {
    builder(state).open().unwrap().times().unwrap()
}

#[test]
fn times_that_share_a_folder_answer_as_one_table_does() {
    let state = tempdir().unwrap();
    let (mut files, mut model) = ([(); 2].map(|()| times(state.path())), TimeTable::default());
    let mut renewed = 0;
    for step in 1..60_u64 {
        let (file, first) = (&mut files[step as usize % 2], (step * 37 % 90) as i32);
        let (chunks, now) =
            (scattered(first..first + if step % 3 == 1 { 600 } else { 2 }), at(step));
        let set: ChunkSet = chunks.iter().copied().collect();
        for times in [&mut **file, &mut model] {
            match step % 9 {
                0 => times.set_waiting(&set, now).unwrap(),
                4 => times.fill(&set, now).unwrap(),
                1 | 7 => times.set(&chunks, now).unwrap(),
                _ => {}
            }
        }
        let answer = file.renew(&chunks, at(step - 1), now).unwrap();
        renewed += usize::from(answer == Commit::Recorded);
        assert_eq!(answer, model.renew(&chunks, at(step - 1), now).unwrap());
        assert_eq!(
            file.between(at(step / 2), now).unwrap(),
            model.between(at(step / 2), now).unwrap()
        );
    }
    assert!((10..50).contains(&renewed), "{renewed}");
    assert!(
        fs::metadata(state.path().join(FILE)).unwrap().len() < 130_000,
        "it was never written anew"
    );
}

#[test]
fn the_bytes_of_the_times_are_pinned_and_only_a_torn_last_row_is_passed_over() {
    let (state, chunk) = (tempdir().unwrap(), [ChunkPos::new(-1, 2)]);
    times(state.path()).set(&chunk, UNIX_EPOCH + Duration::from_micros(258)).unwrap();
    let mut bytes = fs::read(state.path().join(FILE)).unwrap();
    let row = b"\xff\xff\xff\xff\0\0\0\x02\0\0\0\0\0\0\x01\x02";
    assert_eq!(&bytes[..6], b"RTPT\0\x01");
    assert_eq!(bytes[14..], [&row[..], &crc32fast::hash(row).to_be_bytes()].concat());

    bytes.extend(b"torn");
    fs::write(state.path().join(FILE), &bytes).unwrap();
    assert_eq!(times(state.path()).renew(&chunk, at(1), at(5)).unwrap(), Commit::Recorded);
    assert_eq!(times(state.path()).between(at(4), at(5)).unwrap(), chunk);
    bytes[20] ^= 1;
    fs::write(state.path().join(FILE), &bytes).unwrap();
    let error = times(state.path()).between(at(0), at(9)).unwrap_err().to_string();
    let file = FILE.replace('/', MAIN_SEPARATOR_STR);
    assert!(error.contains(&file) && error.contains("damaged"), "{error}");
}

#[test]
fn a_reset_drops_the_times_of_the_chunks_that_it_frees() {
    let (state, chunks) = (tempdir().unwrap(), scattered(0..2));
    let mut running = times(state.path());
    running.set(&chunks, at(1)).unwrap();
    builder(state.path()).reset_keeping(|_| [chunks[1]].into_iter().collect()).unwrap();
    assert_eq!(running.between(at(0), at(9)).unwrap(), [chunks[1]]);
}
