//! `rtp check`.

use anyhow::Result;
use serde_json::{Value, json};
use tess_rtp::claims::{Claim, Source};
use tess_rtp::curve::{BlockPos, ColumnPos, Figure, Rect};
use tess_rtp::landing::Cause;
use tess_rtp::survey::{Barrier, ChunkVerdict, ColumnVerdict, Name, Spot};

use crate::args::{Check, ReportFormat};
use crate::job::Job;
use crate::output;
use crate::output::spots::Record;
use crate::output::terminal::{self, BAD, GOOD, printable, short_name};
use crate::state::IfAbsent;

pub(super) fn run(args: Check) -> Result<()> {
    let job = Job::new(&args.world, args.common)?;
    let at = ColumnPos::new(args.x, args.z);
    let found = job.survey(&job.open_state(IfAbsent::Warn)?).check(at)?;
    found.warning.iter().for_each(terminal::warning);

    let barrier = found.barrier.map(|barrier| Statement::barred(barrier, at, &job));
    let chunk = match &barrier {
        Some(barrier) if found.chunk_outside => barrier.clone(),
        _ => Statement::of_chunk(&found.chunk),
    };
    let terrain = Statement::of_column(&found.column);
    let column = barrier.as_ref().unwrap_or(&terrain);

    if args.options.format(job.config.commands.check) == ReportFormat::Json {
        let mut json = json!({
            "dimension": job.dimension.id().as_str(),
            "column": column.json(at.x, at.z),
            "chunk": chunk.json(at.chunk().x, at.chunk().z),
        });
        json["chunk"]["given_out"] = found.given.into();
        return output::print_json(&json);
    }
    let mut text = format!("Column {at} in {}: {}\n", job.dimension.id(), column.text());
    if barrier.is_some() && found.column != ColumnVerdict::Ungenerated {
        text += &format!("By its blocks alone: {}\n", terrain.text());
    }
    text += &format!("Chunk {}: {}\n", at.chunk(), chunk.text());
    if found.given {
        text += "The chunk has been given out.\n";
    }
    output::print(&text)
}

/// What is said of a column or a chunk, in words and in JSON.
#[derive(Clone, Default)]
struct Statement {
    /// `None` if it is safe.
    cause: Option<&'static str>,
    words: Vec<String>,
    facts: Vec<(&'static str, Value)>,
}

impl Statement {
    fn safe(spot: &Spot) -> Self {
        let (ground, biome) = (short_name(spot.ground()), short_name(spot.biome()));
        let words = format!("the landing is at {}, on {ground} in {biome}", spot.pos());
        Self::default().with(words, "landing", json!(Record::from(spot)))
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

    fn barred(barrier: Barrier, at: ColumnPos, job: &Job) -> Self {
        match barrier {
            Barrier::Border => {
                let verdict = Self::refused("border", "beyond the world border");
                job.border
                    .into_iter()
                    .fold(verdict, |verdict, border| verdict.with_rectangle("border", border))
            }
            Barrier::Exclusion(_) => Self::refused("dragon_island", crate::dragon::HINT),
            Barrier::NotWithin => {
                let beyond = job.claims.borders().iter().find(|it| !it.contains(at.x, at.z));
                beyond.into_iter().fold(
                    Self::refused("border", "beyond a plugin's border"),
                    |it, border| {
                        let words = format!("the border is set by {}", border.plugin());
                        it.with(words, "plugin", border.plugin().into())
                    },
                )
            }
            Barrier::KeptOut if let Some(claim) = job.claims.claims().at(at) => {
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
                ("home", Self::refused("near_home", format!("near the home of `{name}`")))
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

    fn text(&self) -> String {
        let (head, details) = match self.cause {
            None => (format!("{GOOD}safe{GOOD:#}"), &self.words[..]),
            Some(_) => (format!("{BAD}refused{BAD:#}: {}", self.words[0]), &self.words[1..]),
        };
        details.iter().fold(head, |text, detail| text + "\n  " + detail)
    }

    fn json(&self, x: i32, z: i32) -> Value {
        let mut json = json!({ "x": x, "z": z, "safe": self.cause.is_none(), "cause": self.cause });
        self.facts.iter().for_each(|(key, fact)| json[key] = fact.clone());
        json
    }
}
