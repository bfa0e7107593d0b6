//! What a request may be, and the limits on clients.

use tess_rtp_rig::TOKEN;

use crate::fixture::{Fixture, ask, assert_refused, connect, start};

#[test]
fn a_bad_request_is_named_and_takes_nothing() {
    let world = Fixture::new(1);
    let service = world.serve();
    let large = " ".repeat(4097);
    for (line, body, status, code) in [
        ("GET /v1", "", 404, "no_route"),
        ("GET /v1/spots", "", 405, "wrong_method"),
        ("POST /metrics", "", 405, "wrong_method"),
        ("POST /v1/spots?area=nowhere", "", 404, "no_area"),
        ("POST /v1/spots?count=0", "", 400, "bad_request"),
        ("POST /v1/spots?count=-1", "", 400, "bad_request"),
        ("POST /v1/spots?count=1001", "", 400, "bad_request"),
        ("POST /v1/spots?count=99999999999999999999", "", 400, "bad_request"),
        ("POST /v1/spots?count=1&count=2", "", 400, "bad_request"),
        ("POST /v1/spots?count=1", "count=2", 400, "bad_request"),
        ("POST /v1/spots?cuont=2", "", 400, "bad_request"),
        ("POST /v1/spots?player=Alex", "", 400, "bad_request"),
        ("POST /v1/spots", r#"{"count": 1.5}"#, 400, "bad_request"),
        ("POST /v1/spots", &"[".repeat(4000), 400, "bad_request"),
        ("POST /v1/spots", &large, 413, "too_large"),
        ("POST /v1/teleport", "", 400, "bad_request"),
        ("POST /v1/teleport?player=%40a", "", 400, "bad_request"),
        ("POST /v1/teleport", r#"{"player": "Alex 0 0 0\nstop"}"#, 400, "bad_request"),
        ("POST /v1/teleport?player=Alex&area=nowhere", "", 404, "no_area"),
        ("POST /v1/teleport?player=Alex", "", 503, "game_unavailable"),
    ] {
        assert_refused(&connect(&service).request(line, body).unwrap(), status, code);
    }
    assert!(ask(&service, "GET /v1/spots").head.contains("allow: post"));
    assert!(ask(&service, "POST /v1/spots?count=1001").body.contains("from 1 to 1000"));
    assert!(world.store().chunks.is_empty());
}

#[test]
fn every_route_wants_the_whole_token() {
    let world = Fixture::new(1);
    let service = world.serve();
    let reply = |path: &str, header: &str| {
        let mut client = connect(&service);
        client.send(&format!("GET {path} HTTP/1.1\r\n{header}\r\n\r\n")).unwrap();
        client.reply().unwrap()
    };
    for path in ["/metrics", "/v1/status", "/v1/spots", "/other"] {
        assert_refused(&reply(path, "Host: rtp"), 401, "unauthorized");
    }
    for value in ["Bearer", TOKEN, &format!("Bearer {TOKEN}x"), &format!("Bearer {}", &TOKEN[1..])]
    {
        assert_eq!(reply("/metrics", &format!("Authorization: {value}")).status, 401, "{value}");
    }
    assert_eq!(reply("/metrics", &format!("authorization: bearer  {TOKEN} ")).status, 200);
}

#[test]
fn parameters_come_in_any_usual_form_and_names_stay_text() {
    let world = Fixture::new(2);
    let service = start(world.builder([world.area("all"), world.area("a \"b\"\n")]));
    for (line, body) in [
        ("POST /v1/spots?area=a+%22b%22%0A&count=2", ""),
        ("POST /v1/spots?count=2", "area=a%20%22b%22%0A"),
        ("POST /v1/spots", r#"{"area": "a \"b\"\n", "count": 2}"#),
    ] {
        assert_eq!(connect(&service).request(line, body).unwrap().spots().len(), 2);
    }
    let metrics = ask(&service, "GET /metrics").body;
    assert!(metrics.contains(r#"rtp_area_spots_given_total{area="a \"b\"\n"} 6"#), "{metrics}");
}

#[test]
fn json_escapes_what_would_turn_a_terminals_text() {
    let world = Fixture::new(1);
    let service = start(world.builder([world.area("a\u{202e}b")]));
    for line in ["GET /v1/status", "POST /v1/spots?area=%E2%80%AE"] {
        let body = ask(&service, line).body;
        assert!(body.is_ascii() && body.contains("\\u202e"), "{body}");
    }
}

#[test]
fn large_heads_and_chunked_bodies_are_cut_off() {
    let world = Fixture::new(1);
    let service = world.serve();
    let head = format!("POST /v1/spots HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n");
    let chunked = format!("Transfer-Encoding: chunked\r\n\r\n1001\r\n{}", " ".repeat(4097));
    for (rest, status) in [
        (format!("Padding: {}", "a".repeat((16 << 10) - head.len())), 431),
        ("A: b\r\n".repeat(101) + "\r\n", 431),
        ("Content-Length: 99999999999\r\n\r\n".to_owned(), 413),
        (chunked, 413),
    ] {
        let mut client = connect(&service);
        client.send(&format!("{head}{rest}")).unwrap();
        assert_eq!(client.reply().unwrap().status, status);
    }
}

/// It takes the ten seconds that a client has.
#[test]
fn slow_clients_are_dropped() {
    let world = Fixture::new(1);
    let service = world.serve();
    let [mut silent, mut in_head, mut in_body] = [(); 3].map(|()| connect(&service));
    in_head.send("POST /v1/spots HTTP/1.1\r\n").unwrap();
    let head =
        format!("POST /v1/spots HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: 9");
    in_body.send(&format!("{head}\r\n\r\ncount")).unwrap();
    assert_eq!(ask(&service, "POST /v1/spots").spots().len(), 1);

    assert_refused(&in_body.reply().unwrap(), 408, "too_slow");
    for client in [&mut silent, &mut in_head] {
        assert_eq!(client.reply().unwrap_err().kind(), std::io::ErrorKind::UnexpectedEof);
    }
}
