//! What players can type. Each command gets one line of chat in answer.
//!
//! | Command | Answer |
//! |---|---|
//! | `/rtp` | `spot X,Y,Z`, or `spot` alone if no land is left |
//! | `/ready` | `ready X,Y,Z…` |
//! | `/fill X Y Z X Y Z BLOCK`, from the least corner to the greatest | `filled` |
//! | `/saves` | `saves N`: how often a chunk has been written |

use anyhow::{Context, Result, bail, ensure};
use valence::event_loop::PacketEvent;
use valence::prelude::*;
use valence::protocol::packets::play::CommandExecutionC2s;

use crate::land::Land;
use crate::teleports::Teleports;

const LONGEST_SIDE: u32 = 32;

pub fn run(
    mut packets: EventReader<PacketEvent>,
    mut clients: Query<&mut Client>,
    mut layers: Query<&mut ChunkLayer>,
    mut land: ResMut<Land>,
    mut teleports: NonSendMut<Teleports>,
) {
    for packet in packets.iter() {
        let Some(typed) = packet.decode::<CommandExecutionC2s>() else { continue };
        let answer = match typed.command.split(' ').collect::<Vec<_>>().as_slice() {
            ["rtp"] => {
                teleports.request(packet.client);
                continue;
            }
            ["ready"] => format!("ready {}", teleports.ready().join(" ")),
            ["saves"] => format!("saves {}", land.saves()),
            ["fill", corners @ .., block] => match cuboid(corners, block) {
                Ok((blocks, state)) => {
                    for at in blocks {
                        if let Some(chunk) = land.set_block(&mut layers.single_mut(), at, state) {
                            teleports.edited(chunk);
                        }
                    }
                    "filled".to_owned()
                }
                Err(error) => format!("error {error:#}"),
            },
            _ => "error the commands are rtp, ready, fill and saves".to_owned(),
        };
        if let Ok(mut client) = clients.get_mut(packet.client) {
            client.send_chat_message(answer);
        }
    }
}

fn cuboid(corners: &[&str], block: &str) -> Result<(Vec<BlockPos>, BlockState)> {
    let state = BlockKind::from_str(block).context("there is no such block")?.to_state();
    let corners = corners.iter().map(|word| word.parse()).collect::<Result<Vec<i32>, _>>()?;
    let [x0, y0, z0, x1, y1, z1] = corners[..] else { bail!("two corners take six numbers") };
    let sides = [x0.abs_diff(x1), y0.abs_diff(y1), z0.abs_diff(z1)];
    ensure!(sides.iter().all(|side| *side < LONGEST_SIDE), "a side is over {LONGEST_SIDE} blocks");
    let columns = (x0..=x1).flat_map(|x| (z0..=z1).map(move |z| (x, z)));
    let blocks = columns.flat_map(|(x, z)| (y0..=y1).map(move |y| BlockPos::new(x, y, z)));
    Ok((blocks.collect(), state))
}
