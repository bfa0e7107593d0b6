//! What `rtp setup` finds in a server's folder, and what it would change there. It writes nothing.

mod aliases;
mod draft;
mod kind;
mod remove;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rtp_anvil::{Border, Server, World};
use rtp_claims::Source;
use rtp_game::{Release, Trigger};
use rtp_setup::words::{counted, grouped};
use rtp_setup::{AreaSettings, InstalledPacks, PackPlan, ReadyArea};

use self::aliases::Alias;
use self::draft::Draft;
use self::kind::ServerKind;
use crate::config::Config;
use crate::error::Error;
use crate::layers::Layers;
use crate::options::DatapackOptions;

const PACK_NAME: &str = "rtp.zip";

/// What would give a server's players `/rtp`, or take it away again.
///
/// ```
/// use rtp_config::{Change, Proposal};
///
/// # let server = tempfile::tempdir()?;
/// # std::fs::write(server.path().join("server.properties"), "")?;
/// # tess_rtp_demo::DemoWorld::new(1).radius(64).write(&server.path().join("world"))?;
/// let proposal = Proposal::install(server.path())?;
/// assert!(matches!(proposal.changes[..], [Change::Write { .. }, Change::Pack { .. }]));
/// assert!(proposal.changes[0].path().ends_with("rtp.toml"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Proposal {
    /// What was found, as pairs of a heading and a line.
    pub found: Vec<(&'static str, String)>,
    /// The changes, in an order after any part of which the server still works.
    pub changes: Vec<Change>,
    /// What only the admin can do afterwards.
    pub left_to_do: Vec<String>,
}

/// One file of a [`Proposal`].
#[derive(Debug)]
#[allow(missing_docs, reason = "`path` is the file, and `summary` says what happens to it")]
pub enum Change {
    /// The file gets this text.
    Write { path: PathBuf, summary: String, text: String },
    /// The file becomes what the plan [writes](PackPlan::write) for these areas.
    Pack { path: PathBuf, summary: String, plan: PackPlan, areas: Vec<ReadyArea> },
    /// The file is deleted.
    Delete { path: PathBuf },
}

impl Change {
    /// The file.
    pub fn path(&self) -> &Path {
        let (Self::Write { path, .. } | Self::Pack { path, .. } | Self::Delete { path }) = self;
        path
    }

    /// What happens to it. Lines after the first are those that it gains or loses.
    pub fn summary(&self) -> &str {
        match self {
            Self::Write { summary, .. } | Self::Pack { summary, .. } => summary,
            Self::Delete { .. } => "deleted",
        }
    }
}

/// A server with its main world.
struct Host {
    server: Server,
    kind: ServerKind,
    world: World,
    /// `None` is older than any that runs a datapack, or unknown.
    release: Option<Release>,
}

impl Host {
    fn open(folder: &Path) -> Result<Self> {
        let server = Server::open(folder)?.with_context(|| {
            format!(
                "{}: this is no server's folder, as it has no server.properties and no bukkit.yml; \
                 run rtp setup there, or name it",
                std::path::absolute(folder).as_deref().unwrap_or(folder).display()
            )
        })?;
        let main = server.main_world();
        ensure!(main.is_dir(), "{}: the server has no world yet; start it once", main.display());
        let world = World::open(folder)?;
        let version = world.dimension_or_unvisited(None)?.data_version()?;
        let release = version.and_then(Release::at_or_before);
        Ok(Self { kind: ServerKind::of(folder), server, world, release })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.server.folder().join(name)
    }

    fn runs_packs(&self) -> bool {
        self.kind != ServerKind::Folia && self.release.is_some()
    }

    /// The admin's own config, if there is one.
    fn config(&self) -> Result<Option<Config>> {
        let path = self.path(Config::FILE_NAME);
        Ok(path.symlink_metadata().is_ok().then(|| Config::read(&path)).transpose()?)
    }

    /// The aliases that players of this server can have for these triggers.
    fn aliases(&self, triggers: &[String]) -> Vec<Alias> {
        let alias = |trigger: &String| match self.kind {
            ServerKind::Folia => Some(Alias::for_the_log(trigger)),
            _ if self.server.is_bukkit() && self.runs_packs() => Some(Alias::of_trigger(trigger)),
            _ => None,
        };
        triggers.iter().filter_map(alias).collect()
    }

    /// The installed pack that has one of these triggers.
    fn installed_pack(&self, triggers: &[String]) -> Result<Option<PathBuf>> {
        let installed = InstalledPacks::read(&self.world)?;
        let mut all = installed.packs().triggers();
        let found = all.find(|(trigger, _)| triggers.iter().any(|it| it == trigger.as_str()));
        Ok(found.map(|(_, path)| path.to_owned()))
    }
}

impl Proposal {
    /// For the server in this folder: a config unless it has one, the pack or its top-up, and the
    /// aliases.
    ///
    /// # Errors
    /// If there is no server, or its config, its border or its claims cannot be read.
    pub fn install(folder: &Path) -> Result<Self, Error> {
        Host::open(folder).and_then(|host| Self::for_host(&host)).map_err(Error::file)
    }

    /// For the same server: all that [`install`](Self::install) has added, but for the record and
    /// a config that was edited since.
    ///
    /// # Errors
    /// If there is no server, or its config cannot be read.
    pub fn remove(folder: &Path) -> Result<Self, Error> {
        Host::open(folder).and_then(|host| remove::propose(&host)).map_err(Error::file)
    }

    fn for_host(host: &Host) -> Result<Self> {
        let mut proposal = Self::default();
        let (config, mut setup, plugin) = match host.config()? {
            Some(config) => {
                let setup = Layers::new(config.clone()).options(None)?.setup(host.world.clone())?;
                (config, setup, None)
            }
            None => {
                let Draft { text, config, setup, plugin, notes } = Draft::propose(host)?;
                proposal.found.extend(notes.into_iter().map(|note| ("import", note)));
                let path = host.path(Config::FILE_NAME);
                proposal.changes.push(Change::Write {
                    path,
                    summary: format!("new\n{text}"),
                    text,
                });
                (config, setup, plugin)
            }
        };
        let (pack, settings) = Layers::new(config).pack(None)?;
        let triggers = triggers(&pack, &settings);
        setup.expect_new_land(!host.runs_packs());
        let areas =
            settings.into_iter().map(|area| setup.area(area)).collect::<Result<Vec<_>, _>>()?;
        proposal.found.splice(..0, findings(host, &areas));

        let mut needs_restart = false;
        if host.runs_packs() {
            needs_restart |= areas.iter().any(|area| area.settings().pack.menu);
            proposal.changes.push(pack_change(host, &triggers, pack.plan, areas)?);
        }
        let aliases = host.aliases(&triggers);
        match aliases::add(&host.path(aliases::FILE_NAME), &aliases) {
            Ok(change) => {
                needs_restart |= change.is_some();
                proposal.changes.extend(change);
            }
            Err(cause) => proposal.left_to_do.push(aliases::by_hand(&cause, &aliases)),
        }
        proposal.left_to_do.extend(next_steps(host, &triggers[0], plugin, needs_restart));
        Ok(proposal)
    }
}

/// Every word that players can put after `/trigger`, the main one first.
fn triggers(pack: &DatapackOptions, areas: &[AreaSettings]) -> Vec<String> {
    let all = pack.plan.alias.iter().chain(areas.iter().map(|area| &area.pack.trigger));
    let mut triggers: Vec<String> = Vec::new();
    for trigger in all.map(Trigger::to_string) {
        if !triggers.contains(&trigger) {
            triggers.push(trigger);
        }
    }
    if areas.iter().any(|area| area.pack.back) {
        triggers.push(format!("{}_back", triggers[0]));
    }
    triggers
}

fn findings(host: &Host, areas: &[ReadyArea]) -> Vec<(&'static str, String)> {
    let version = host.release.map_or("older than 1.19.4", Release::name);
    let dimensions: Vec<_> = host.world.dimensions().map(|id| id.as_str()).collect();
    let mut found = vec![
        ("server", format!("{}, Minecraft {version}", host.kind)),
        ("world", format!("{}, with {}", host.server.level_name(), dimensions.join(", "))),
    ];
    let files = areas[0].dimension().files();
    if let Ok(Some(spawn)) = files.spawn() {
        found.push(("spawn", format!("{}, {}", spawn.x, spawn.z)));
    }
    let widest = u64::from(Border::WIDEST.max().x.abs_diff(Border::WIDEST.min().x)) + 1;
    let border = areas[0].dimension().border().filter(|border| border.width() < widest);
    found.push((
        "border",
        border.map_or("none".into(), |it| format!("{} blocks across", grouped(it.width()))),
    ));
    found.push(("claims", areas[0].obeyed().unwrap_or_else(|| "none".into())));
    let ignored = areas[0].settings().claims.ignored();
    found.extend(ignored.map(|plugin| ("claims", format!("those of {plugin} are ignored"))));
    let counts = areas[0].claims().claims().counts().collect::<Vec<_>>();
    let exclusions = counts.into_iter().find(|&(source, _)| source == Source::Exclusion);
    found.extend(exclusions.map(|(_, count)| ("claims", counted(count as u64, "exclusion"))));
    found
}

fn pack_change(
    host: &Host,
    triggers: &[String],
    plan: PackPlan,
    areas: Vec<ReadyArea>,
) -> Result<Change> {
    let dimension = areas[0].dimension();
    ensure!(
        !dimension.settings().dry_run,
        "rtp.toml has dry_run = true, so no pack can be installed"
    );
    let spots = counted(areas.iter().map(|area| area.settings().pack.count.get()).sum(), "spot");
    let (path, summary) = match host.installed_pack(triggers)? {
        Some(path) => {
            ensure!(path.is_file(), "{}: this pack is a folder; zip or remove it", path.display());
            (path, format!("written anew from rtp.toml, and topped up to {spots}"))
        }
        None => {
            let path = host.server.main_world().join("datapacks").join(PACK_NAME);
            ensure!(
                path.symlink_metadata().is_err(),
                "{}: this is another pack, with no /trigger {}; rename or remove it",
                path.display(),
                triggers[0]
            );
            (path, format!("new, with {spots}"))
        }
    };
    let state = dimension.state_folder()?.unwrap_or_default();
    let server = host.world.server()?;
    let state = server.and_then(|it| state.strip_prefix(it.folder()).ok()).unwrap_or(&state);
    let summary = format!("{summary}, which are recorded in {}", state.display());
    Ok(Change::Pack { path, summary, plan, areas })
}

fn next_steps(
    host: &Host,
    trigger: &str,
    plugin: Option<&str>,
    needs_restart: bool,
) -> Vec<String> {
    let mut steps = Vec::new();
    if let Some(plugin) = plugin {
        steps.push(format!("Remove {plugin}, or turn off its random teleport."));
    }
    let reload = if host.server.is_bukkit() { "/minecraft:reload" } else { "/reload" };
    let command = if host.server.is_bukkit() { "/" } else { "/trigger " };
    if host.runs_packs() {
        let how =
            if needs_restart { "Restart the server".to_owned() } else { format!("Run {reload}") };
        steps.push(format!("{how}. Players then type {command}{trigger}."));
        steps.push("Run rtp setup again to top the pack up; rtp status says what is left.".into());
        return steps;
    }
    if host.server.property("enable-rcon").ok().flatten().as_deref() != Some("true") {
        steps.push(
            "Set enable-rcon=true and rcon.password in server.properties, and restart the server."
                .into(),
        );
    } else if needs_restart {
        steps.push("Restart the server.".into());
    }
    steps.push(match host.kind {
        ServerKind::Folia => {
            format!("Keep rtp serve running in this folder, as Folia runs no datapack. Players then type /{trigger}.")
        }
        _ => "Keep rtp serve running in this folder, and have a bot or a script call it: a datapack needs Minecraft 1.19.4.".into(),
    });
    steps
}
