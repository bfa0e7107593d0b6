//! What a run takes from its dimension's files: the border, the roof, and which files are read.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use tess_rtp::anvil::Dimension;
use tess_rtp::curve::Rect;
use tess_rtp::survey::roof_of;

use crate::output::terminal::{self, counted, grouped};
use crate::settings::WorldOptions;

/// Fails if there is no region file, and says which form is read of regions that have two.
pub(crate) fn check_files(dimension: &Dimension) -> Result<()> {
    let folder = dimension.region_dir().display();
    ensure!(!dimension.regions()?.is_empty(), "{folder}: there are no region files yet");
    let (converted, mut forms) = (dimension.converted_regions()?, BTreeMap::new());
    for &region in &converted {
        let form = dimension.region_path(region).extension().unwrap_or_default().to_owned();
        *forms.entry(form).or_insert(0) += 1;
    }
    let forms =
        forms.iter().map(|(form, &count)| format!("{} as .{}", grouped(count), form.display()));
    if !converted.is_empty() {
        terminal::note(format_args!(
            "{folder} holds {} in two forms; the later file of each is read: {}",
            counted(converted.len() as u64, "region"),
            forms.collect::<Vec<_>>().join(", ")
        ));
    }
    Ok(())
}

pub(crate) fn read_border(dimension: &Dimension, may_ignore: bool) -> Result<Option<Rect>> {
    let border = match dimension.border() {
        Ok(border) => border,
        Err(error) if may_ignore => {
            terminal::warning(format_args!("{error}; going on without the world border"));
            return Ok(None);
        }
        Err(error) => bail!(
            "cannot read the world border: {error}; \
             to go on without it, pass --ignore-unreadable-border"
        ),
    };
    ensure!(!border.is_empty(), "the world border of {} encloses no whole block", dimension.id());
    let (min, max) = (border.min(), border.max());
    Ok(Some(Rect::new((min.x, min.z), (max.x, max.z))))
}

pub(crate) fn roof(dimension: &Dimension, options: &WorldOptions) -> Result<Option<i32>> {
    let ids = [dimension.id(), dimension.layout_id()];
    if let Some(&roof) = ids.into_iter().find_map(|id| options.roofs.get(id)) {
        return Ok(roof);
    }
    roof_of(dimension).map_err(|error| {
        anyhow!(
            "cannot tell whether {} has a roof: {error}; say so under [roofs] in a config file",
            dimension.id()
        )
    })
}
