//! What is taken from a dimension's own files: the border, the roof, and which files are read.

use std::collections::BTreeMap;

use log::info;
use rtp_anvil::Dimension;
use rtp_curve::Rect;

use crate::error::{Error, Result};
use crate::settings::Settings;
use crate::words::{counted, grouped};

/// Fails if there is no region file.
pub(crate) fn require_land(dimension: &Dimension) -> Result<()> {
    if dimension.regions()?.is_empty() {
        return Err(Error::NoRegions { path: dimension.region_dir().to_owned() });
    }
    Ok(())
}

/// Says which form is read of regions that have two.
pub(crate) fn check_files(dimension: &Dimension) -> Result<()> {
    let converted = dimension.converted_regions()?;
    let mut forms = BTreeMap::new();
    for &region in &converted {
        let form = dimension.region_path(region).extension().unwrap_or_default().to_owned();
        *forms.entry(form).or_insert(0) += 1;
    }
    let forms =
        forms.iter().map(|(form, &count)| format!("{} as .{}", grouped(count), form.display()));
    if !converted.is_empty() {
        info!(
            "{} holds {} in two forms; the later file of each is read: {}",
            dimension.region_dir().display(),
            counted(converted.len() as u64, "region"),
            forms.collect::<Vec<_>>().join(", ")
        );
    }
    Ok(())
}

/// The columns inside the world border, or `None` if there is none inside.
pub(crate) fn inside_border(dimension: &Dimension) -> Result<Option<Rect>, rtp_anvil::Error> {
    let border = dimension.border()?;
    let (min, max) = (border.min(), border.max());
    Ok((!border.is_empty()).then(|| Rect::new((min.x, min.z), (max.x, max.z))))
}

pub(crate) fn roof(dimension: &Dimension, settings: &Settings) -> Result<Option<i32>> {
    let ids = [dimension.id(), dimension.layout_id()];
    if let Some(&roof) = ids.into_iter().find_map(|id| settings.roofs.get(id)) {
        return Ok(roof);
    }
    dimension.roof().map_err(|cause| Error::Roof { dimension: dimension.id().clone(), cause })
}
