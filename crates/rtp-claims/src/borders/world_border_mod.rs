//! `config/worldborder.json5` of the World Border mod: a rectangle for each of the game's dimensions.

use std::collections::BTreeMap;
use std::path::Path;

use rtp_curve::Rect;

use super::border::Border;
use crate::error::Fault;
use crate::format::{Format, MAX_SMALL_FILE_BYTES, Place};
use crate::land::{Land, block};
use crate::list::ClaimList;
use crate::scope::Scope;
use crate::source::Source;
use crate::syntax::{Scalar, json5, text};

#[derive(Debug)]
pub(super) struct WorldBorderMod;

impl Format for WorldBorderMod {
    fn source(&self) -> Source {
        Source::WorldBorderMod
    }

    fn places(&self) -> &'static [Place] {
        &[Place::Server("config")]
    }

    fn has_name(&self, name: &str) -> bool {
        name == "worldborder.json5"
    }

    fn read(&self, path: &Path, scope: &Scope, claims: &mut ClaimList) -> Result<(), Fault> {
        // With the mod's own defaults.
        let (name, is_on, reach) = match scope.dimension.as_str() {
            "minecraft:overworld" => ("Overworld", true, 5000),
            "minecraft:the_nether" => ("Nether", false, 625),
            "minecraft:the_end" => ("End", true, 5000),
            _ => return Ok(()),
        };
        let config: BTreeMap<String, Scalar> =
            text::parse(path, MAX_SMALL_FILE_BYTES, json5::parse)?;
        let wrong = |key: &str| Fault::malformed(format!("`{key}` has a value of the wrong kind"));
        let key = format!("enableCustom{name}Border");
        if !config.get(&key).map_or(Some(is_on), Scalar::switch).ok_or_else(|| wrong(&key))? {
            return Ok(());
        }
        let side = |side: &str, default: i32| {
            let key = format!("{}Border{side}", name.to_lowercase());
            config
                .get(&key)
                .map_or(Some(default), |it| block(it.number()?))
                .ok_or_else(|| wrong(&key))
        };
        // A player on the line itself is sent back.
        let (west, east) = (
            side("NegativeX", -reach)?.saturating_add(1),
            side("PositiveX", reach)?.saturating_sub(1),
        );
        let (north, south) = (
            side("NegativeZ", -reach)?.saturating_add(1),
            side("PositiveZ", reach)?.saturating_sub(1),
        );
        let inside =
            (west <= east && north <= south).then(|| Rect::new((west, north), (east, south)));
        claims.push_border(Border::new(self.source(), path, inside.map(Land::Rect))?);
        Ok(())
    }
}
