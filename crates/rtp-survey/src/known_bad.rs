//! The stored bad chunks, brought up to date with the world.

use rtp_state::verdicts::{BadChunks, Change};
use rtp_state::{StateError, VerdictStore};

use crate::cache::VerdictCache;
use crate::site::Site;

/// The chunks that the site's rule has refused, less those that may have changed since. It costs one look at
/// each region file with such a chunk, and the header of those that have changed.
///
/// # Errors
/// If a file of the store is damaged.
pub fn load_bad_chunks(site: &Site, store: &VerdictStore) -> Result<BadChunks, StateError> {
    let mut bad = store.read_bad_chunks(site.rule.fingerprint())?;
    let mut suspects = bad.versions.clone();
    suspects
        .retain(|region, old| !old.settled || site.source.revision(*region) != Some(old.revision));
    let mut reader = site.source.reader();
    for (region, old) in suspects {
        let Ok(listing) = reader.open(region) else {
            bad.forget(region);
            continue;
        };
        if listing.version.since(Some(old)) == Change::None {
            bad.versions.insert(region, listing.version);
        } else if let Some(stored) = store.read_region(bad.rule, region)? {
            let mut cache = VerdictCache::of_region(region, Some(&stored));
            cache.catch_up(region, &listing, listing.version.since(Some(stored.version)));
            bad.learn(region, listing.version, cache.bad_runs(region));
        } else {
            bad.forget(region);
        }
    }
    Ok(bad)
}
