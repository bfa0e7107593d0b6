//! Many clients that take spots as fast as they can.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use tess_rtp_rig::Client;

pub(crate) const CLIENTS: usize = 64;

/// Returns once they have `spots`, which `count` divides. Each keeps its connection, and has one request open.
pub(crate) fn take(address: SocketAddr, spots: u64, count: u64) {
    let (asked, line) = (AtomicU64::new(0), format!("POST /v1/spots?count={count}"));
    thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(|| {
                let mut client = Client::connect(address).expect("the service listens");
                while asked.fetch_add(count, Ordering::Relaxed) < spots {
                    let reply = client.request(&line, "").expect("the service answers");
                    assert_eq!(reply.body.matches("\"ground\"").count() as u64, count, "{reply:?}");
                }
            });
        }
    });
}
