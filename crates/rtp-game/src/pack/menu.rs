//! The dialog that lists the areas, with its button in the pause screen.

use rtp_landing::vanilla_biomes;
use serde_json::{Value, json};

use super::area::PackArea;
use super::files::{self, Files};
use super::route::EXACT;
use super::teleport::component;
use super::version::OWN;
use crate::message::Message;
use crate::trigger::Trigger;

/// More biomes than this do not fit on a button.
const NAMED_BIOMES: usize = 2;
/// Longer names are cut: the game cannot send a text of any length.
const LONGEST_NAME: usize = 100;

/// Adds the menu, if an area is to be in it. `back` is the trigger that leads back, if there is one.
pub(super) fn add(files: &mut Files, areas: &[PackArea], back: Option<&Trigger>) {
    let listed: Vec<_> = areas.iter().filter(|area| area.menu).collect();
    let Some(&first) = listed.first().filter(|_| files.release.has_menus()) else { return };
    let name = &first.trigger;
    let text = |message: Message| {
        component(first, message, name).unwrap_or_else(|| message.default_text().into())
    };
    let mut actions: Vec<_> = listed.iter().map(|area| area_button(area)).collect();
    actions.extend(back.map(|back| button(&text(Message::MenuBack), &format!("trigger {back}"))));
    let dialog = json!({
        "type": "minecraft:multi_action",
        "title": text(Message::Menu),
        "columns": if actions.len() > 6 { 2 } else { 1 },
        "actions": actions,
    });
    files.json(format!("{OWN}/data/{name}/dialog/menu.json"), &dialog);
    for screen in ["pause_screen_additions", "quick_actions"] {
        let path = format!("{OWN}/data/minecraft/tags/dialog/{screen}.json");
        files.json(path, &files::tag([format!("{name}:menu")]));
    }
}

fn area_button(area: &PackArea) -> Value {
    let name: String = area.shown_name().chars().take(LONGEST_NAME).collect();
    let label = biome_names(area).unwrap_or_else(|| json!({ "text": name }));
    let mut button = button(&label, &format!("trigger {} set {EXACT}", area.trigger));
    if let Some(price) = &area.price {
        button["tooltip"] = json!({ "text": price.to_string() });
    }
    button
}

/// In the player's language, for an area of only a few vanilla biomes.
fn biome_names(area: &PackArea) -> Option<Value> {
    let vanilla = |id: &str| {
        let path = id.strip_prefix("minecraft:").filter(|_| vanilla_biomes().any(|it| it == id))?;
        let fallback = path.replace('_', " ");
        Some(json!({ "translate": format!("biome.minecraft.{path}"), "fallback": fallback }))
    };
    let names: Vec<_> = area.rule.allowed_biomes().map(vanilla).collect::<Option<_>>()?;
    let is_few = (1..=NAMED_BIOMES).contains(&names.len());
    let parts = names.into_iter().flat_map(|name| [json!({ "text": ", " }), name]).skip(1);
    is_few.then(|| parts.collect())
}

fn button(label: &Value, command: &str) -> Value {
    let action = json!({ "type": "minecraft:run_command", "command": command });
    json!({ "label": label, "width": 200, "action": action })
}
