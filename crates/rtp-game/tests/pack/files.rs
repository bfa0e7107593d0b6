//! The files of a pack.

use std::collections::BTreeSet;

use rtp_game::{PackError, Release};

use crate::model::OVERWORLD;
use crate::setup::{RELEASES, area, area_in, pack, pack_for, spots};

#[test]
fn the_generated_files_are_as_reviewed() {
    let pack = pack(area(10).first_join(true));
    // The other functions are in the source as they are, and the long tags follow the table of blocks.
    let is_generated = |path: &str| {
        ["/test/", "/spots/all", "/land.", "/ground.", "/predicate/", "/minecraft/"]
            .iter()
            .any(|part| path.contains(part) || !path.starts_with("data/"))
    };
    let shown = pack.files.iter().filter(|(path, _)| is_generated(path));
    insta::assert_snapshot!(
        shown.map(|(path, text)| format!("== {path}\n{text}\n")).collect::<String>()
    );
}

#[test]
fn every_function_is_reached_and_all_that_it_names_exists() {
    for (release, first_join) in RELEASES.into_iter().zip([true, false, true]) {
        let pack =
            pack_for(release, [area_in("wild", OVERWORLD, &spots(300)).first_join(first_join)]);
        let added = pack.functions["wild:load"].iter().filter(|line| line[1] == "objectives");
        let objectives: BTreeSet<_> = added.map(|line| line[3].as_str()).collect();
        let mut pending = vec!["wild:left", "wild:send"];
        pending.extend(pack.hooks.values().flatten().map(String::as_str));
        let mut reached = BTreeSet::new();
        while let Some(id) = pending.pop() {
            let lines = reached.insert(id).then(|| pack.functions.get(id).expect(id).iter());
            for line in lines.into_iter().flatten() {
                for (before, word) in line.iter().zip(&line[1..]) {
                    let name = word.split('[').next().unwrap();
                    match (before.as_str(), name.strip_prefix('#')) {
                        ("function", _) => pending.push(word),
                        ("predicate", _) => assert!(pack.predicates.contains_key(word), "{word}"),
                        (_, Some(tag)) if tag.contains(':') => {
                            assert!(!pack.block_tags[tag].is_empty());
                        }
                        (holder, _)
                            if holder.starts_with(['#', '@']) && name.starts_with("wild") =>
                        {
                            assert!(objectives.contains(name), "{line:?}");
                        }
                        _ => assert!(!word.contains("rtp") || word == "rtp.shared", "{line:?}"),
                    }
                }
            }
        }
        assert_eq!(reached.len(), pack.functions.len());
    }
}

#[test]
fn a_pack_that_could_not_work_is_refused() {
    let refusal =
        |areas: Vec<_>| rtp_game::Pack::new(Release::named("1.21").unwrap(), areas).unwrap_err();
    assert!(matches!(refusal(vec![]), PackError::NoArea));
    assert!(
        matches!(refusal(vec![area(1), area(2)]), PackError::SameTrigger(name) if name == "rtp")
    );
    let greeters = ["a", "b"].map(|name| area_in(name, OVERWORLD, &[]).first_join(true));
    assert!(matches!(refusal(greeters.to_vec()), PackError::SeveralFirstJoins));
}
