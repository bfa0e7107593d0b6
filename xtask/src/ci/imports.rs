//! That no two files of a crate import each other.
//!
//! A file imports another if it names an item that is defined there, by whatever path. To declare a
//! module or to re-export an item is no import.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};

use super::modules::{self, Module};
use super::workspace::Workspace;
use crate::shell;

/// Ends a loop of glob imports. Real chains of re-exports are two or three long.
const MAX_HOPS: u32 = 8;

pub(super) fn check(workspace: &Workspace) -> Result<()> {
    let mut faults = Vec::new();
    for target in workspace.packages.iter().flat_map(|package| &package.targets) {
        faults.extend(mutual_imports(&target.src_path, shell::root())?);
    }
    let repair = "Move what both files need to a third one.";
    ensure!(faults.is_empty(), "files import each other:\n{}\n{repair}", faults.join("\n"));
    Ok(())
}

/// A line for each such pair in the crate with this root file, with paths relative to `base`.
fn mutual_imports(root: &Path, base: &Path) -> Result<Vec<String>> {
    let modules = modules::load(root)?;
    let file = |module: usize| modules[module].file.strip_prefix(base).unwrap_or(root);
    let mut imports = BTreeMap::<_, Vec<&str>>::new();
    for (from, module) in modules.iter().enumerate() {
        for path in &module.mentioned {
            if let Some(Found::Item(to, name)) = resolve(&modules, from, path, MAX_HOPS) {
                let names = imports.entry((file(from), file(to))).or_default();
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
    }
    let line = |(&(a, b), names): (&(&Path, &Path), &Vec<&str>)| {
        let (names, back) = (names.join(", "), imports.get(&(b, a)).filter(|_| a < b)?.join(", "));
        Some(format!("{} takes {names} from {}, which takes {back}", a.display(), b.display()))
    };
    Ok(imports.iter().filter_map(line).collect())
}

#[derive(Clone, Copy)]
enum Found<'a> {
    Module(usize),
    /// The module that defines an item, and the item's name there.
    Item(usize, &'a str),
}

/// Where a path leads from a module, or `None` if it leads out of the crate.
fn resolve<'a>(all: &'a [Module], from: usize, path: &'a [String], hops: u32) -> Option<Found<'a>> {
    let (mut at, hops) = (from, hops.checked_sub(1)?);
    for (i, name) in path.iter().enumerate() {
        let child = all[at].children.iter().find(|(child, _)| child == name);
        at = match (name.as_str(), child) {
            ("crate", _) => 0,
            ("self", _) => at,
            ("super", _) => all[at].parent?,
            (_, Some(&(_, child))) if i + 1 < path.len() => child,
            _ => match look_up(all, at, name, hops).or(child.map(|it| Found::Module(it.1))) {
                Some(Found::Module(module)) => module,
                // What is neither defined nor bound in plain sight comes from a macro.
                None if i > 0 && all[at].bound.iter().all(|(bound, _)| bound != name) => {
                    return Some(Found::Item(at, name));
                }
                item => return item,
            },
        };
    }
    Some(Found::Module(at))
}

/// What a module defines or imports under a name.
fn look_up<'a>(all: &'a [Module], at: usize, name: &'a str, hops: u32) -> Option<Found<'a>> {
    if all[at].defined.contains(name) {
        return Some(Found::Item(at, name));
    }
    if let Some((_, path)) = all[at].bound.iter().find(|(bound, _)| bound == name) {
        return resolve(all, at, path, hops);
    }
    let mut globs = all[at].bound.iter().filter(|(bound, _)| bound == "*");
    globs.find_map(|(_, path)| match resolve(all, at, path, hops.min(3))? {
        Found::Module(module) => look_up(all, module, name, hops.checked_sub(1)?),
        Found::Item(..) => None,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn faults(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, source) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, source).unwrap();
        }
        mutual_imports(&folder.path().join("lib.rs"), folder.path()).unwrap()
    }

    /// `a.rs` imports `b/inner.rs` through two re-exports. `inner` is the rest of that file.
    fn faults_with(inner: &str) -> Vec<String> {
        faults(&[
            ("lib.rs", "mod a; mod b; pub use a::A; pub use b::{B as Renamed};"),
            ("a.rs", "use crate::Renamed; pub struct A(Renamed);"),
            ("b/mod.rs", "mod inner; pub use inner::B;"),
            ("b/inner.rs", &format!("pub struct B; {inner}")),
        ])
    }

    #[test]
    fn a_pair_is_found_by_any_path() {
        for inner in [
            "use crate::A;",
            "use super::super::{a::{self}}; fn f(_: a::A) {}",
            "use crate::*; fn f(_: A) {}",
            "fn f() { assert!((0..crate::A::LEN).is_empty()); }",
            "mod inline { use super::super::super::A; }",
        ] {
            assert_eq!(
                faults_with(inner),
                ["a.rs takes B from b/inner.rs, which takes A"],
                "{inner}"
            );
        }
    }

    #[test]
    fn docs_tests_and_other_crates_are_no_import() {
        for inner in [
            "/// See [`crate::A`].\nfn f() {}",
            "#[cfg(test)] mod tests { use crate::A; }",
            "use other::A; fn f(_: A) {}",
        ] {
            assert_eq!(faults_with(inner), [""; 0], "{inner}");
        }
    }

    #[test]
    fn a_parent_imports_its_child_only_if_it_uses_what_it_exports() {
        let child = ("child.rs", "pub struct Child(super::Parent);");
        let exports = "mod child; pub use child::Child; pub struct Parent;";
        assert_eq!(faults(&[("lib.rs", exports), child]), [""; 0]);
        let uses = format!("{exports} fn f(_: Child) {{}}");
        assert_eq!(faults(&[("lib.rs", &uses), child]).len(), 1);
    }
}
