//! A thread with a bounded queue, which gives way to spots.

use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::time::{Duration, Instant};
use std::{io, thread};

use tokio::sync::oneshot;

use crate::refusal::{Reason, Refusal};
use crate::threads::Threads;

/// The requests that may wait. A page has three tiles open at a time.
const QUEUE: usize = 24;
const LONGEST_REST: Duration = Duration::from_millis(500);

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;
pub(crate) type Reply<T> = oneshot::Receiver<Result<T, Refusal>>;

/// Its thread owns an `S`, and ends when this is dropped.
#[derive(Debug)]
pub(super) struct Lane<S>(SyncSender<Job<S>>);

impl<S: Send + 'static> Lane<S> {
    /// `spots` counts those given out. While it rises, the thread rests as long as it works.
    pub(super) fn start(
        threads: &Threads,
        name: &str,
        mut state: S,
        spots: impl Fn() -> u64 + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, jobs) = mpsc::sync_channel::<Job<S>>(QUEUE);
        threads.spawn(name, move || {
            for job in jobs {
                let (start, before) = (Instant::now(), spots());
                job(&mut state);
                if spots() != before {
                    thread::sleep(start.elapsed().min(LONGEST_REST));
                }
            }
        })?;
        Ok(Self(sender))
    }

    /// Queues the work, or refuses at once. It is left undone if the reply has been dropped by its turn.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut S) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Reply<T>, Refusal> {
        let (reply, answer) = oneshot::channel();
        let job = move |state: &mut S| {
            if !reply.is_closed() {
                let _ = reply.send(work(state));
            }
        };
        match self.0.try_send(Box::new(job)) {
            Ok(()) => Ok(answer),
            Err(TrySendError::Full(_)) => {
                Err(Reason::Busy.because(format_args!("{QUEUE} requests of the page wait already")))
            }
            Err(TrySendError::Disconnected(_)) => Err(Refusal::stopping()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_refuses_at_once_and_work_that_nobody_waits_for_is_left_undone() {
        let lane = Lane::start(&Threads::default(), "test", 0, || 0).unwrap();
        let ((begun, has_begun), (go_on, may_go_on)) = (mpsc::channel(), mpsc::channel());
        let first = lane.ask(move |_| Ok((begun.send(()), may_go_on.recv()))).unwrap();
        has_begun.recv().unwrap();

        let count = |done: &mut usize| {
            *done += 1;
            Ok(*done)
        };
        let mut waiting: Vec<_> = (0..QUEUE).map(|_| lane.ask(count).unwrap()).collect();
        assert_eq!(lane.ask(count).unwrap_err().code, Reason::Busy);
        let last = waiting.pop().unwrap();
        drop((first, waiting));
        go_on.send(()).unwrap();
        assert_eq!(last.blocking_recv().unwrap().unwrap(), 1);
    }
}
