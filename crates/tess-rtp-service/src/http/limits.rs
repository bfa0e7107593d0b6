//! The limits on clients. The repository's `docs/admin/service.md` states them.

use std::time::Duration;

pub(super) const COUNT: usize = 1000;
pub(super) const BODY_BYTES: usize = 4 << 10;
pub(super) const HEAD_BYTES: usize = 16 << 10;
/// Of clients that have shown the token. With the room for others, it stays under the usual limit of 1,024 open files.
pub(super) const CONNECTIONS: usize = 512;
/// Strangers also have the room that those leave.
pub(super) const ROOM_FOR_STRANGERS: usize = 128;

/// For the head of a request, counted from the last answer; then for its body; then to take the answer.
pub(super) const CLIENT_TIME: Duration = Duration::from_secs(10);
/// For the other threads to come up with an answer.
pub(super) const ANSWER_TIME: Duration = Duration::from_secs(8);
