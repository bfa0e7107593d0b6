use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rtp_survey::CancelFlag;
use tess_rtp_demo::Level;
use tess_rtp_engine::{
    Area, ChunkPos, Error, FileRecord, Picker, Record, Rule, Shape, Site, State, StateError,
    StateOptions, Survey,
};

use crate::fixture::{Fixture, chunks_of, lake, meadow, outcomes, rng, square, threads};

const GIVEN: &str = "state/minecraft.overworld/given.rtps";

/// The name of a file of verdicts under the default rule.
fn verdicts(file: &str) -> String {
    format!("state/minecraft.overworld/verdicts/{:016x}/{file}", Rule::default().fingerprint())
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    };
    entries.flat_map(read).collect()
}

/// The error of opening the state and scanning with it, which reads every file.
fn refusal(world: &Fixture) -> StateError {
    let scanned =
        |record: FileRecord| Survey::new(&world.site()).verdicts(record.verdicts()).scan(|_| ());
    match world.record().map_err(rtp_survey::Error::from).and_then(scanned) {
        Err(rtp_survey::Error::State(error)) => error,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn no_chunk_repeats_across_runs_areas_and_growth_until_a_reset() {
    let world = Fixture::lakeland();
    let mut picker = world.picker(Area::within(Shape::circle((30, -20), 70).unwrap()), 1);
    let mut spots: Vec<_> = picker.by_ref().collect();
    drop(picker);
    spots.extend((0..3).flat_map(|_| world.pick(30, 7)));
    world.regions().write(square(30..34).map(meadow)).unwrap();
    spots.extend(world.pick(999, 7));
    assert_eq!((spots.len(), chunks_of(&spots).len()), (208, 208));
    assert_eq!(world.pick(1, 1), []);

    assert_eq!(State::reset(world.path("state"), None).unwrap(), 208);
    assert_eq!(world.pick(999, 1).len(), 208);
    assert!(matches!(State::reset(world.path("world"), None), Err(StateError::Absent { .. })));
}

#[test]
fn what_is_known_bad_is_not_read_again() {
    let world = Fixture::lakeland();
    world.pick(999, 1);
    State::reset(world.path("state"), None).unwrap();
    let mut picker = world.picker(Area::everywhere(), 1);
    assert_eq!(picker.by_ref().count(), 192);
    assert_eq!((picker.stats().chunks_read, picker.tally().known_bad), (192, 64));
}

#[test]
fn a_second_scan_reads_only_what_changed() {
    let world = Fixture::lakeland();
    world.regions().timestamp(1_750_000_000).write([meadow(ChunkPos::new(1, 1))]).unwrap();
    let (first, second) = (world.scan(), world.scan());
    assert_eq!((first.0.chunks_read(), second.0.chunks_read()), (256, 0));
    assert_eq!(
        (first.0.tally(), first.0.biomes(), &first.1),
        (second.0.tally(), second.0.biomes(), &second.1)
    );

    let (dried, flooded) = (ChunkPos::new(0, 0), ChunkPos::new(1, 0));
    world.regions().timestamp(1_800_000_000).write([meadow(dried), lake(flooded)]).unwrap();
    let mut picker = world.dry_picker();
    let picked = chunks_of(&picker.by_ref().collect::<Vec<_>>());
    assert!(picked.contains(&dried) && !picked.contains(&flooded));
    assert_eq!(picker.tally().known_bad, 63);
    drop(picker);
    let third = world.scan();
    assert_eq!(third.0.chunks_read(), 2);
    assert_eq!(third.1, outcomes(&world.site(), &Area::everywhere(), None).1);
}

#[test]
fn a_rewrite_that_leaves_the_header_alone_drops_the_files_verdicts() {
    let pos = ChunkPos::new(0, 0);
    let world = Fixture::new([lake(pos)]);
    let file = world.path("world/region/r.0.0.mca");
    fs::File::options()
        .write(true)
        .open(&file)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    let before = fs::read(&file).unwrap();
    assert_eq!(world.scan().0.tally().safe, 0);

    let dry = fs::read(Fixture::new([meadow(pos)]).path("world/region/r.0.0.mca")).unwrap();
    assert_eq!(before[..8192], dry[..8192]);
    fs::write(&file, dry).unwrap();
    assert_eq!(world.dry_picker().count(), 1);
    assert_eq!(world.scan().0.tally().safe, 1);
}

#[test]
fn a_second_save_under_the_same_stamp_is_noticed_beside_another_change() {
    let (twice, other) = (ChunkPos::new(0, 0), ChunkPos::new(2, 0));
    let world = Fixture::new([lake(twice), lake(ChunkPos::new(1, 0))]);
    let file = "world/region/r.0.0.mca";
    assert_eq!(world.scan().0.tally().safe, 0);

    let later = Fixture::new([meadow(twice), lake(ChunkPos::new(1, 0)), meadow(other)]);
    let (old, new) = (fs::read(world.path(file)).unwrap(), fs::read(later.path(file)).unwrap());
    assert_eq!((&old[..8], &old[4096..4104]), (&new[..8], &new[4096..4104]));
    fs::write(world.path(file), new).unwrap();
    assert_eq!(world.dry_picker().count(), 2);
    let (summary, _) = world.scan();
    assert_eq!((summary.tally().safe, summary.chunks_read()), (2, 2), "the lake is not inflated");
}

#[test]
fn two_rules_keep_their_own_verdicts() {
    let world = Fixture::lakeland();
    let strict = Rule::builder().min_y(100).build().unwrap();
    let sites = [world.site(), Site::anvil(&world.dimension(), strict).unwrap()];
    let read = |site| outcomes(site, &Area::everywhere(), Some(&world.record().unwrap())).0;
    let read = [0, 1, 0, 1].map(|rule| read(&sites[rule]).chunks_read());
    assert_eq!(read, [256, 256, 0, 0]);
}

#[test]
fn pickers_that_draw_the_same_chunks_at_once_share_none() {
    let world = Fixture::lakeland();
    let start = || {
        let record =
            FileRecord::builder(world.path("state"), "minecraft:overworld").open().unwrap();
        let builder = Picker::builder(world.site(), Area::everywhere()).record(record);
        builder.start(&mut rng(1)).unwrap()
    };
    let (mut first, mut second, mut late) = (start(), start(), start());
    let mut spots = first.next_committed(50).unwrap();
    spots.extend(second.next_committed(100).unwrap());
    spots.extend(late.next());
    spots.extend(first.next_committed(999).unwrap());
    assert_eq!((spots.len(), chunks_of(&spots).len()), (192, 192));
    assert_eq!(first.tally().safe, 91);
}

#[test]
fn the_iterator_yields_no_spot_that_is_not_recorded() {
    let world = Fixture::lakeland();
    let builder = Picker::builder(world.site(), Area::everywhere()).record(world.record().unwrap());
    let mut picker = builder.start(&mut rng(1)).unwrap();
    let spot = picker.next().unwrap();
    assert!(world.record().unwrap().given().iter().eq([spot.chunk()]));
    fs::remove_file(world.path(GIVEN)).unwrap();
    assert_eq!(picker.next(), None);
    assert!(matches!(picker.take_error(), Some(Error::State(StateError::DamagedRecord { .. }))));
}

#[test]
fn a_step_that_fails_before_the_commit_uses_nothing_up() {
    let world = Fixture::lakeland();
    let refuse = |_: &[_]| Err::<(), _>(Error::Cancelled);
    assert!(world.picker(Area::everywhere(), 1).next_prepared(9, refuse).is_err());
    assert_eq!(world.pick(999, 1).len(), 192);
}

#[test]
fn a_changed_rule_judges_again_and_keeps_the_record() {
    let world = Fixture::lakeland();
    let given = chunks_of(&world.pick(10, 1));
    let strict =
        Site::anvil(&world.dimension(), Rule::builder().min_y(100).build().unwrap()).unwrap();
    assert_eq!(
        outcomes(&strict, &Area::everywhere(), Some(&world.record().unwrap())).0.tally().safe,
        0
    );
    let rest = chunks_of(&world.pick(999, 1));
    assert!(rest.len() == 182 && rest.is_disjoint(&given));
    assert_eq!(world.scan().0.tally().given, 192);
}

#[test]
fn a_refusal_at_an_edge_is_never_learned() {
    let world = Fixture::new(square(0..2).map(meadow));
    let sliver = Area::within(Shape::square((16, 16), 1).unwrap());
    outcomes(&world.site(), &sliver, Some(&world.record().unwrap()));
    let mut picker = world.picker(sliver, 1);
    assert_eq!(picker.by_ref().count(), 1);
    drop(picker);
    assert_eq!(world.pick(9, 1).len(), 3);
}

#[test]
fn an_interrupted_scan_resumes() {
    let world = Fixture::lakeland();
    let (site, flag) = (world.site().threads(threads(1)), CancelFlag::default());
    let record = FileRecord::builder(world.path("state"), "minecraft:overworld").open().unwrap();
    let survey = Survey::new(&site).verdicts(record.verdicts()).cancel_with(&flag);
    let cut = survey.scan(|report| {
        if report.progress().0 == 2 {
            flag.cancel();
        }
    });
    assert!(matches!(cut, Err(rtp_survey::Error::Cancelled)));
    let (summary, _) = world.scan();
    // The worker may have got ahead of the visitor.
    assert!(summary.chunks_read() <= 128 && summary.tally().safe == 192);
}

#[test]
fn a_scan_holds_up_no_pick() {
    let world = Fixture::lakeland();
    let open = || {
        let builder = FileRecord::builder(world.path("state"), "minecraft:overworld");
        builder.timeout(Duration::ZERO).open().unwrap()
    };
    let (site, scanners, mut picked) = (world.site(), open(), 0);
    let pick = |_: &_| {
        let builder = Picker::builder(world.site(), Area::everywhere()).verdicts(open().verdicts());
        picked +=
            builder.record(open()).start(&mut rng(1)).unwrap().next_committed(5).unwrap().len();
    };
    Survey::new(&site).given(scanners.given()).verdicts(scanners.verdicts()).scan(pick).unwrap();
    assert_eq!((picked, open().given().len()), (20, 20));
}

#[test]
fn damaged_state_is_refused_and_left_untouched() {
    let world = Fixture::new([meadow(ChunkPos::new(0, 0)), lake(ChunkPos::new(1, 0))]);
    world.pick(1, 1);
    world.scan();
    for path in
        [GIVEN, &verdicts("known.rtps"), &verdicts("r.0.0.rtps")].map(|name| world.path(name))
    {
        let sound = fs::read(&path).unwrap();
        for at in (0..sound.len()).step_by(sound.len() / 40) {
            let mut flipped = sound.clone();
            flipped[at] ^= 0x10;
            for bytes in [&flipped, &sound[..at]] {
                fs::write(&path, bytes).unwrap();
                let before = files(&world.path("state"));
                let error = refusal(&world);
                assert_eq!(
                    matches!(error, StateError::DamagedRecord { .. }),
                    path.ends_with(GIVEN)
                );
                assert!(
                    error.to_string().contains(path.to_str().unwrap())
                        && error.to_string().contains("damaged")
                );
                assert_eq!(files(&world.path("state")), before);
            }
        }
        fs::write(&path, sound).unwrap();
    }
}

#[test]
fn a_missing_or_huge_record_is_refused_until_a_reset() {
    let world = Fixture::lakeland();
    let spoilers: [fn(PathBuf); 2] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::File::create(path).unwrap().set_len(1 << 33).unwrap(),
    ];
    for spoil in spoilers {
        world.pick(5, 1);
        spoil(world.path(GIVEN));
        assert!(matches!(refusal(&world), StateError::DamagedRecord { .. }));
        State::reset(world.path("state"), None).unwrap();
        assert_eq!(world.state().unwrap().given_count(), 0);
    }
}

#[test]
fn newer_state_is_refused_even_by_a_reset() {
    let world = Fixture::lakeland();
    world.pick(5, 1);
    let mut bytes = b"RTPD\0\x03whatever comes".to_vec();
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    fs::write(world.path(GIVEN), &bytes).unwrap();
    assert!(matches!(refusal(&world), StateError::Newer { version: 3, .. }));
    assert!(matches!(State::reset(world.path("state"), None), Err(StateError::Newer { .. })));
    assert_eq!(fs::read(world.path(GIVEN)).unwrap(), bytes);
}

#[test]
fn a_world_is_known_by_its_seed_and_else_by_its_path() {
    let (home, other) = (Fixture::lakeland(), Fixture::lakeland());
    home.pick(5, 1);
    let open = |world: &Fixture, adopt| {
        let options = StateOptions::default().adopt(adopt);
        State::open(home.path("state"), &world.dimension(), options)
            .map(|state| state.given_count())
    };
    assert!(matches!(open(&other, false), Err(StateError::OtherWorld { .. })));

    for world in [&home, &other] {
        Level::new(7).write(world.path("world")).unwrap();
        assert_eq!(open(world, false).unwrap(), 5);
    }
    Level::new(8).write(other.path("world")).unwrap();
    assert!(matches!(open(&other, false), Err(StateError::OtherWorld { .. })));
    assert_eq!((open(&other, true).unwrap(), open(&other, false).unwrap()), (5, 5));
}

#[test]
fn the_lock_admits_one_at_a_time() {
    let world = Fixture::lakeland();
    let hurried = || {
        State::open(world.path("state"), &world.dimension(), StateOptions::default().wait(false))
    };
    let holder = world.state().unwrap();
    assert!(matches!(hurried(), Err(StateError::Busy { .. })));
    drop(holder);
    assert!(hurried().is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_nothing_and_uses_nothing_up() {
    for full in [GIVEN, &verdicts("known.rtps")] {
        let world = Fixture::lakeland();
        let given = chunks_of(&world.pick(10, 1));
        std::os::unix::fs::symlink("/dev/full", world.path(&format!("{full}.tmp"))).unwrap();
        let mut picker = world.picker(Area::everywhere(), 2);
        let failed = if full == GIVEN {
            // A commit would append, and only a snapshot replaces the file.
            drop(picker);
            world.state().unwrap().store(square(-8..8).collect()).map_err(Error::from)
        } else {
            picker.next_committed(999).map(drop).inspect_err(|_| drop(picker))
        };
        let error = failed.unwrap_err().to_string();
        assert!(error.contains(full) && error.contains("No space left"), "{error}");
        let rest = chunks_of(&world.pick(999, 3));
        assert!(rest.len() == 182 && rest.is_disjoint(&given));
    }
}
