//! The file that `rtp init` writes, joined from one part for each topic.

/// The parts with keys for the top of the file come before those that open a `[section]`.
const PARTS: &[&str] = &[
    include_str!("template/head.toml"),
    include_str!("template/state.toml"),
    include_str!("template/run.toml"),
    include_str!("template/area.toml"),
    include_str!("template/claims.toml"),
    include_str!("template/spread.toml"),
    include_str!("template/names.toml"),
    include_str!("template/landing.toml"),
    include_str!("template/biomes.toml"),
    include_str!("template/biome_weights.toml"),
    include_str!("template/blocks.toml"),
    include_str!("template/roofs.toml"),
    include_str!("template/commands.toml"),
    include_str!("template/serve.toml"),
    include_str!("template/datapack.toml"),
    include_str!("template/areas.toml"),
];

pub(crate) fn template() -> String {
    PARTS.join("\n")
}

/// Where the template has this key, for one that is right but in the wrong section.
pub(super) fn places_of(key: &str) -> Vec<String> {
    let (mut section, mut places) = (None, Vec::new());
    for line in
        PARTS.iter().flat_map(|part| part.lines()).take_while(|it| !it.starts_with("#[areas"))
    {
        if line.starts_with('[') {
            section = Some(line);
        } else if line
            .strip_prefix('#')
            .and_then(|it| it.split_once(" = "))
            .is_some_and(|it| it.0 == key)
        {
            places.push(match section {
                Some(section) => format!("under {section}"),
                None => "at the top of the file, above the first [section]".to_owned(),
            });
        }
    }
    places
}
