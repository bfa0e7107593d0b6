//! The packs, worlds and steps that the tests share.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use rtp_game::{BlockPos, ChunkPos, GameId, Installed, InstalledArea, PackArea, Release, Trigger};

use crate::model::{Block, Game, Land, OVERWORLD, Pack};

/// The oldest release, the last with plural folders, and the newest.
pub(crate) const RELEASES: [&str; 3] = ["1.19.4", "1.20.6", "26.3"];

/// Spots 160 blocks apart, on both sides of 0.
pub(crate) fn spots(count: i32) -> Vec<Block> {
    (0..count).map(|n| [n * 160 - 203, 64, 5 - n * 16]).collect()
}

pub(crate) fn pos([x, y, z]: Block) -> BlockPos {
    BlockPos::new(x, y, z)
}

pub(crate) fn block(BlockPos { x, y, z }: BlockPos) -> Block {
    [x, y, z]
}

pub(crate) fn grass() -> GameId {
    "grass_block".parse().unwrap()
}

pub(crate) fn on_grass(spots: &[Block]) -> impl Iterator<Item = (BlockPos, GameId)> {
    spots.iter().map(|&spot| (pos(spot), grass()))
}

/// With no cooldown.
pub(crate) fn area_in(trigger: &str, dimension: &str, spots: &[Block]) -> PackArea {
    let area = PackArea::new(trigger.parse().unwrap(), dimension.parse().unwrap());
    area.cooldown_seconds(0).spots(on_grass(spots))
}

/// `/trigger rtp`, with the first of [`spots`] and no cooldown.
pub(crate) fn area(count: i32) -> PackArea {
    area_in("rtp", OVERWORLD, &spots(count))
}

/// Chunks on both sides of 0, each in another square of the model's land.
pub(crate) fn places(count: i32) -> Vec<ChunkPos> {
    (0..count).map(|n| ChunkPos::new(n % 61 * 17 - 500, n / 61 * 19 - 200)).collect()
}

/// `/trigger rtp`, with the first of [`places`] and no cooldown.
pub(crate) fn new_land(count: i32) -> PackArea {
    area(0).places(places(count))
}

/// A server that has generated nothing yet.
pub(crate) fn new_server(pack: &Rc<Pack>, land: Land, players: &[&str]) -> Game {
    let mut game = Game::with_players(players);
    game.land = Some(land);
    game.reload(&[pack]);
    game
}

pub(crate) fn pack_for(release: &str, areas: impl IntoIterator<Item = PackArea>) -> Rc<Pack> {
    let pack = rtp_game::Pack::new(Release::named(release).unwrap(), areas).unwrap();
    Pack::read(&pack.to_zip().unwrap())
}

pub(crate) fn pack(area: PackArea) -> Rc<Pack> {
    pack_for("1.21.4", [area])
}

pub(crate) fn teleport(game: &mut Game, player: &str) {
    game.trigger(player, "rtp");
    game.tick(20);
}

/// What `function rtp:left` counts.
pub(crate) fn left(game: &mut Game) -> i32 {
    game.call("function rtp:left");
    game.call("scoreboard players get #left rtp.var").unwrap()
}

/// What players were told since the last call.
pub(crate) fn told(game: &mut Game) -> Vec<String> {
    game.chat.drain(..).map(|(_, text)| text).collect()
}

pub(crate) fn install(world: &Path, pack: &Pack) {
    fs::create_dir_all(world.join("datapacks")).unwrap();
    fs::write(world.join("datapacks/rtp.zip"), &pack.zip).unwrap();
}

pub(crate) fn installed(world: &Path) -> InstalledArea {
    Installed::read(world).unwrap().area(&Trigger::default()).unwrap().unwrap()
}
