//! Several areas on one record.

use std::time::{Duration, SystemTime};

use tess_rtp_engine::{
    Area, ChunkPos, ChunkSet, Error, Ledger, Order, Picker, Record, Rect, Reservation, Rule, Site,
    Spot, SystemClock,
};

use crate::fixture::{Fixture, chunks_of, lake, meadow, rng, square, threads};
use crate::spread::least_distance;

static_assertions::assert_impl_all!(Ledger: Send, Sync);

/// The chunks of the lakeland that are no lake.
const LAND: usize = 192;

fn with_areas<'a>(
    mut ledger: Ledger,
    areas: impl IntoIterator<Item = (&'a str, Site, Area)>,
) -> Ledger {
    for (name, site, area) in areas {
        ledger.add_area(name, &site, area, &mut rng(1)).unwrap();
    }
    ledger
}

/// Two areas of the same figure, under different rules.
fn twins(ledger: Ledger, site: &Site, area: &Area) -> Ledger {
    let other = site.clone().with_rule(Rule::builder().min_y(-10).build().unwrap());
    with_areas(ledger, [("a", site.clone(), area.clone()), ("b", other, area.clone())])
}

fn shared_out<const N: usize>(ledger: &mut Ledger, wanted: [(&str, usize); N]) -> [Vec<Spot>; N] {
    let mut wanted = wanted.map(|(name, count)| Reservation::new(name, count));
    Ledger::share_out([ledger], &mut wanted, |_| Ok::<_, Error>(())).unwrap();
    wanted.map(Reservation::into_spots)
}

fn settle(ledger: &mut Ledger) {
    while ledger.pulse(&SystemClock, Duration::MAX).drawn > 0 || ledger.wait(Duration::MAX) {}
}

#[test]
fn one_area_gives_the_spots_of_a_picker() {
    let world = Fixture::lakeland();
    for order in Order::ALL {
        let area = Area::everywhere().order(*order).min_distance(25).clearance(40);
        let picker = Picker::builder(world.site(), area.clone()).start(&mut rng(1)).unwrap();
        let mut ledger = with_areas(Ledger::builder().build(), [("a", world.site(), area)]);
        settle(&mut ledger);
        let first = ledger.ready("a").next().unwrap();
        let mut spots = ledger.try_take("a", 2).unwrap();
        assert_eq!(spots[0].pos(), first);
        spots.extend(ledger.take("a", LAND).unwrap());
        assert!(picker.eq(spots) && ledger.is_exhausted("a"));
    }
}

#[test]
fn an_area_that_nobody_asks_keeps_no_land() {
    let world = Fixture::lakeland();
    let mut ledger = twins(Ledger::builder().build(), &world.site(), &Area::everywhere());
    settle(&mut ledger);
    assert!(ledger.area_stats("b").unwrap().hot > 0);
    assert_eq!(ledger.take("a", 999).unwrap().len(), LAND);
    assert_eq!(ledger.take("b", 1).unwrap(), []);
}

#[test]
fn the_least_distance_holds_across_areas_and_rules() {
    let (world, area) = (Fixture::lakeland(), Area::everywhere().min_distance(50));
    for endless in [false, true] {
        let mut ledger = twins(Ledger::builder().endless(endless).build(), &world.site(), &area);
        settle(&mut ledger);
        let mut spots = [ledger.take("a", 2).unwrap(), ledger.take("b", 2).unwrap()].concat();
        ledger.add_area("late", &world.site(), area.clone(), &mut rng(2)).unwrap();
        for name in ["late", "a", "b"].repeat(9) {
            spots.extend(ledger.take(name, 1).unwrap());
        }
        assert!(spots.len() > 10 && least_distance(&spots) >= 50.0);
    }
}

#[test]
fn each_area_has_limits_of_its_own() {
    let world = Fixture::lakeland();
    let site = world.site();
    let areas = ["a", "b", "c"].map(|name| (name, site.clone(), Area::everywhere()));
    let mut ledger = with_areas(Ledger::builder().build(), areas);
    settle(&mut ledger);
    ledger.remove_area("a").unwrap();
    ledger.set_limits("b", &site.keep_out(Rect::new((-999, -999), (-1, 999)))).unwrap();
    let east = ledger.take("b", 999).unwrap();
    assert!(east.len() == LAND / 2 && east.iter().all(|spot| spot.pos().x >= 0));
    assert_eq!(ledger.take("c", 999).unwrap().len(), LAND / 2);
    assert!(matches!(ledger.take("a", 1), Err(Error::NoSuchArea(_))));
}

#[test]
fn a_spot_whose_chunk_was_flooded_while_it_waited_is_not_given() {
    let world = Fixture::new(square(0..2).map(meadow));
    let mut ledger =
        with_areas(Ledger::builder().build(), [("a", world.site(), Area::everywhere())]);
    settle(&mut ledger);
    world.regions().timestamp(1_800_000_000).write(square(0..2).map(lake)).unwrap();
    assert_eq!(ledger.take("a", 4).unwrap(), []);
}

#[test]
fn what_is_released_or_reset_comes_again_and_what_another_took_is_replaced() {
    let world = Fixture::lakeland();
    let builder = Ledger::builder().record(world.record().unwrap());
    let mut ledger = twins(builder.build(), &world.site(), &Area::everywhere());
    settle(&mut ledger);
    let (mut dropped, mut wanted) = (Reservation::new("a", 3), Reservation::new("b", 3));
    while dropped.missing() + wanted.missing() > 0 {
        ledger.reserve(&mut dropped);
        ledger.reserve(&mut wanted);
        settle(&mut ledger);
    }
    ledger.release(dropped);

    let taken = wanted.unrecorded_spots()[1].chunk();
    assert_eq!(
        world.record().unwrap().commit(&[taken]).unwrap(),
        tess_rtp_engine::Commit::Recorded
    );
    assert!(!ledger.commit([&mut wanted]).unwrap() && wanted.missing() == 1);
    assert!(ledger.commit([&mut wanted]).unwrap());
    let spots = [wanted.into_spots(), ledger.take("b", 999).unwrap()].concat();
    assert!(spots.len() == LAND - 1 && !chunks_of(&spots).contains(&taken));

    world.record().unwrap().reset().unwrap();
    ledger.follow_record().unwrap();
    assert_eq!(ledger.take("a", 999).unwrap().len(), LAND);
}

#[test]
fn scarce_land_is_shared_evenly_as_far_as_each_area_reaches_it() {
    let (world, corner) = (Fixture::lakeland(), Area::within(Rect::new((0, 0), (63, 63))));
    let site = world.site();
    let mut ledger = twins(Ledger::builder().build(), &site, &Area::everywhere());
    ledger.add_area("corner", &site, corner.clone(), &mut rng(1)).unwrap();
    let spots = shared_out(&mut ledger, [("a", 999), ("b", 999), ("corner", 999)]);
    assert_eq!(spots.each_ref().map(Vec::len), [90, 90, 12]);
    assert_eq!(chunks_of(spots.iter().flatten()).len(), LAND);

    // The wide area makes way, since it has other land.
    let areas = [("wide", site.clone(), Area::everywhere()), ("corner", site, corner)];
    let mut ledger = with_areas(Ledger::builder().build(), areas);
    assert_eq!(
        shared_out(&mut ledger, [("wide", 150), ("corner", 20)]).map(|it| it.len()),
        [150, 12]
    );
}

#[test]
fn shared_land_keeps_its_distances_and_does_not_depend_on_the_threads() {
    let (world, area) = (Fixture::lakeland(), Area::everywhere().min_distance(30));
    for count in [10, 999] {
        let [one, four] = [1, 4].map(|thread_count| {
            let site = world.site().threads(threads(thread_count));
            let mut ledger = twins(Ledger::builder().build(), &site, &area);
            shared_out(&mut ledger, [("a", count), ("b", count)])
        });
        assert!(one == four && one[0].len().abs_diff(one[1].len()) <= 1);
        assert!(least_distance(&one.concat()) >= 30.0);
    }
}

#[test]
fn kept_chunks_are_recorded_with_the_spots_or_not_at_all() {
    let world = Fixture::lakeland();
    let builder = Ledger::builder().record(world.record().unwrap());
    let mut ledger = twins(builder.build(), &world.site(), &Area::everywhere());
    let kept = ChunkPos::new(1, 0);
    ledger.keep([kept]);
    let refuse = |_: &[_]| Err::<(), _>(Error::Cancelled);
    assert!(Ledger::share_out([&mut ledger], &mut [Reservation::new("a", 50)], refuse).is_err());
    assert!(world.record().unwrap().given().is_empty());
    let [spots] = shared_out(&mut ledger, [("b", 999)]);
    assert!(spots.len() == LAND - 1 && !chunks_of(&spots).contains(&kept));
    assert_eq!(world.record().unwrap().given().len(), LAND as u64);
}

#[test]
fn an_area_that_asks_for_new_land_gives_whole_chunks_of_it_beside_its_spots() {
    let world = Fixture::new([meadow(ChunkPos::new(0, 0)), lake(ChunkPos::new(1, 0))]);
    // Eight by four whole chunks in two regions, of which one has no file, and a cut row.
    let area = Area::within(Rect::new((-64, 0), (63, 70))).ask_host(true);
    let mut ledger = twins(Ledger::builder().build(), &world.site(), &area);
    let mut wanted = ["a", "b"].map(|name| Reservation::new(name, 99));
    Ledger::share_out([&mut ledger], &mut wanted, |_| Ok::<_, Error>(())).unwrap();
    let places: ChunkSet =
        wanted.iter().flat_map(Reservation::unrecorded_places).copied().collect();
    assert!(places.len() == 30 && places.iter().all(|chunk| chunk.z < 4));
    assert!(wanted.iter().all(|it| it.len() >= 15) && ledger.given().len() == 31);
}

#[test]
fn old_chunks_come_again_after_the_fresh_and_oldest_first_if_they_still_pass() {
    const DAY: Duration = Duration::from_secs(86_400);
    let chunk = |x| ChunkPos::new(x, 0);
    let world =
        Fixture::new((0..7).map(chunk).map(|it| if it.x == 2 { lake(it) } else { meadow(it) }));
    // The last is fresh, and the one before it was given out at a time that nobody noted.
    let mut record = world.record().unwrap();
    record.merge(&(0..6).map(chunk).collect()).unwrap();
    for (x, days) in [(0, 91), (1, 200), (2, 300), (3, 89), (4, 400)] {
        record.times().unwrap().set(&[chunk(x)], SystemTime::now() - days * DAY).unwrap();
    }
    let start = || {
        let ledger = Ledger::builder().record(world.record().unwrap()).endless(true).build();
        let area = Area::everywhere().reuse_after(90 * DAY);
        let areas = [("again", world.site(), area), ("never", world.site(), Area::everywhere())];
        let mut ledger = with_areas(ledger, areas);
        ledger.follow_times(&[chunk(4)].into_iter().collect()).unwrap();
        ledger
    };
    let take = |ledger: &mut Ledger, area, count| -> Vec<_> {
        ledger.take(area, count).unwrap().iter().map(|spot| spot.chunk().x).collect()
    };
    let (mut ours, mut theirs) = (start(), start());
    assert_eq!(take(&mut ours, "again", 2), [6, 1]);
    assert_eq!(take(&mut theirs, "never", 9), []);
    assert_eq!(take(&mut theirs, "again", 9), [0]);
    assert_eq!(take(&mut ours, "again", 9), [], "it had not heard that the other was first");

    // The spot that waited has just been used.
    ours.follow_times(&ChunkSet::new()).unwrap();
    assert_eq!(take(&mut start(), "again", 9), []);
}

#[test]
fn chunks_that_come_again_keep_their_distance_from_the_young() {
    let world = Fixture::lakeland();
    world.pick(999, 1);
    let record = world.record().unwrap();
    record
        .times()
        .unwrap()
        .fill(record.given(), SystemTime::now() - Duration::from_secs(7200))
        .unwrap();
    let area = Area::everywhere().min_distance(50).reuse_after(Duration::from_secs(3600));
    let mut ledger =
        twins(Ledger::builder().record(record).endless(true).build(), &world.site(), &area);
    let spots = [ledger.take("a", 3).unwrap(), ledger.take("b", 999).unwrap()].concat();
    assert!(spots.len() > 10 && least_distance(&spots) >= 50.0);
}

#[test]
fn an_edit_that_is_not_saved_holds_for_a_later_area_and_for_an_old_chunk() {
    let (fresh, old) = (ChunkPos::new(0, 0), ChunkPos::new(9, 0));
    let world = Fixture::new([fresh, old].map(meadow));
    let mut ledger =
        Ledger::builder().record([old].into_iter().collect::<ChunkSet>()).endless(true).build();
    ledger.edited(fresh);
    ledger.edited(old);
    let mut ledger =
        with_areas(ledger, [("a", world.site(), Area::everywhere().reuse_after(Duration::ZERO))]);
    ledger.follow_times(&ChunkSet::new()).unwrap();
    assert_eq!(ledger.take("a", 2).unwrap(), []);
    ledger.saved(fresh);
    ledger.saved(old);
    assert_eq!(chunks_of(&ledger.take("a", 2).unwrap()), [fresh, old].into());
}
