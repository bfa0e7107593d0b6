//! Which spots are given, as the world and the record change.

use std::net::TcpListener;
use std::thread;

use tess_rtp_engine::{ChunkPos, ChunkSet, Record};
use tess_rtp_rig::{eventually, lake, meadow, square, take};
use tess_rtp_service::{Error, Notice};

use crate::fixture::{Fixture, ask, assert_refused, chunk_of, connect, start};

#[test]
fn areas_that_overlap_and_many_callers_use_each_chunk_once() {
    let world = Fixture::new(6);
    // Both draw in the same order, so they collide all the time.
    let service = start(world.builder([world.area("a"), world.area("b")]));
    let use_up = |area| {
        let (mut client, line) = (connect(&service), format!("POST /v1/spots?area={area}&count=3"));
        let replies = std::iter::repeat_with(|| client.request(&line, "").unwrap());
        replies
            .take_while(|reply| reply.status != 409)
            .filter(|reply| reply.status != 503)
            .flat_map(|reply| reply.spots())
            .collect()
    };
    let spots: [Vec<_>; 8] = thread::scope(|scope| {
        let callers =
            ["a", "b", "a", "b", "a", "b", "a", "b"].map(|it| scope.spawn(move || use_up(it)));
        callers.map(|caller| caller.join().unwrap())
    });
    let chunks: ChunkSet = spots.concat().into_iter().map(chunk_of).collect();
    assert_eq!((spots.concat().len(), chunks.len()), (144, 144));
    assert_eq!(world.store().chunks, chunks);
    assert!(ask(&service, "GET /metrics").body.contains("\nrtp_spots_given_total 144\n"));
}

#[test]
fn requests_that_wait_together_share_a_commit() {
    let world = Fixture::new(4);
    let service = world.serve();
    eventually(|| ask(&service, "GET /v1/status").json()["areas"][0]["ready"] == 64);
    let mut clients = [(); 20].map(|()| connect(&service));
    let stalled = world.store();
    let request =
        format!("POST /v1/spots HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", tess_rtp_rig::TOKEN);
    clients.iter_mut().for_each(|client| client.send(&request).unwrap());
    // One thread reads the requests, so by this answer it has read those before.
    (0..2).for_each(|_| _ = ask(&service, "GET /metrics"));
    drop(stalled);
    clients.iter_mut().for_each(|client| assert_eq!(client.reply().unwrap().spots().len(), 1));
    assert!(world.store().commits <= 2);
}

#[test]
fn what_others_give_out_is_skipped_and_a_reset_frees_it() {
    let world = Fixture::new(4);
    let service = world.serve();
    world.store().chunks.extend(square(4).filter(|chunk| chunk.x < 3));
    let spots = take(service.address(), "", 9);
    assert!(spots.len() == 8 && spots.into_iter().all(|spot| chunk_of(spot).x == 3));
    assert_refused(&ask(&service, "POST /v1/spots"), 409, "no_spot");

    world.store().chunks.reset().unwrap();
    assert_eq!(ask(&service, "GET /v1/status").json()["given"], 0);
    assert_eq!(take(service.address(), "", 99).len(), 64);
}

#[test]
fn no_spot_is_given_or_lost_while_the_record_is_down() {
    let world = Fixture::new(2);
    let service = world.serve();
    world.store().is_down = true;
    for _ in 0..3 {
        assert_refused(&ask(&service, "POST /v1/spots?count=5"), 503, "record_unavailable");
    }
    assert_eq!(ask(&service, "GET /v1/status").json()["record_up"], false);
    world.store().is_down = false;
    assert_eq!(take(service.address(), "", 99).len(), 16);
    assert!(matches!(world.notices()[..], [Notice::Warning(_), Notice::Recovered(_)]));
}

#[test]
fn flooded_land_is_not_given_and_new_land_is() {
    let world = Fixture::new(4);
    let service = world.serve();
    eventually(|| ask(&service, "GET /v1/status").json()["areas"][0]["ready"] == 64);
    world.regions().write(square(4).filter(|chunk| chunk.z < 0).map(lake)).unwrap();
    let spots = take(service.address(), "", 99);
    assert!(spots.len() == 32 && spots.iter().all(|[.., z]| *z >= 0));

    // In a file that was there, and in a new one.
    let new = [ChunkPos::new(4, 0), ChunkPos::new(400, 0)];
    world.regions().write(new.map(meadow)).unwrap();
    eventually(|| {
        ask(&service, "POST /v1/spots");
        new.iter().all(|chunk| world.store().chunks.contains(*chunk))
    });
}

#[test]
fn much_new_land_does_not_wait_behind_the_spots_of_the_old() {
    let world = Fixture::new(4);
    let service = world.serve();
    let ready = || ask(&service, "GET /v1/status").json()["areas"][0]["ready"].as_u64().unwrap();
    eventually(|| ready() == 64);
    let new = square(8).map(|chunk| ChunkPos::new(chunk.x + 80, chunk.z + 80));
    world.regions().write(new.map(meadow)).unwrap();
    eventually(|| ready() > 64);
    assert!(take(service.address(), "", 30).iter().any(|[x, ..]| *x > 1000));
}

#[test]
fn areas_need_names_of_their_own() {
    let world = Fixture::new(1);
    let start = |builder: tess_rtp_service::ServiceBuilder| {
        builder.start(TcpListener::bind("127.0.0.1:0").unwrap()).unwrap_err()
    };
    assert!(matches!(start(world.builder([])), Error::NoArea));
    assert!(matches!(
        start(world.builder([world.area("a"), world.area("a")])),
        Error::DuplicateArea(_)
    ));
    assert!(matches!(
        start(world.builder([world.area("a")]).default_area("b")),
        Error::NoSuchArea(_)
    ));
}
