//! `GET /v1/history`.

use crate::fixture::{Fixture, ask, assert_refused, start};
use crate::game::history;

#[test]
fn the_history_has_each_spot_and_outlasts_the_service() {
    let world = Fixture::new(3);
    let serve = || start(world.builder([world.area("all")]).state(world.path().join("state")));
    let spots = tess_rtp_rig::take(serve().address(), "", 5);
    let service = serve();
    let xs = |query: &str| {
        history(&service, query)
            .iter()
            .map(|it| it["x"].as_i64().unwrap() as i32)
            .collect::<Vec<_>>()
    };
    let newest_first: Vec<_> = spots.iter().rev().map(|spot| spot[0]).collect();
    assert_eq!(xs("since=1h&area=all"), newest_first);
    assert_eq!(xs("limit=2"), newest_first[..2]);
    assert_eq!(xs(&format!("near={},{}&radius=0", spots[1][0], spots[1][2])), [spots[1][0]]);
    for query in ["player=Alex", "area=other", "since=9000-01-01", "near=900,900"] {
        assert_eq!(xs(query), [0; 0], "{query}");
    }
    assert!(history(&service, "")[0]["player"].is_null());
    assert_eq!(ask(&service, "GET /v1/status").json()["areas"][0]["last_day"], 5);
    for query in
        ["near=1", "near=nan,1", "since=soon", "limit=0", "limit=1001", "radius=3", "count=1"]
    {
        assert_refused(&ask(&service, &format!("GET /v1/history?{query}")), 400, "bad_request");
    }
}
