//! Rules, causes and classes through serde.

use rtp_landing::{BlockClass, Cause, Rule};
use serde_json::{from_value, json, to_value};

#[test]
fn a_rule_comes_back_with_its_fingerprint() {
    let custom = Rule::builder()
        .roof(100)
        .safety_radius(2)
        .max_drop(1)
        .min_room(20)
        .min_y(5)
        .max_y(90)
        .max_inhabited_ticks(None)
        .allow_built(true)
        .allowed_biomes(["plains", "river"])
        .deny_biome("plains")
        .block("somemod:marble", BlockClass::Ground);
    for rule in [Rule::default(), custom.build().unwrap()] {
        let back: Rule = from_value(to_value(&rule).unwrap()).unwrap();
        assert_eq!(back.fingerprint(), rule.fingerprint());
    }
}

#[test]
fn settings_are_read_as_the_builder_reads_them() {
    let rule: Rule = from_value(json!({"allowed_biomes": ["OCEAN"]})).unwrap();
    let built = Rule::builder().allowed_biomes(["ocean"]).build().unwrap();
    assert_eq!(rule.fingerprint(), built.fingerprint());
    for (form, cause) in [(json!({"safety_radius": 8}), "radius of 8"), (json!({"rof": 1}), "rof")]
    {
        assert!(from_value::<Rule>(form).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn causes_and_classes_have_their_stable_names() {
    Cause::ALL.iter().for_each(|cause| assert_eq!(to_value(cause).unwrap(), cause.name()));
    BlockClass::ALL.iter().for_each(|class| assert_eq!(to_value(class).unwrap(), class.name()));
}
