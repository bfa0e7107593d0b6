//! The files of a pack.

use std::collections::BTreeSet;

use rtp_game::{PackError, Price, Release};

use crate::model::OVERWORLD;
use crate::setup::{RELEASES, area, area_in, pack, pack_for, places, spots};

#[test]
fn the_generated_files_are_as_reviewed() {
    let pack = pack(area(10).first_join(true));
    // The other functions are in the source as they are, and the long tags follow the table of blocks.
    let is_generated = |path: &str| {
        ["/test/", "/spots/all", "/move.", "/ground.", "/predicate/", "/minecraft/"]
            .iter()
            .any(|part| path.contains(part) || !path.contains("data/"))
    };
    let shown = pack.files.iter().filter(|(path, _)| is_generated(path));
    insta::assert_snapshot!(
        shown.map(|(path, text)| format!("== {path}\n{text}\n")).collect::<String>()
    );
}

#[test]
fn every_function_is_reached_and_all_that_it_names_exists() {
    let plain = || area_in("wild", OVERWORLD, &spots(300));
    let full = || {
        let area = plain().places(places(3)).first_join(true).on_respawn(true).set_spawn(true);
        let area = area.warmup_seconds(1).back(true).price(Price::levels(1).unwrap());
        area.after("say hi".parse().unwrap())
    };
    for (release, area) in RELEASES.into_iter().flat_map(|it| [(it, plain()), (it, full())]) {
        let pack = pack_for(release, [area]);
        let lines = pack.functions.values().flat_map(|function| function.iter());
        let added = lines.filter(|line| line.get(1).is_some_and(|word| word == "objectives"));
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
                            assert!(
                                !pack
                                    .block_tags
                                    .get(tag)
                                    .or(pack.biome_tags.get(tag))
                                    .expect(tag)
                                    .is_empty()
                            );
                        }
                        (holder, _)
                            if holder.starts_with(['#', '@']) && name.starts_with("wild") =>
                        {
                            assert!(objectives.contains(name), "{line:?}");
                        }
                        _ if ["rtp.shared", "rtp:clock"].contains(&word.as_str()) => {}
                        _ => assert!(!word.contains("rtp"), "{line:?}"),
                    }
                }
            }
        }
        assert_eq!(pack.functions.keys().find(|id| !reached.contains(id.as_str())), None);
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
