//! What the public interface promises beyond its answers: the file format, memory, and bounds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rtp_runtable::{BinConfig, BinError, GoodRuns, RunError, RunTable, Runs, config_hash};

static_assertions::assert_impl_all!(RunTable: Send, Sync, Unpin);
static_assertions::assert_impl_all!(Runs<'_>: Send, Sync, Clone);
static_assertions::assert_impl_all!(GoodRuns<'_>: Send, Sync, Clone);

const HASH: u64 = 0x0123_4567_89ab_cdef;
const CONFIG: BinConfig = BinConfig::new(32, HASH);
const BORDER: u64 = 15_000_000_000_000;

fn scramble(n: u64) -> u64 {
    config_hash(&n.to_le_bytes())
}

fn two_runs(len: u64) -> Vec<u8> {
    RunTable::from_runs(len, [3..10, 1_000..5_000]).unwrap().to_bytes(CONFIG)
}

/// Reads `file` with `new` written at `offset`, and its checksum made right again.
fn read_patched(mut file: Vec<u8>, offset: usize, new: &[u8]) -> Result<RunTable, BinError> {
    file[offset..][..new.len()].copy_from_slice(new);
    let checksum = crc32fast::hash(&[&file[..28], &file[32..]].concat());
    file[28..32].copy_from_slice(&checksum.to_be_bytes());
    RunTable::from_bytes(&file, CONFIG)
}

fn hex(bytes: &[u8]) -> String {
    let line = |line: &[u8]| line.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>();
    bytes.chunks(16).map(|bytes| line(bytes).join(" ") + "\n").collect()
}

#[test]
fn the_bytes_of_a_file_never_change() {
    insta::assert_snapshot!(hex(&two_runs(9_216)), @r"
    52 54 50 4d 05 02 20 04 01 23 45 67 89 ab cd ef
    00 00 00 00 00 00 24 00 00 00 00 02 fc db 65 2a
    00 00 00 03 00 00 00 07 00 00 03 e8 00 00 0f a0
    ");
    insta::assert_snapshot!(hex(&two_runs(1 << 32)), @r"
    52 54 50 4d 05 02 20 08 01 23 45 67 89 ab cd ef
    00 00 00 01 00 00 00 00 00 00 00 02 1c 9d 3c e5
    00 00 00 00 00 00 00 03 00 00 00 00 00 00 00 07
    00 00 00 00 00 00 03 e8 00 00 00 00 00 00 0f a0
    ");
    assert_eq!(config_hash(b"abc"), 0x44bc_2cf5_ad77_0999);
}

#[test]
fn empty_and_full_tables_survive_a_round_trip_at_the_limits_of_each_width() {
    for len in [0, 1, u32::MAX.into(), 1 << 32, u64::MAX] {
        for table in [RunTable::new(len), RunTable::full(len)] {
            assert_eq!(RunTable::from_bytes(&table.to_bytes(CONFIG), CONFIG), Ok(table));
        }
    }
}

#[test]
fn each_fault_has_its_own_error() {
    let faults: [(usize, &[u8], BinError); 10] = [
        (0, b"X", BinError::Magic),
        (4, &[4], BinError::Version { found: 4 }),
        (5, &[1], BinError::Curve { found: 1 }),
        (6, &[16], BinError::TileEdge { found: 16, expected: 32 }),
        (7, &[0], BinError::KeyWidth { found: 0 }),
        (8, &[0; 8], BinError::ConfigHash { found: 0, expected: HASH }),
        (27, &[3], BinError::Truncated { found: 48, expected: 56 }),
        (27, &[1], BinError::TrailingBytes { found: 48, expected: 40 }),
        (42, &[0, 9], RunError::Overlap { index: 1 }.into()),
        (44, &[0xff; 4], RunError::Overflow { index: 1, len: 9_216 }.into()),
    ];
    for (offset, new, error) in faults {
        assert_eq!(read_patched(two_runs(9_216), offset, new), Err(error));
    }
    let wrapped = read_patched(two_runs(u64::MAX), 56, &[0xff; 8]);
    assert_eq!(wrapped, Err(RunError::Overflow { index: 1, len: u64::MAX }.into()));

    let mut damaged = two_runs(9_216);
    damaged[35] ^= 1;
    assert_eq!(RunTable::from_bytes(&damaged, CONFIG), Err(BinError::Checksum));
}

#[test]
fn no_cut_and_no_flipped_bit_goes_unnoticed() {
    let file = two_runs(9_216);
    for len in 0..file.len() {
        let read = RunTable::from_bytes(&file[..len], CONFIG);
        assert!(matches!(read, Err(BinError::Truncated { .. })), "{len}: {read:?}");
    }
    for bit in 0..8 * file.len() {
        let mut file = file.clone();
        file[bit / 8] ^= 1 << (bit % 8);
        assert!(RunTable::from_bytes(&file, CONFIG).is_err(), "{bit}");
    }
}

#[test]
fn a_claimed_count_sizes_no_allocation() {
    let mut file = two_runs(BORDER);
    file[24..28].fill(0xff);
    let used =
        allocation_counter::measure(|| assert!(RunTable::from_bytes(&file, CONFIG).is_err()));
    assert_eq!(used.count_total, 0);
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn runs_out_of_order_make_no_table() {
    assert_eq!(RunTable::from_runs(9, [0..1, 5..4]), Err(RunError::Reversed { index: 1 }));
    assert_eq!(RunTable::from_runs(9, [4..5, 0..1]), Err(RunError::Overlap { index: 1 }));
    assert_eq!(RunTable::from_runs(9, [0..1, 8..10]), Err(RunError::Overflow { index: 1, len: 9 }));
    assert_eq!(RunTable::from_runs(9, [0..4, 4..4, 4..9]), Ok(RunTable::full(9)));
}

/// Lone runs, lists and bitmaps, under more than one level.
fn mixed() -> RunTable {
    let mut table = RunTable::new(BORDER);
    for n in 0..3_000 {
        for len in [10_000, 500_000, BORDER] {
            table.insert(scramble(n) % len);
        }
    }
    table.remove_range(5_000..100_000);
    table
}

#[test]
fn heap_size_is_what_the_allocator_gave() {
    let mut table = RunTable::new(0);
    let used = allocation_counter::measure(|| table = mixed());
    assert_eq!(used.bytes_current, table.heap_size() as i64);
}

#[test]
fn lookups_and_iteration_allocate_nothing() {
    let table = mixed();
    let used = allocation_counter::measure(|| {
        for run in table.good_runs() {
            assert!(!table.contains(run.start));
            assert_eq!(table.select(table.rank(run.start)), Some(run.start));
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn memory_follows_the_marks() {
    let mut table = mixed();
    table.insert_range(1..BORDER);
    assert_eq!(table.heap_size(), RunTable::full(1).heap_size());
    table.remove_range(0..BORDER);
    assert_eq!(table.heap_size(), 0);

    // Keys covered one by one collapse too.
    (0..100_000).for_each(|n| assert!(table.insert(n * 7_919 % 100_000)));
    assert_eq!(table.heap_size(), RunTable::full(1).heap_size());
}

#[test]
fn scattered_marks_take_under_40_bytes_in_any_order() {
    let mut keys: Vec<_> = (0..10_000).map(|n| scramble(n) % BORDER).collect();
    for reorder in [|_: &mut [u64]| (), <[_]>::sort, <[_]>::reverse] {
        reorder(&mut keys);
        let mut table = RunTable::new(BORDER);
        keys.iter().for_each(|&key| assert!(table.insert(key)));
        assert!(table.heap_size() < 40 * keys.len(), "{}", table.heap_size());
    }
}

#[test]
fn a_short_run_takes_little_over_two_bytes_unless_marks_are_scattered() {
    const BINS: u64 = 640;
    let runs = |bin: u64| (0..20).map(move |n| bin * 1024 + n * 50).map(|key| key..key + 3);
    let all = || (0..BINS).flat_map(runs);
    let built = RunTable::from_runs(BINS * 1024, all()).unwrap();
    // Two bytes a run, 400 a page, and the root with its links.
    assert!(built.heap_size() <= 2 * all().count() + 400 * 10 + 800, "{}", built.heap_size());

    let mut bin_by_bin = RunTable::new(built.len());
    (0..BINS)
        .flat_map(|n| runs(n * 77 % BINS))
        .flatten()
        .for_each(|key| _ = bin_by_bin.insert(key));
    assert!(bin_by_bin.heap_size() < built.heap_size() * 11 / 10, "{}", bin_by_bin.heap_size());

    let mut scattered = RunTable::new(built.len());
    let bins = |n| (0..BINS).flat_map(move |bin| runs(bin).nth(n));
    (0..20).flat_map(bins).flatten().for_each(|key| _ = scattered.insert(key));
    assert!(scattered.heap_size() < built.heap_size() * 5 / 2);
    scattered.shrink_to_fit();
    assert_eq!(
        (scattered.heap_size(), &scattered, &bin_by_bin),
        (built.heap_size(), &built, &built)
    );
}

#[test]
fn growth_adds_good_keys() {
    let mut table = RunTable::full(10);
    table.grow(5);
    assert_eq!((table.len(), table.select(0)), (10, None));
    table.grow(20);
    assert_eq!((table.good_count(), table.select(0)), (10, Some(10)));
    table.union_with(&RunTable::from_runs(40, [12..15, 30..40]).unwrap());
    assert!(table.good_runs().eq([10..12, 15..30]));
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn a_key_out_of_range_is_refused_and_changes_nothing() {
    let before = RunTable::from_runs(100, [10..20, 90..100]).unwrap();
    let misuses: [fn(&mut RunTable); 7] = [
        |table| _ = table.contains(100),
        |table| _ = table.rank(101),
        |table| _ = table.insert(100),
        |table| _ = table.remove(u64::MAX),
        |table| _ = table.insert_range(50..101),
        |table| _ = table.remove_range(0..101),
        |table| _ = table.remove_range(15..12),
    ];
    for misuse in misuses {
        let mut table = before.clone();
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(&mut table))).is_err());
        assert_eq!(table, before);
    }
    for keys in [100..200, 200..300, 15..12, 50..40] {
        assert_eq!(before.runs_in(keys.clone()).chain(before.good_runs_in(keys)).next(), None);
    }
}
