//! The borders that plugins keep players within.

mod border;
mod chunky;
mod world_border;

use std::path::Path;

pub use self::border::Border;
use crate::finder::Finder;
use crate::scope::Scope;
use crate::warning::Warning;

/// The dimension's borders. One whose file has become unreadable stays as it was `earlier`.
pub(crate) fn find(
    scope: &Scope,
    earlier: &[Border],
    finder: &mut Finder,
    warnings: &mut Vec<Warning>,
) -> Vec<Border> {
    let mut borders = Vec::new();
    let Some(server) = &scope.server else { return borders };
    let files = [
        ("plugins/ChunkyBorder/borders.json", chunky::read as fn(&Path, &Scope) -> _),
        ("config/chunkyborder/borders.json", chunky::read),
        ("plugins/WorldBorder/config.yml", world_border::read),
    ];
    for (file, read) in files {
        let path = server.join(file);
        borders.extend(finder.settings(&path, |path| read(path, scope)).into_iter().flatten());
        for error in finder.faults.drain(..) {
            let kept = earlier.iter().find(|border| border.path() == path);
            let consequence =
                kept.map_or("its border is not obeyed", |_| "its last border still holds");
            warnings.push(Warning::after(&error, consequence));
            borders.extend(kept.cloned());
        }
    }
    warnings.extend(borders.iter().filter_map(Border::doubt));
    borders
}
