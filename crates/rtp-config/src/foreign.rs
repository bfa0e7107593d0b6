//! What other teleport plugins call rtp's settings.

/// Their words, in lower case and without `_` or `-`; our key; and our flag, if there is one.
const WORDS: [(&str, &str, Option<&str>); 17] = [
    ("maxradius maxrange maxdistance max range outerradius", "`radius`", Some("--radius")),
    (
        "minradius minrange min spawnradius centerradius innerradius",
        "`min_radius`",
        Some("--min-radius"),
    ),
    ("centerx centerz centre centrex centrez", "`center = [X, Z]`", Some("--center")),
    ("radius2 radiusz", "`radius_z`", Some("--radius-z")),
    ("vertices", "`polygon`", Some("--polygon")),
    ("world worldname", "`dimension`", Some("--dimension")),
    ("customworlds locations regions worlds", "[areas.NAME]", None),
    ("distributionmean", "`mean`", Some("--mean")),
    ("distributionstandarddeviation distributiondeviation", "`deviation`", Some("--deviation")),
    ("uniqueplacements", "`state`", Some("--state")),
    ("miny minheight", "`min_y` under [landing]", Some("--min-y")),
    ("maxy maxheight", "`max_y` under [landing]", Some("--max-y")),
    ("safetyradius", "`safety_radius` under [landing]", Some("--safety-radius")),
    (
        "excludedbiomes blacklistedbiomes biomeblacklist blacklist",
        "`deny` under [biomes]",
        Some("--deny-biome"),
    ),
    ("biomewhitelist whitelist", "`only` under [biomes]", Some("--only-biome")),
    (
        "blacklistedblocks unsafeblocks airblocks",
        "`harmful`, `solid` or `free` under [blocks]",
        None,
    ),
    ("teleportcooldown cooldowntimes", "`cooldown` under [datapack]", Some("--cooldown")),
];

fn find(typed: &str) -> Option<(&'static str, Option<&'static str>)> {
    let typed = typed.replace(['_', '-'], "").to_ascii_lowercase();
    let found = WORDS.iter().find(|(words, ..)| words.split(' ').any(|word| word == typed));
    found.map(|&(_, key, flag)| (key, flag))
}

/// The key that does what another plugin's key of this name does, as a message words it.
pub(crate) fn key(typed: &str) -> Option<&'static str> {
    find(typed).map(|(key, _)| key)
}

/// The flag of `rtp` that does what another teleport plugin's setting of this name does.
pub fn flag_for(typed: &str) -> Option<&'static str> {
    find(typed)?.1.filter(|&flag| flag != typed)
}
