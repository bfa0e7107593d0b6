//! Searching a million entries of the history, against reading its files.

use std::fs;
use std::ops::ControlFlow;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use rtp_state::{History, HistoryEntry, HistoryFilter};
use tess_rtp_benches::{Contender, Row, Suite};
use tess_rtp_engine::{BlockPos, ColumnPos};

use crate::command::scratch;

const ENTRIES: u32 = 1_000_000;

pub(crate) fn rows(suite: &mut Suite) -> Result<()> {
    let (state, now) = (scratch(), SystemTime::now());
    let history = History::new(&state);
    let entry = |n: u32| HistoryEntry {
        time: now - Duration::from_secs((ENTRIES - n).into()) * 20,
        player: Some(format!("Player{}", n.wrapping_mul(2_654_435_761) % 5000)),
        area: "default".into(),
        dimension: "minecraft:overworld".into(),
        pos: BlockPos::new((n % 1000 * 16) as i32, 64, (n / 1000 * 16) as i32),
        biome: ["minecraft:plains", "minecraft:old_growth_birch_forest", "minecraft:taiga"]
            [n.count_ones() as usize % 3]
            .into(),
        ground: "minecraft:grass_block".into(),
    };
    for start in (0..ENTRIES).step_by(10_000) {
        history.append(&(start..start + 10_000).map(entry).collect::<Vec<_>>())?;
    }
    let files = fs::read_dir(state.path().join("history"))?.map(|it| Ok(it?.path()));
    let files = files.collect::<Result<Vec<_>>>()?;

    let [mut player, mut near, mut since] = [(); 3].map(|()| HistoryFilter::default());
    player.player = Some("player1234".into());
    near.near = Some((ColumnPos::new(8000, 8000), 128));
    since.since = Some(now - Duration::from_secs(3600));
    let search = |filter: &HistoryFilter| {
        let mut found = 0;
        let visit = |_| {
            found += 1;
            ControlFlow::Continue(())
        };
        history.read(filter, visit).expect("it can be read");
        assert!((100..400).contains(&found), "{found} entries match");
    };
    let read =
        || files.iter().map(|path| fs::read(path).expect("it can be read").len()).sum::<usize>();
    suite.group(|suite| {
        for (name, filter) in [("player", &player), ("place", &near), ("time", &since)] {
            let [ours, plain] =
                suite.race([Contender::new(1, || search(filter)), Contender::new(1, read)]);
            let name = format!("A million entries of the history, by {name}");
            suite.push(Row::cost(name, ours, "reading the files", plain).at_most(1.5));
        }
    });
    Ok(())
}
