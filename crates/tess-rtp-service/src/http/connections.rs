//! Accepting connections, holding them to the limits, and closing them without cutting an answer off.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use hyper::header::{CONNECTION, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::task::{self, JoinSet};
use tokio::time::{Instant, sleep, timeout};

use super::answers::{self, Answer};
use super::limits::{CLIENT_TIME, CONNECTIONS, HEAD_BYTES, ROOM_FOR_STRANGERS};
use super::routes::Routes;
use super::strangers::{Place, Strangers};
use crate::notice::Log;
use crate::refusal::Reason;

/// How often a connection's time is looked at. It is also the time that a client has once the service stops.
const GRACE: Duration = Duration::from_secs(1);
const MOST_OPEN: usize = CONNECTIONS + ROOM_FOR_STRANGERS;

/// Serves until `stop` is true, and then until the requests under way are answered.
pub(crate) async fn accept(
    listener: TcpListener,
    routes: Routes,
    stop: watch::Receiver<bool>,
    log: &Log,
) {
    let routes = Arc::new(routes);
    let (mut open, mut strangers) = (JoinSet::new(), Strangers::default());
    let places = Arc::new(Semaphore::new(CONNECTIONS));
    // Lower for a while if the system runs out of files.
    let (mut room, mut lowered_at) = (MOST_OPEN, Instant::now());
    let mut faults = log
        .faults("connections are accepted again".to_owned())
        .remedy("Raise the service's limit of open files.");
    while let Some(accepted) = unless(stopped(stop.clone()), listener.accept()).await {
        faults.note(
            &accepted.as_ref().map_err(|error| format!("cannot accept a connection: {error}")),
        );
        while open.try_join_next().is_some() {}
        let Ok((stream, _)) = accepted else {
            // As when no file can be opened. The world's files and the record need some too.
            (room, lowered_at) = (open.len() / 2, Instant::now());
            strangers.close(open.len() - room);
            sleep(GRACE / 10).await;
            continue;
        };
        if lowered_at.elapsed() > CLIENT_TIME {
            room = MOST_OPEN;
        }
        strangers.close((open.len() >= room).into());
        let place = Place::default();
        let connection = serve(stream, routes.clone(), places.clone(), place.clone(), stop.clone());
        strangers.add(open.spawn(connection), &place);
        // So that a client is heard before the next connections can push it out.
        task::yield_now().await;
    }
    drop(listener);
    while open.join_next().await.is_some() {}
}

async fn serve(
    stream: TcpStream,
    routes: Arc<Routes>,
    places: Arc<Semaphore>,
    place: Place,
    stop: watch::Receiver<bool>,
) {
    // An answer is written in one piece, so there is nothing to wait for.
    let _ = stream.set_nodelay(true);
    // Since when it has been the client's turn, to take an answer and send a head. `None` during a request.
    let turn = Mutex::new(Some(Instant::now()));
    let client_turn = || turn.lock().unwrap_or_else(PoisonError::into_inner);
    let answer = |request| async {
        *client_turn() = None;
        let has_room = place.get().is_some()
            || !routes.has_token(&request)
            || places.clone().try_acquire_owned().is_ok_and(|free| place.set(free).is_ok());
        let answer = if has_room { routes.answer(request).await } else { no_room() };
        routes.metrics.count_response(answer.status().as_u16());
        *client_turn() = Some(Instant::now());
        Ok::<_, Infallible>(answer)
    };
    let mut connection = pin!(
        http1::Builder::new()
            .header_read_timeout(None)
            .max_buf_size(HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service_fn(answer))
    );
    let overdue = |limit| async move {
        while client_turn().is_none_or(|since| since.elapsed() < limit) {
            sleep(GRACE).await;
        }
    };
    // An error is the client's: it has gone, or does not speak HTTP, and hyper has told it so.
    if unless(stopped(stop), unless(overdue(CLIENT_TIME), connection.as_mut())).await.is_none() {
        connection.as_mut().graceful_shutdown();
        if timeout(GRACE, connection.as_mut()).await.is_err() {
            unless(overdue(GRACE), connection).await;
        }
    }
}

fn no_room() -> Answer {
    let full = format_args!("the service takes {CONNECTIONS} connections at a time");
    let mut answer = answers::refuse(&Reason::Busy.because(full));
    answer.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    answer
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
