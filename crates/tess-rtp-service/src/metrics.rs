//! The numbers that the threads publish, for `/metrics` and `/v1/status`.

use std::sync::{Arc, Mutex, PoisonError};

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use tess_rtp_engine::BlockPos;

type By<M, V = String> = Family<[(&'static str, V); 1], M>;

#[derive(Debug)]
pub(crate) struct Metrics {
    registry: Registry,
    given: Counter,
    area_given: By<Counter>,
    ready: By<Gauge>,
    exhausted: By<Gauge>,
    stock: By<Gauge>,
    withdrawn: By<Counter>,
    recorded: By<Gauge>,
    record_up: By<Gauge>,
    table_bytes: By<Gauge>,
    commit_seconds: Histogram,
    pub(crate) game_up: Gauge,
    pub(crate) teleports: Counter,
    responses: By<Counter, u16>,
    records: Mutex<Vec<RecordMetrics>>,
}

#[derive(Clone, Debug)]
pub(crate) struct AreaMetrics {
    all_given: Counter,
    pub(crate) given: Counter,
    pub(crate) ready: Gauge,
    pub(crate) exhausted: Gauge,
    pub(crate) stock: Gauge,
    pub(crate) withdrawn: Counter,
    /// 1 while the area has judged all its land, so that the ready spots are all that is left.
    pub(crate) searched: Gauge,
    stock_spots: Arc<Mutex<Vec<BlockPos>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct RecordMetrics {
    pub(crate) chunks: Gauge,
    pub(crate) up: Gauge,
    pub(crate) table_bytes: Gauge,
    pub(crate) commit_seconds: Histogram,
}

impl Metrics {
    pub(crate) fn new(has_game: bool) -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("rtp");
        let commit_seconds = Histogram::new(exponential_buckets(0.000_25, 4.0, 8));
        registry.register(
            "commit_seconds",
            "The time to record a group of spots",
            commit_seconds.clone(),
        );
        let to = &mut registry;
        Self {
            given: add(to, "spots_given", "Spots that this process has given out"),
            area_given: add(to, "area_spots_given", "The same for each area"),
            ready: add(to, "spots_ready", "Spots that are judged and wait"),
            exhausted: add(to, "area_exhausted", "1 if the area has no spot left"),
            stock: add(to, "stock_spots", "Spots in the datapack's stock"),
            withdrawn: add(to, "stock_withdrawn", "Spots that were taken out of the stock again"),
            recorded: add(to, "record_chunks", "Chunks given out by all who share the record"),
            record_up: add(to, "record_up", "1 if the last use of the record worked"),
            table_bytes: add(to, "table_bytes", "Memory of the tables of chunks"),
            game_up: match has_game {
                true => add(to, "game_up", "1 if the game answered the last command"),
                false => Gauge::default(),
            },
            teleports: add(to, "teleports", "Players who were teleported over RCON"),
            responses: add(to, "http_responses", "Answers, by their status code"),
            commit_seconds,
            records: Mutex::default(),
            registry,
        }
    }

    pub(crate) fn area(&self, name: &str) -> AreaMetrics {
        let label = [("area", name.to_owned())];
        AreaMetrics {
            all_given: self.given.clone(),
            given: self.area_given.get_or_create_owned(&label),
            ready: self.ready.get_or_create_owned(&label),
            exhausted: self.exhausted.get_or_create_owned(&label),
            stock: self.stock.get_or_create_owned(&label),
            withdrawn: self.withdrawn.get_or_create_owned(&label),
            searched: Gauge::default(),
            stock_spots: Arc::default(),
        }
    }

    pub(crate) fn remove_area(&self, name: &str) {
        let label = [("area", name.to_owned())];
        [&self.area_given, &self.withdrawn].iter().for_each(|family| _ = family.remove(&label));
        [&self.ready, &self.exhausted, &self.stock]
            .iter()
            .for_each(|family| _ = family.remove(&label));
    }

    /// Those of every dimension so far.
    pub(crate) fn records(&self) -> Vec<RecordMetrics> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Adds those of a dimension.
    pub(crate) fn record(&self, dimension: &str) -> RecordMetrics {
        let label = [("dimension", dimension.to_owned())];
        let record = RecordMetrics {
            chunks: self.recorded.get_or_create_owned(&label),
            table_bytes: self.table_bytes.get_or_create_owned(&label),
            up: self.record_up.get_or_create_owned(&label),
            commit_seconds: self.commit_seconds.clone(),
        };
        self.records.lock().unwrap_or_else(PoisonError::into_inner).push(record.clone());
        record
    }

    /// The spots that this process has given out.
    pub(crate) fn given(&self) -> u64 {
        self.given.get()
    }

    pub(crate) fn count_response(&self, status: u16) {
        self.responses.get_or_create(&[("code", status)]).inc();
    }

    /// In the text format that Prometheus reads.
    pub(crate) fn encode(&self) -> String {
        let mut out = String::new();
        text::encode(&mut out, &self.registry).expect("a string takes any text");
        out
    }
}

impl AreaMetrics {
    pub(crate) fn set_stock(&self, spots: Vec<BlockPos>) {
        self.stock.set(spots.len() as i64);
        *self.stock_spots.lock().unwrap_or_else(PoisonError::into_inner) = spots;
    }

    pub(crate) fn stock_spots(&self) -> Vec<BlockPos> {
        self.stock_spots.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn count_given(&self, spots: usize) {
        self.all_given.inc_by(spots as u64);
        self.given.inc_by(spots as u64);
    }
}
