//! The names of structures, which versions of the game spell differently.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use crate::Id;

/// Where a player meets mobs that attack at once.
pub(super) const DENIED: [&str; 5] = [
    "minecraft:bastion_remnant",
    "minecraft:end_city",
    "minecraft:fortress",
    "minecraft:mansion",
    "minecraft:pillager_outpost",
];

/// The names from 1.18.2 on, and those that stood for all kinds of one structure before.
const VANILLA: &str = "ancient_city bastion_remnant buried_treasure desert_pyramid end_city \
    fortress igloo jungle_pyramid mansion mineshaft mineshaft_mesa monument nether_fossil \
    ocean_ruin ocean_ruin_cold ocean_ruin_warm pillager_outpost ruined_portal \
    ruined_portal_desert ruined_portal_jungle ruined_portal_mountain ruined_portal_nether \
    ruined_portal_ocean ruined_portal_swamp shipwreck shipwreck_beached stronghold swamp_hut \
    trail_ruins trial_chambers village village_desert village_plains village_savanna \
    village_snowy village_taiga";

/// Structures that come in kinds, each named after its family.
const FAMILIES: [&str; 5] = ["mineshaft", "ocean_ruin", "ruined_portal", "shipwreck", "village"];

/// The names of the vanilla structures, without `minecraft:`, in ascending order.
pub fn vanilla_structures() -> impl Iterator<Item = &'static str> + Clone {
    VANILLA.split(' ')
}

/// Whether `kind` is a kind of the family, as `village_snowy` is of `village`.
fn is_kind_of(kind: &[u8], family: &str) -> bool {
    kind.strip_prefix(family.as_bytes()).is_some_and(|rest| rest.starts_with(b"_"))
        && FAMILIES.contains(&family)
}

/// The namespace and the path of a name as some version stored it. Its letter case may be any.
fn parts(stored: Id<'_>) -> Option<(&[u8], &[u8])> {
    let (namespace, path) = stored.parts()?;
    let is_end_city = namespace == b"minecraft" && path.eq_ignore_ascii_case(b"endcity");
    Some((namespace, if is_end_city { b"end_city" } else { path }))
}

/// Whether a stored name is that of a family or of one of its kinds. Mods and datapacks name their
/// own villages and shipwrecks in the same way, so the namespace plays no part.
pub(crate) fn is_of_family(stored: Id<'_>, family: &str) -> bool {
    let split = parts(stored).and_then(|(_, path)| path.split_at_checked(family.len()));
    matches!(split, Some((start, [] | [b'_', ..])) if start.eq_ignore_ascii_case(family.as_bytes()))
}

/// Whether a name on the list stands for a name as some version stored it.
///
/// A family stands for its kinds. So does a kind for `village` or `ocean_ruin`, since a chunk from
/// before 1.18.2 does not tell which it has.
pub(super) fn denies(list: &BTreeSet<String>, stored: Id<'_>) -> bool {
    let Some((namespace, path)) = parts(stored) else { return false };
    let vanilla = namespace == b"minecraft";
    let is = |name: &str| path.eq_ignore_ascii_case(name.as_bytes());
    let vague = ["village", "ocean_ruin"].into_iter().find(|family| is(family));
    list.iter().filter_map(|name| name.split_once(':')).any(|(listed_namespace, listed)| {
        let related = || {
            is_kind_of(path, listed) || vague.is_some_and(|it| is_kind_of(listed.as_bytes(), it))
        };
        listed_namespace.as_bytes() == namespace && (is(listed) || (vanilla && related()))
    })
}

/// Takes a name off the list, with its kinds. A family of which it is a kind gives way to the others.
pub(super) fn allow(list: &mut BTreeSet<String>, name: &str) {
    list.remove(name);
    let Some(path) = name.strip_prefix("minecraft:") else { return };
    let in_full = |path: &str| format!("minecraft:{path}");
    let kinds_of =
        |family| vanilla_structures().filter(move |it| is_kind_of(it.as_bytes(), family));
    kinds_of(path).for_each(|kind| _ = list.remove(&in_full(kind)));
    for family in FAMILIES {
        if is_kind_of(path.as_bytes(), family) && list.remove(&in_full(family)) {
            list.extend(kinds_of(family).filter(|kind| *kind != path).map(in_full));
        }
    }
}
