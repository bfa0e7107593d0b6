//! The allowed edges between the workspace's crates. Dev-dependencies may point anywhere.

use anyhow::{Result, ensure};

use super::workspace::{Kind, Workspace};

enum MayUse {
    Only(&'static [&'static str]),
    AllAbove,
}
use MayUse::{AllAbove, Only};

const LAYERS: &[(&str, MayUse)] = &[
    ("tess-shape", Only(&[])),
    ("tess-schema", Only(&[])),
    ("tess-meta", Only(&["tess-shape"])),
    ("tess-storage", Only(&["tess-shape", "tess-schema", "tess-meta"])),
    ("rtp-curve", Only(&[])),
    ("rtp-runtable", Only(&[])),
    ("rtp-sampler", Only(&["rtp-curve", "rtp-runtable"])),
    ("rtp-backlog", Only(&["rtp-curve"])),
    ("rtp-anvil", Only(&["rtp-curve"])),
    ("rtp-landing", Only(&["rtp-curve"])),
    ("rtp-state", Only(&["rtp-curve", "rtp-runtable", "rtp-landing"])),
    (
        "rtp-survey",
        Only(&[
            "tess-storage",
            "rtp-curve",
            "rtp-runtable",
            "rtp-anvil",
            "rtp-landing",
            "rtp-state",
        ]),
    ),
    ("rtp-claims", Only(&["rtp-curve", "rtp-anvil"])),
    (
        "tess-rtp-engine",
        Only(&[
            "tess-storage",
            "rtp-curve",
            "rtp-runtable",
            "rtp-sampler",
            "rtp-backlog",
            "rtp-anvil",
            "rtp-landing",
            "rtp-state",
            "rtp-survey",
        ]),
    ),
    ("rtp-map", Only(&["rtp-curve", "rtp-anvil", "rtp-landing", "rtp-survey"])),
    ("rtp-game", Only(&["rtp-curve", "rtp-anvil", "rtp-landing"])),
    ("rtp-setup", AllAbove),
    ("rtp-config", AllAbove),
    ("tess-rtp-service", AllAbove),
    ("tess-rtp-demo", Only(&["rtp-curve"])),
    ("tess-rtp", AllAbove),
    ("tess-rtp-cli", Only(&["tess-rtp"])),
    ("tess-rtp-rig", Only(&["tess-rtp-demo"])),
    ("tess-rtp-benches", AllAbove),
    ("tess-rtp-operations", Only(&[])),
    ("xtask", Only(&[])),
];

pub(super) fn check(workspace: &Workspace) -> Result<()> {
    let faults = faults(workspace);
    ensure!(faults.is_empty(), "{}\nThe allowed edges are in {}", faults.join("\n"), file!());
    Ok(())
}

fn faults(workspace: &Workspace) -> Vec<String> {
    let is_ours = |name: &str| workspace.packages.iter().any(|package| package.name == name);
    let mut faults = Vec::new();
    for package in &workspace.packages {
        let Some(layer) = LAYERS.iter().position(|&(name, _)| name == package.name) else {
            faults.push(format!("{} has no place among the layers", package.name));
            continue;
        };
        for dependency in &package.dependencies {
            let used = dependency.name.as_str();
            let allowed = match LAYERS[layer].1 {
                Only(names) => names.contains(&used),
                AllAbove => LAYERS[..layer].iter().any(|&(name, _)| name == used),
            };
            if !allowed && is_ours(used) && dependency.kind != Some(Kind::Dev) {
                faults.push(format!("{} may not depend on {used}", package.name));
            }
        }
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ci::workspace::{Dependency, Package};

    fn faults_with_edge(from: &str, to: &str, kind: Option<Kind>) -> Vec<String> {
        let mut workspace = Workspace::load().unwrap();
        let package = workspace.packages.iter_mut().find(|package| package.name == from).unwrap();
        package.dependencies.push(Dependency { name: to.into(), kind });
        faults(&workspace)
    }

    #[test]
    fn an_edge_upward_sideways_or_past_the_facade_is_named() {
        for (from, to, kind) in [
            ("rtp-curve", "rtp-sampler", None),
            ("rtp-anvil", "rtp-landing", Some(Kind::Build)),
            ("tess-rtp-engine", "tess-rtp-demo", None),
            ("tess-rtp-cli", "rtp-curve", None),
        ] {
            assert_eq!(
                faults_with_edge(from, to, kind),
                [format!("{from} may not depend on {to}")]
            );
        }
    }

    #[test]
    fn dev_dependencies_and_outside_crates_are_free() {
        assert!(faults_with_edge("rtp-curve", "tess-rtp", Some(Kind::Dev)).is_empty());
        assert!(faults_with_edge("rtp-curve", "arrayvec", None).is_empty());
    }

    #[test]
    fn a_new_crate_must_be_placed() {
        let packages = vec![Package { name: "rtp-new".into(), ..Package::default() }];
        assert!(check(&Workspace { packages }).unwrap_err().to_string().contains("rtp-new"));
    }
}
