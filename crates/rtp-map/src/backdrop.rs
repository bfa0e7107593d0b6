//! The terrain under a map's verdicts.

use std::sync::{Mutex, PoisonError};
use std::thread;

use embedded_graphics::prelude::Point;
use rtp_anvil::Dimension;
use rtp_curve::{Rect, RegionPos};

use crate::canvas::Canvas;
use crate::error::Error;
use crate::picture::{CLEAR, Picture};
use crate::terrain::{Painter, SIDE};
use crate::view::{INSET, View};

pub(crate) struct Backdrop {
    pub(crate) dimension: Dimension,
    pub(crate) roof: Option<i32>,
    pub(crate) threads: usize,
}

impl Backdrop {
    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View) -> Result<(), Error> {
        let mut regions = self.dimension.regions().map_err(|it| Error::Reading(it.to_string()))?;
        regions.retain(|&region| view.chunks().intersection(Rect::chunks_of(region)).is_some());
        let zoom = (view.blocks_per_pixel() as u32).max(1).ilog2();
        let threads = self.threads.min(regions.len());
        let shared = Mutex::new((canvas, regions));
        let shared = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let (mut painter, next) = (Painter::default(), || shared().1.pop());
            while let Some(region) = next() {
                let painted = painter.paint(&self.dimension, self.roof, region, zoom);
                let picture = painted.picture.halved(zoom);
                place(shared().0, view, region, &picture);
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        Ok(())
    }
}

/// Gives each pixel whose middle lies in the region the picture's colour there.
fn place(canvas: &mut Canvas, view: &View, region: RegionPos, picture: &Picture) {
    let edges =
        |axis, at: i32| [at, at + 1].map(|it| view.pixel(axis, SIDE as f64 * f64::from(it)));
    let (across, down) = (edges(0, region.x), edges(1, region.z));
    let pixels = |edges: [f64; 2], most| edges.map(|it| ((it - 0.5).ceil() as i32).clamp(0, most));
    let ([left, right], [top, bottom]) =
        (pixels(across, view.width()), pixels(down, view.height()));
    let source = |pixel: i32, [start, end]: [f64; 2]| {
        ((f64::from(pixel) + 0.5 - start) / (end - start) * picture.side() as f64) as usize
    };
    canvas.overlay(INSET + Point::new(left, top), right - left, bottom - top, |x, y| {
        let row = picture.row(source(y - INSET.y, down).min(picture.side() - 1));
        row.get(source(x - INSET.x, across)).copied().unwrap_or(CLEAR)
    });
}
