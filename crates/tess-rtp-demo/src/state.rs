//! Block states, as commands spell them: `oak_slab[type=top,waterlogged=true]`.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) name: String,
    pub(crate) properties: Vec<(String, String)>,
    pub(crate) matter: Matter,
}

/// As much about a block as heightmaps ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Air,
    Passable,
    Liquid,
    Leaves,
    Solid,
}

impl State {
    pub(crate) fn parse(text: &str) -> Self {
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        let properties = (properties.trim_end_matches(']').split_terminator(','))
            .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
            .map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()))
            .collect();
        let name = namespaced(name);
        let matter = match name.strip_prefix("minecraft:").unwrap_or(&name) {
            "air" | "cave_air" | "void_air" => Matter::Air,
            "water" | "lava" | "seagrass" => Matter::Liquid,
            "short_grass" | "fern" | "dead_bush" | "poppy" | "dandelion" | "sweet_berry_bush"
            | "snow" | "powder_snow" => Matter::Passable,
            other if other.ends_with("_leaves") => Matter::Leaves,
            _ => Matter::Solid,
        };
        Self { name, properties, matter }
    }
}

pub(crate) fn namespaced(name: &str) -> String {
    if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") }
}
