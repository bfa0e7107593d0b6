//! The page's files, and the routes that it reads. `xtask/page` has the tests in a browser.

use std::fs;

use rtp_setup::{AreaSettings, Setup};
use serde_json::json;
use tess_rtp_demo::ChunkPos;
use tess_rtp_rig::{Client, Reply, eventually, meadow};
use tess_rtp_service::{ServedArea, Service};

use crate::fixture::{Fixture, ask, assert_refused, connect, start};

fn serve(fixture: &Fixture, change: impl FnOnce(&mut AreaSettings)) -> Service {
    let mut area = AreaSettings::default();
    change(&mut area);
    let mut setup = Setup::open(fixture.path()).unwrap();
    start(fixture.builder([ServedArea::ready("the wilds", setup.area(area).unwrap()).unwrap()]))
}

fn ask_with(service: &Service, path: &str, headers: &str) -> Reply {
    let mut client = Client::connect(service.address()).unwrap();
    client.send(&format!("GET {path} HTTP/1.1\r\nHost: rtp\r\n{headers}\r\n")).unwrap();
    client.reply().unwrap()
}

#[test]
fn the_page_and_each_file_that_it_loads_need_no_token_and_its_data_does() {
    let fixture = Fixture::new(1);
    let service = serve(&fixture, |_| ());
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap();
    for name in files.map(|file| file.unwrap().file_name().into_string().unwrap()) {
        let path = match &*name {
            "types.js" => continue,
            "index.html" => "/".to_owned(),
            _ => format!("/page/{name}"),
        };
        let reply = ask_with(&service, &path, "");
        assert_eq!(reply.status, 200, "{path}");
        assert!(reply.head.contains("content-security-policy: default-src 'none';"));
    }
    let tile = "/v1/tiles/the%20wilds/terrain/0/0/0.png";
    for path in ["/v1/check?x=1&z=1", "/v1/land", "/v1/marks", tile, "/page/../v1/land"] {
        assert_refused(&ask_with(&service, path, ""), 401, "unauthorized");
    }
}

#[test]
fn a_bad_number_is_400_and_a_tile_out_of_range_404() {
    let fixture = Fixture::new(1);
    let service = serve(&fixture, |_| ());
    for (path, status, code) in [
        ("tiles/the%20wilds/terrain/0/a/0.png", 400, "bad_request"),
        ("tiles/the%20wilds/terrain/0.5/0/0.png", 400, "bad_request"),
        ("tiles/the%20wilds/terrain/17/0/0.png", 404, "no_tile"),
        ("tiles/the%20wilds/terrain/0/58594/0.png", 404, "no_tile"),
        ("tiles/the%20wilds/terrain/0/0/-99999999999999999999.png", 404, "no_tile"),
        ("tiles/the%20wilds/caves/0/0/0.png", 404, "no_tile"),
        ("tiles/the%20wilds/terrain/0/0.png", 404, "no_route"),
        ("tiles/tame/terrain/0/0/0.png", 404, "no_area"),
        ("check?x=1", 400, "bad_request"),
        ("check?x=NaN&z=0", 400, "bad_request"),
        ("check?x=0&z=30000000", 400, "bad_request"),
        ("check?x=0&z=0&y=64", 400, "bad_request"),
        ("land?area=tame", 404, "no_area"),
    ] {
        assert_refused(&ask(&service, &format!("GET /v1/{path}")), status, code);
    }
}

#[test]
fn a_tile_is_not_sent_again_until_its_region_changes() {
    let fixture = Fixture::new(1);
    let service = serve(&fixture, |_| ());
    let path = "/v1/tiles/the%20wilds/terrain/0/0/0.png";
    let first = ask(&service, &format!("GET {path}"));
    assert!(first.status == 200 && first.head.contains("image/png") && first.body.contains("PNG"));
    let tag = first.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let token = tess_rtp_rig::TOKEN;
    let headers = format!("Authorization: Bearer {token}\r\nIf-None-Match: {tag}\r\n");
    assert_eq!(ask_with(&service, path, &headers).status, 304);
    fixture.regions().write([meadow(ChunkPos::new(5, 5))]).unwrap();
    assert_eq!(ask_with(&service, path, &headers).status, 200);
}

#[test]
fn a_check_explains_a_column_or_names_the_damage() {
    let fixture = Fixture::new(4);
    fixture.regions().write_record(ChunkPos::new(9, 9), 2, b"not zlib").unwrap();
    let service = serve(&fixture, |_| ());
    let found = ask(&service, "GET /v1/check?x=-7.5&z=8").json();
    assert_eq!((&found["column"]["x"], &found["column"]["safe"]), (&json!(-8), &json!(true)));
    assert!(found["chunk"]["words"][0].as_str().unwrap().starts_with("the landing is at"));

    let reply = ask(&service, "GET /v1/check?x=150&z=150");
    assert_refused(&reply, 500, "unreadable");
    assert!(reply.body.contains("r.0.0.mca"));
}

fn left(service: &Service) -> (u64, bool) {
    let mut land = json!(null);
    eventually(|| {
        land = ask(service, "GET /v1/land").json();
        land["regions_left"] == 0
    });
    (land["left"].as_u64().unwrap(), land["is_estimate"] == true)
}

#[test]
fn what_is_left_falls_with_each_spot_and_leaves_out_dead_ends() {
    let fixture = Fixture::new(3);
    // A yard, which is safe and has no way out.
    let yard = meadow(ChunkPos::new(20, 20)).fill(.., 64..78, .., "stone");
    let yard = yard.fill(.., 78..79, .., "magma_block");
    fixture.regions().write([yard.fill(3..13, 64..79, 3..13, "air")]).unwrap();
    let service = serve(&fixture, |_| ());
    eventually(|| left(&service) == (36, false));
    assert_eq!(ask(&service, "GET /v1/land").json()["kinds"][0]["chunks"], 37);
    assert_eq!(tess_rtp_rig::take(service.address(), "", 10).len(), 10);
    eventually(|| left(&service) == (26, false));

    let marks = "GET /v1/marks?min_x=-99&min_z=-99&max_x=99&max_z=99";
    let mut client = connect(&service);
    eventually(|| {
        client.request(marks, "").unwrap().json()["waiting"].as_array().unwrap().len() == 26
    });
}

#[test]
fn what_is_left_allows_for_the_distance_between_spots() {
    let fixture = Fixture::new(12);
    let service = serve(&fixture, |area| area.spread.min_distance = 64);
    let (estimate, is_estimate) = left(&service);
    let found = tess_rtp_rig::take(service.address(), "", 1000).len() as u64;
    assert!(
        is_estimate && (found * 2 / 3..=found * 3 / 2).contains(&estimate),
        "{estimate} {found}"
    );
}

#[test]
fn without_a_state_the_history_has_the_spots_of_this_run() {
    let fixture = Fixture::new(3);
    let service = serve(&fixture, |_| ());
    let [_, [x, _, _]] = [(); 2].map(|()| tess_rtp_rig::take(service.address(), "", 1)[0]);
    let history =
        |query| ask(&service, &format!("GET /v1/history?{query}")).json()["history"].take();
    assert_eq!(
        (history("").as_array().unwrap().len(), &history("limit=1")[0]["x"]),
        (2, &json!(x))
    );
    assert_eq!(history("player=Alex"), json!([]));
}
