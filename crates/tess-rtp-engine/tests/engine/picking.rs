use std::collections::HashSet;
use std::fs;

use rtp_survey::{Barrier, Outcome};
use tess_rtp_engine::{
    Area, Cause, ChunkPos, ChunkVerdict, ColumnPos, ColumnVerdict, Order, Picker, Rect, Shape,
    WarningKind,
};

use crate::fixture::{Fixture, chunks_of, lake, meadow, outcomes, rng, square, threads};

#[test]
fn threads_and_look_ahead_never_change_the_spots() {
    let world = Fixture::lakeland();
    for order in Order::ALL {
        let pick = |count, expected| {
            let builder = Picker::builder(
                world.site().threads(threads(count)),
                Area::everywhere().order(*order),
            );
            builder
                .expect(expected)
                .min_distance(20)
                .start(&mut rng(3))
                .unwrap()
                .collect::<Vec<_>>()
        };
        let first = pick(1, 1);
        assert!(first.len() > 50 && first == pick(4, usize::MAX) && first == pick(3, 100));
    }
}

#[test]
fn a_few_spots_read_a_few_chunks() {
    let world = Fixture::lakeland();
    let huge = Area::within(Shape::circle((0, 0), 29_000_000).unwrap());
    let mut picker = Picker::builder(world.site(), huge).expect(5).start(&mut rng(1)).unwrap();
    assert_eq!(picker.by_ref().take(5).count(), 5);
    assert!(picker.stats().chunks_read < 30, "{:?}", picker.stats());
}

#[test]
fn pick_scan_and_check_agree_on_every_edge() {
    let world = Fixture::lakeland();
    let shape = Shape::circle((-21, 13), 99).unwrap().with_hole(25).unwrap();
    let (border, base) = (Rect::new((-200, -70), (61, 200)), Rect::new((-90, 2), (-55, 45)));
    let (site, area) = (world.site().border(border).exclusions([base]), Area::within(shape));
    let mut picker = Picker::builder(site.clone(), area.clone()).start(&mut rng(1)).unwrap();
    let picked: HashSet<_> = picker.by_ref().collect();
    let (summary, scanned) = outcomes(&site, &area, None);
    assert_eq!(picker.tally().causes(), summary.tally().causes());

    let allowed = |x, z| shape.contains(x, z) && border.contains(x, z) && !base.contains(x, z);
    for (chunk, outcome) in &scanned {
        let ColumnPos { x, z } = chunk.origin();
        let room = (1..15).any(|dx| (1..15).any(|dz| allowed(x + dx, z + dz)));
        let checked = area.survey(&site).check(chunk.origin()).unwrap();
        assert_eq!(checked.chunk_outside, *outcome == Outcome::Outside);
        assert_eq!(
            matches!(outcome, Outcome::Safe(_)),
            room && (chunk.x + chunk.z) % 4 != 0,
            "{chunk}"
        );
        if let Outcome::Safe(spot) = outcome {
            assert!(allowed(spot.pos().x, spot.pos().z) && picked.contains(spot));
            assert_eq!(checked.chunk, ChunkVerdict::Safe(spot.clone()));
        }
    }
    assert_eq!(picked.len() as u64, summary.tally().safe);
}

#[test]
fn absent_chunks_in_an_exclusion_are_not_counted_however_early_they_are_drawn() {
    let world = Fixture::lakeland();
    let site = world.site().exclusions([Rect::new((64, 64), (400, 400))]);
    for expected in [1, usize::MAX] {
        let builder = Picker::builder(site.clone(), Area::everywhere()).expect(expected);
        let mut picker = builder.start(&mut rng(1)).unwrap();
        picker.by_ref().for_each(drop);
        assert_eq!(picker.tally().outside, 16);
    }
}

#[test]
fn absent_chunks_are_not_counted_where_a_whole_region_is_excluded() {
    let world = Fixture::new([meadow(ChunkPos::new(0, 0)), meadow(ChunkPos::new(40, 0))]);
    let site = world.site().exclusions([Rect::new((-9000, -9000), (9000, 9000))]);
    let mut picker = Picker::builder(site, Area::everywhere()).start(&mut rng(1)).unwrap();
    assert_eq!((picker.by_ref().count(), picker.tally().outside), (0, 2));
}

#[test]
fn check_names_what_keeps_a_column_out() {
    let world = Fixture::new([meadow(ChunkPos::new(0, 0)), lake(ChunkPos::new(1, 0))]);
    let base = Rect::new((4, 4), (5, 5));
    let site = world.site().border(Rect::new((2, 0), (99, 99))).exclusions([base]);
    let area = Area::within(Shape::square((0, 0), 40).unwrap());
    let at = |x, z| area.survey(&site).check(ColumnPos::new(x, z)).unwrap();
    let barriers = [(1, 8), (50, 8), (5, 4), (8, 8)].map(|(x, z)| at(x, z).barrier);
    assert_eq!(
        barriers,
        [Some(Barrier::Border), Some(Barrier::Area), Some(Barrier::Exclusion(base)), None]
    );
    assert!(matches!(at(8, 8).column, ColumnVerdict::Safe(spot) if spot.pos().y == 4));
    assert!(matches!(at(24, 8).column, ColumnVerdict::Refused(why) if why.cause == Cause::Water));
    assert_eq!(at(i32::MAX, i32::MIN).column, ColumnVerdict::Ungenerated);
}

#[test]
fn spots_keep_their_distance_and_chunks_passed_over_stay_available() {
    let world = Fixture::lakeland();
    let builder = Picker::builder(world.site(), Area::everywhere()).state(world.state().unwrap());
    let mut picker = builder.min_distance(50).start(&mut rng(1)).unwrap();
    let spaced: Vec<_> = picker.by_ref().collect();
    drop(picker);
    for (at, spot) in spaced.iter().enumerate() {
        let (x, z) = (spot.pos().x, spot.pos().z);
        assert!(
            spaced[..at].iter().all(|s| (s.pos().x - x).pow(2) + (s.pos().z - z).pow(2) >= 2500)
        );
    }
    assert!(spaced.len() > 10 && spaced.len() + world.pick(999, 2).len() == 192);
}

#[test]
fn damage_costs_its_chunk_or_file_and_is_never_remembered() {
    let world = Fixture::new(square(0..2).map(meadow).chain([meadow(ChunkPos::new(40, 0))]));
    let (broken, file) = (ChunkPos::new(1, 1), world.path("world/region/r.1.0.mca"));
    world.regions().write_record(broken, 2, b"not zlib").unwrap();
    let whole = fs::read(&file).unwrap();
    // It loses its one chunk, and the location that would say whether it had a last one.
    fs::write(&file, &whole[..4092]).unwrap();
    let lost = [broken, ChunkPos::new(40, 0), ChunkPos::new(63, 31)];

    assert_eq!(world.scan().0.tally().unreadable, 3);
    let mut picker = world.picker(Area::everywhere(), 1);
    assert_eq!(picker.by_ref().count(), 3);
    let mut warnings = picker.take_warnings();
    warnings.sort();
    assert_eq!(
        warnings.iter().map(|w| (w.kind(), w.chunk())).collect::<Vec<_>>(),
        lost.map(|chunk| (WarningKind::Damaged, Some(chunk)))
    );
    assert!(warnings[0].to_string().contains("r.0.0.mca: chunk (1, 1)"));
    assert_eq!((picker.tally().unreadable, picker.stats().bad_chunks), (3, 0));
    drop(picker);

    world.regions().write([meadow(broken)]).unwrap();
    fs::write(&file, whole).unwrap();
    assert_eq!(chunks_of(&world.pick(9, 1)), [broken, ChunkPos::new(40, 0)].into());
}

#[test]
fn a_newer_version_is_read_with_one_warning() {
    let world = Fixture::new(square(-1..1).map(|pos| meadow(pos).data_version(9999)));
    let mut picker = world.picker(Area::everywhere(), 1);
    assert_eq!(picker.by_ref().count(), 4);
    assert!(
        matches!(&picker.take_warnings()[..], [only] if only.kind() == WarningKind::NewerVersion)
    );
    let mut warnings = 0;
    Area::everywhere()
        .survey(&world.site())
        .scan(|r| {
            warnings += r.warnings().len();
        })
        .unwrap();
    assert_eq!(warnings, 1);
}
