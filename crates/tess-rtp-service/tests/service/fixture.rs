//! A meadow with a service on it, and a record that a test can share and break.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard};

use tempfile::TempDir;
use tess_rtp_demo::RegionFolder;
use tess_rtp_engine::{
    Area, ChunkPos, ChunkSet, Commit, Record, Rule, Seed, Site, StateError, World,
};
use tess_rtp_rig::{Client, Reply, TOKEN, meadow, square};
use tess_rtp_service::{Notice, ServedArea, Service, ServiceBuilder, Token};

#[derive(Debug, Default)]
pub(crate) struct Store {
    pub(crate) chunks: ChunkSet,
    pub(crate) is_down: bool,
    pub(crate) commits: usize,
}

#[derive(Debug)]
struct SharedRecord {
    store: Arc<Mutex<Store>>,
    seen: ChunkSet,
}

impl SharedRecord {
    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Store) -> Result<T, StateError>,
    ) -> Result<T, StateError> {
        let mut store = self.store.lock().unwrap();
        if store.is_down {
            return Err(StateError::Other("the store is down".into()));
        }
        work(&mut store).inspect(|_| self.seen = store.chunks.clone())
    }
}

impl Record for SharedRecord {
    fn given(&self) -> &ChunkSet {
        &self.seen
    }

    fn refresh(&mut self) -> Result<(), StateError> {
        self.with(|_| Ok(()))
    }

    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        self.with(|store| store.chunks.commit(chunks).inspect(|_| store.commits += 1))
    }

    fn reset(&mut self) -> Result<u64, StateError> {
        self.with(|store| store.chunks.reset())
    }
}

pub(crate) struct Fixture {
    folder: TempDir,
    store: Arc<Mutex<Store>>,
    notices: Arc<Mutex<Vec<Notice>>>,
}

impl Fixture {
    /// A meadow of the chunks `-half..half` on both axes.
    pub(crate) fn new(half: i32) -> Self {
        let (store, notices) = Default::default();
        let fixture = Self { folder: TempDir::new().unwrap(), store, notices };
        fixture.regions().write(square(half).map(meadow)).unwrap();
        fixture
    }

    /// The world's folder.
    pub(crate) fn path(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub(crate) fn regions(&self) -> RegionFolder {
        RegionFolder::new(self.folder.path().join("region"))
    }

    pub(crate) fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap()
    }

    pub(crate) fn notices(&self) -> Vec<Notice> {
        self.notices.lock().unwrap().clone()
    }

    pub(crate) fn area(&self, name: &str) -> ServedArea {
        let overworld = World::open(self.folder.path()).unwrap().dimension(None).unwrap();
        let site = Site::anvil(&overworld, Rule::default()).unwrap();
        ServedArea::new(name, site, Area::everywhere(), Seed::new(1))
    }

    pub(crate) fn builder(&self, areas: impl IntoIterator<Item = ServedArea>) -> ServiceBuilder {
        let record = SharedRecord { store: Arc::clone(&self.store), seen: ChunkSet::new() };
        let notices = Arc::clone(&self.notices);
        Service::builder(Token::new(TOKEN).unwrap())
            .dimension("minecraft:overworld", record, areas)
            .on_notice(move |notice| notices.lock().unwrap().push(notice))
    }

    /// With one area, `all`.
    pub(crate) fn serve(&self) -> Service {
        start(self.builder([self.area("all")]))
    }
}

pub(crate) fn start(builder: ServiceBuilder) -> Service {
    builder.start(TcpListener::bind("127.0.0.1:0").unwrap()).unwrap()
}

pub(crate) fn connect(service: &Service) -> Client {
    Client::connect(service.address()).unwrap()
}

pub(crate) fn ask(service: &Service, line: &str) -> Reply {
    connect(service).request(line, "").unwrap()
}

pub(crate) fn chunk_of([x, _, z]: [i32; 3]) -> ChunkPos {
    ChunkPos::new(x >> 4, z >> 4)
}

#[track_caller]
pub(crate) fn assert_refused(reply: &Reply, status: u16, code: &str) {
    assert_eq!((reply.status, reply.json()["code"].as_str()), (status, Some(code)), "{reply:?}");
    assert!(reply.json()["error"].is_string());
}
