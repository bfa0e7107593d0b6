//! The classes of blocks: `[blocks]`.

use std::collections::BTreeMap;

use tess_rtp::game::GameId;
use tess_rtp::landing::{BlockClass, NamePattern, Rule, RuleBuilder};
use toml::Spanned;

use crate::input::names::Registry;
use crate::keys::{KeyError, Section};

#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks(BTreeMap<NamePattern, BlockClass>);

impl Blocks {
    /// The section has a list for each class.
    pub(crate) fn read(file: &mut Section, newer: &[GameId]) -> Result<Self, KeyError> {
        let mut section = file.section("blocks")?;
        let mut classes = BTreeMap::new();
        for &class in BlockClass::ALL {
            for name in section.value::<Vec<Spanned<String>>>(class.name())? {
                let error = |cause| KeyError::at(name.span().start, class.name(), cause);
                let id = Registry::Blocks.check_pattern(name.get_ref(), newer).map_err(error)?;
                if let Some(other) = classes.insert(id.clone(), class).filter(|&it| it != class) {
                    return Err(error(anyhow::anyhow!("{id} is also listed as {}", other.name())));
                }
            }
        }
        section.finish()?;
        let blocks = Self(classes);
        file.check(&["blocks"], || blocks.rule().build())?;
        Ok(blocks)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&NamePattern, BlockClass)> {
        self.0.iter().map(|(item, &class)| (item, class))
    }

    /// The default rule with these classes.
    pub(crate) fn rule(&self) -> RuleBuilder {
        self.0.iter().fold(Rule::builder(), |rule, (id, &class)| rule.block(id.as_str(), class))
    }
}
