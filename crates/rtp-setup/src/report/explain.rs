//! Why a column and its chunk are safe, or are not.

use log::warn;
use rtp_anvil::DimensionId;
use rtp_claims::{Claim, Source};
use rtp_curve::{BlockPos, ColumnPos, Figure, Rect};
use rtp_landing::Cause;
use rtp_survey::{Barrier, ChunkSet, ChunkVerdict, ColumnVerdict, Name, Spot};
use serde_json::{Value, json};

use crate::area::ReadyArea;
use crate::dragon;
use crate::error::Result;
use crate::words::{printable, short_name};

/// What [`ReadyArea::explain`] says of a column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The column's dimension.
    pub dimension: DimensionId,
    /// The column.
    pub at: ColumnPos,
    /// Whether a player can land in it.
    pub column: Statement,
    /// What its blocks alone would say, if a border, an edge or a claim decides.
    pub by_blocks: Option<Statement>,
    /// Whether its chunk has a spot.
    pub chunk: Statement,
    /// Whether the chunk has been given out.
    pub given: bool,
}

impl ReadyArea {
    /// Reads a column's chunk, and says why the two are safe or are not.
    ///
    /// # Errors
    /// If the chunk cannot be read.
    pub fn explain(&self, at: ColumnPos, given: &ChunkSet) -> Result<Explanation> {
        let found = self.survey(&self.site(), None).given(given).check(at)?;
        if let Some(warning) = &found.warning {
            warn!("{warning}");
        }
        let barrier = found.barrier.map(|barrier| Statement::barred(barrier, at, self));
        let chunk = match &barrier {
            Some(barrier) if found.chunk_outside => barrier.clone(),
            _ => Statement::of_chunk(&found.chunk),
        };
        let blocks = Statement::of_column(&found.column);
        let (column, by_blocks) = match barrier {
            Some(barrier) => {
                (barrier, (found.column != ColumnVerdict::Ungenerated).then_some(blocks))
            }
            None => (blocks, None),
        };
        let dimension = self.dimension().id().clone();
        Ok(Explanation { dimension, at, column, by_blocks, chunk, given: found.given })
    }
}

impl Explanation {
    /// As `rtp check --format json` prints it.
    pub fn to_json(&self) -> Value {
        let mut chunk = self.chunk.json(self.at.chunk().x, self.at.chunk().z);
        chunk["given_out"] = self.given.into();
        let column = self.column.json(self.at.x, self.at.z);
        json!({ "dimension": self.dimension.as_str(), "column": column, "chunk": chunk })
    }
}

/// What is said of a column or a chunk.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    cause: Option<&'static str>,
    words: Vec<String>,
    facts: Vec<(&'static str, Value)>,
}

impl Statement {
    /// Why it is refused, in `snake_case`, or `None` if it is safe.
    pub fn cause(&self) -> Option<&'static str> {
        self.cause
    }

    /// Lines for people. Of a refusal, the first is the cause.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    fn safe(spot: &Spot) -> Self {
        let (ground, biome) = (short_name(spot.ground()), short_name(spot.biome()));
        let words = format!("the landing is at {}, on {ground} in {biome}", spot.pos());
        let BlockPos { x, y, z } = spot.pos();
        let landing = json!({ "x": x, "y": y, "z": z, "biome": spot.biome().as_str(), "ground": spot.ground().as_str() });
        Self::default().with(words, "landing", landing)
    }

    fn refused(cause: &'static str, words: impl ToString) -> Self {
        Self { cause: Some(cause), words: vec![words.to_string()], facts: Vec::new() }
    }

    fn by_rule(cause: Cause) -> Self {
        Self::refused(cause.name(), cause)
    }

    fn ungenerated() -> Self {
        Self::refused("ungenerated", "not generated, or not fully")
    }

    fn of_column(verdict: &ColumnVerdict) -> Self {
        let refusal = match verdict {
            ColumnVerdict::Safe(spot) => return Self::safe(spot),
            ColumnVerdict::Ungenerated => return Self::ungenerated(),
            ColumnVerdict::Refused(refusal) => refusal,
        };
        let mut verdict = Self::by_rule(refusal.cause);
        if let Some((pos @ BlockPos { x, y, z }, name)) = &refusal.block {
            let block = json!({ "x": x, "y": y, "z": z, "name": name.as_str() });
            verdict =
                verdict.with(format!("the block at {pos} is {}", short_name(name)), "block", block);
        }
        if let Some(y) = refusal.feet {
            verdict = verdict.with(format!("the feet would be at height {y}"), "feet_y", y.into());
        }
        verdict.with_name("the biome is", "biome", refusal.biome.as_ref()).with_name(
            "the structure is",
            "structure",
            refusal.structure.as_ref(),
        )
    }

    fn of_chunk(verdict: &ChunkVerdict) -> Self {
        match verdict {
            ChunkVerdict::Safe(spot) => Self::safe(spot),
            ChunkVerdict::Ungenerated => Self::ungenerated(),
            ChunkVerdict::Refused(refusal) => Self::by_rule(refusal.cause)
                .with_name(
                    "the rule does not know",
                    "unknown_block",
                    refusal.unknown_block.as_ref(),
                )
                .with_name("the biome is", "biome", refusal.biome.as_ref()),
        }
    }

    fn barred(barrier: Barrier, at: ColumnPos, area: &ReadyArea) -> Self {
        let found = area.claims();
        match barrier {
            Barrier::Border => {
                let refusal = Self::refused("border", "beyond the world border");
                match area.dimension().border() {
                    Some(border) => refusal.with_rectangle("border", border),
                    None => refusal,
                }
            }
            Barrier::Exclusion(_) => Self::refused("dragon_island", dragon::HINT),
            Barrier::NotWithin => {
                let refusal = Self::refused("border", "beyond a plugin's border");
                match found.borders().iter().find(|it| !it.contains(at.x, at.z)) {
                    Some(border) => {
                        let words = format!("the border is set by {}", border.plugin());
                        refusal.with(words, "plugin", border.plugin().into())
                    }
                    None => refusal,
                }
            }
            Barrier::KeptOut if let Some(claim) = found.claims().at(at) => {
                Self::kept_out(claim, at)
            }
            _ => Self::refused("outside_area", "outside the area"),
        }
    }

    fn kept_out(claim: Claim<'_>, at: ColumnPos) -> Self {
        let (source, name, file) =
            (claim.source(), printable(claim.name()), claim.path().to_string_lossy());
        let (key, statement) = match source {
            Source::Exclusion => ("exclusion", Self::refused("excluded", "excluded")),
            Source::Home => {
                ("home", Self::refused("near_home", format!("near the bed of `{name}`")))
            }
            _ if source.is_home() => {
                ("home", Self::refused("near_home", format!("near the {source} home `{name}`")))
            }
            _ => {
                let how = if claim.holds(at) { "in" } else { "in the margin of" };
                ("claim", Self::refused("claimed", format!("{how} the {source} claim `{name}`")))
            }
        };
        let mut statement = match (claim.circle(), claim.bounds()) {
            (Some((center, radius)), _) => {
                let words = format!("the {key} is at {center}, with a radius of {radius}");
                statement.with(
                    words,
                    key,
                    json!({ "x": center.x, "z": center.z, "radius": radius }),
                )
            }
            (None, Some(bounds)) => statement.with_rectangle(key, bounds),
            (None, None) => statement.with("the selection is inverted".into(), key, json!({})),
        };
        if let (Some((_, fact)), false) = (statement.facts.last_mut(), source == Source::Exclusion)
        {
            fact["source"] = source.to_string().into();
            fact["name"] = claim.name().into();
            fact["file"] = (*file).into();
            fact["in_margin"] = (!claim.holds(at)).into();
            statement.words.push(format!("it was read from {}", printable(&file)));
        }
        statement
    }

    fn with(mut self, words: String, key: &'static str, fact: Value) -> Self {
        self.words.push(words);
        self.facts.push((key, fact));
        self
    }

    fn with_name(self, words: &str, key: &'static str, name: Option<&Name>) -> Self {
        match name {
            Some(name) => {
                self.with(format!("{words} {}", short_name(name)), key, name.as_str().into())
            }
            None => self,
        }
    }

    fn with_rectangle(self, key: &'static str, blocks: Rect) -> Self {
        let (x1, z1, x2, z2) = (blocks.min_x(), blocks.min_z(), blocks.max_x(), blocks.max_z());
        let words = format!("the {key} runs from ({x1}, {z1}) to ({x2}, {z2})");
        self.with(words, key, json!({ "x1": x1, "z1": z1, "x2": x2, "z2": z2 }))
    }

    fn json(&self, x: i32, z: i32) -> Value {
        let mut json = json!({ "x": x, "z": z, "safe": self.cause.is_none(), "cause": self.cause });
        self.facts.iter().for_each(|(key, fact)| json[key] = fact.clone());
        json
    }
}
