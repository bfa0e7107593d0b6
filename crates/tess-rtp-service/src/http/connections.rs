//! Accepting connections, holding them to the limits, and closing them without cutting an answer off.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::answers;
use super::limits::{CLIENT_TIME, CONNECTIONS, CONNECTIONS_TURNED_AWAY, HEAD_BYTES};
use super::routes::Routes;
use crate::notice::Log;
use crate::refusal::Reason;

/// How often a connection's time is looked at. It is also the time that a client has once the service stops,
/// or if there is no room for it.
const GRACE: Duration = Duration::from_secs(1);

/// Serves until `stop` is true, and then until the requests under way are answered.
pub(crate) async fn accept(
    listener: TcpListener,
    routes: Routes,
    stop: watch::Receiver<bool>,
    log: &Log,
) {
    let routes = Arc::new(routes);
    let (mut admitted, mut turned_away) = (JoinSet::new(), JoinSet::new());
    let mut faults = log.faults("connections are accepted again".to_owned());
    while let Some(accepted) = unless(stopped(stop.clone()), listener.accept()).await {
        faults.note(
            &accepted.as_ref().map_err(|error| format!("cannot accept a connection: {error}")),
        );
        while admitted.try_join_next().or_else(|| turned_away.try_join_next()).is_some() {}
        let serve = |stream, has_room| serve(stream, Arc::clone(&routes), has_room, stop.clone());
        match accepted {
            Ok((stream, _)) if admitted.len() < CONNECTIONS => {
                admitted.spawn(serve(stream, true));
            }
            Ok((stream, _)) if turned_away.len() < CONNECTIONS_TURNED_AWAY => {
                turned_away.spawn(serve(stream, false));
            }
            Ok(_) => {}
            // As when no file can be opened, which would not change at once.
            Err(_) => sleep(GRACE / 10).await,
        }
    }
    drop(listener);
    while admitted.join_next().await.is_some() {}
}

async fn serve(
    stream: TcpStream,
    routes: Arc<Routes>,
    has_room: bool,
    stop: watch::Receiver<bool>,
) {
    // An answer is written in one piece, so there is nothing to wait for.
    let _ = stream.set_nodelay(true);
    // Since when it has been the client's turn, to take an answer and send a head. `None` during a request.
    let turn = Mutex::new(Some(Instant::now()));
    let client_turn = || turn.lock().unwrap_or_else(PoisonError::into_inner);
    let answer = |request| async {
        *client_turn() = None;
        let answer = match has_room {
            true => routes.answer(request).await,
            false => {
                let full = format_args!("the service takes {CONNECTIONS} connections at a time");
                answers::refuse(&Reason::Busy.because(full))
            }
        };
        routes.metrics.count_response(answer.status().as_u16());
        *client_turn() = Some(Instant::now());
        Ok::<_, Infallible>(answer)
    };
    let mut connection = pin!(
        http1::Builder::new()
            .header_read_timeout(None)
            .max_buf_size(HEAD_BYTES)
            .keep_alive(has_room)
            .serve_connection(TokioIo::new(stream), service_fn(answer))
    );
    let overdue = |limit| async move {
        while client_turn().is_none_or(|since| since.elapsed() < limit) {
            sleep(GRACE).await;
        }
    };
    let limit = if has_room { CLIENT_TIME } else { GRACE };
    // An error is the client's: it has gone, or does not speak HTTP, and hyper has told it so.
    if unless(stopped(stop), unless(overdue(limit), connection.as_mut())).await.is_none() {
        connection.as_mut().graceful_shutdown();
        if timeout(GRACE, connection.as_mut()).await.is_err() {
            unless(overdue(GRACE), connection).await;
        }
    }
}

async fn stopped(mut stop: watch::Receiver<bool>) {
    let _ = stop.wait_for(|stop| *stop).await;
}

/// The output of `work`, or `None` if `end` comes first.
async fn unless<T>(end: impl Future<Output = ()>, work: impl Future<Output = T>) -> Option<T> {
    let (mut end, mut work) = (pin!(end), pin!(work));
    poll_fn(|context| match end.as_mut().poll(context) {
        Poll::Ready(()) => Poll::Ready(None),
        Poll::Pending => work.as_mut().poll(context).map(Some),
    })
    .await
}
