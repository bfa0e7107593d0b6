//! Everything around the land: title, coordinates, legend, compass and scale.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Triangle};
use embedded_graphics::text::Alignment;

use crate::canvas::{CHAR, Canvas, Ink};
use crate::error::Error;
use crate::kind::{Kind, Style, draw_cell};
use crate::outline::Role;
use crate::view::{INSET, View};

const LEGEND_WIDTH: i32 = 36 * CHAR;
const LEGEND_HEIGHT: i32 = 514;
const GAP: i32 = 28;
const LINE: i32 = 24;
const SWATCH: i32 = 16;

pub(crate) struct Legend<'a> {
    pub(crate) title: &'a str,
    /// Chunks of each of [`Kind::ALL`].
    pub(crate) counts: [u64; Kind::LISTED.len()],
    pub(crate) outlines: Vec<Role>,
    pub(crate) has_spawn: bool,
    pub(crate) style: Style,
}

pub(crate) fn blank_page(view: &View) -> Result<Canvas, Error> {
    let width = INSET.x + view.width() + GAP + LEGEND_WIDTH + GAP;
    Canvas::new(width, INSET.y + view.height().max(LEGEND_HEIGHT) + GAP)
}

/// Labelled ticks, and grid lines for the land to be drawn over.
pub(crate) fn draw_grid(canvas: &mut Canvas, view: &View) {
    let step = view.round_length(11 * CHAR + 3);
    for (axis, length) in [view.width(), view.height()].into_iter().enumerate() {
        let first = (view.origin()[axis] / step as f64).ceil() as i64;
        let ticks = (first..).map(|n| (n * step, view.pixel(axis, (n * step) as f64) as i32));
        for (block, pixel) in ticks.take_while(|&(_, pixel)| pixel < length) {
            if axis == 0 {
                let at = INSET + Point::new(pixel, 0);
                canvas.fill(at, 1, view.height(), Ink::Pale);
                canvas.fill(at - Point::new(0, 6), 1, 6, Ink::Black);
                canvas.text(&format!("x={block}"), at - Point::new(0, 16), Alignment::Center);
            } else {
                let at = INSET + Point::new(0, pixel);
                canvas.fill(at, view.width(), 1, Ink::Pale);
                canvas.fill(at - Point::new(6, 0), 6, 1, Ink::Black);
                canvas.text(&format!("z={block}"), at - Point::new(10, 0), Alignment::Right);
            }
        }
    }
    canvas.frame(INSET, view.width(), view.height(), Ink::Grey);
}

impl Legend<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.heading(&self.title.replace(char::is_control, "?"), Point::new(INSET.x, 20));
        let mut at = INSET + Point::new(view.width() + GAP, SWATCH / 2);
        canvas.heading("Chunks of 16×16 blocks", at);

        let label = Point::new(SWATCH + 10, 0);
        let swatch = Point::new(0, -SWATCH / 2);
        for (kind, count) in Kind::LISTED.into_iter().zip(self.counts) {
            if count > 0 || kind == Kind::Safe {
                at.y += LINE;
                canvas.fill(at + swatch, SWATCH, SWATCH, Ink::Grey);
                draw_cell(canvas, at + swatch, SWATCH, kind, self.style);
                canvas.frame(at + swatch, SWATCH, SWATCH, Ink::Grey);
                canvas.text(kind.label(), at + label, Alignment::Left);
                canvas.text(&grouped(count), at + Point::new(LEGEND_WIDTH, 0), Alignment::Right);
            }
        }
        at.y += LINE;
        canvas.frame(at + swatch, SWATCH, SWATCH, Ink::Grey);
        canvas.text("Not generated", at + label, Alignment::Left);
        for role in &self.outlines {
            at.y += LINE;
            canvas.paint(at - Point::new(0, 1), SWATCH, 2, |x, _| role.ink_at(x - at.x));
            canvas.text(role.label(), at + label, Alignment::Left);
        }
        if self.has_spawn {
            at.y += LINE;
            draw_spawn(canvas, at + Point::new(SWATCH / 2, 0));
            canvas.text("Spawn", at + label, Alignment::Left);
        }
        draw_compass_and_scale(canvas, view, at + Point::new(0, 2 * LINE));
    }
}

/// A bull's eye, which no chunk looks like.
pub(crate) fn draw_spawn(canvas: &mut Canvas, at: Point) {
    for (diameter, ink) in [(17, Ink::White), (15, Ink::Black), (11, Ink::White), (5, Ink::Black)] {
        let circle = Circle::with_center(at, diameter);
        let Ok(()) = circle.into_styled(PrimitiveStyle::with_fill(ink)).draw(canvas);
    }
}

fn draw_compass_and_scale(canvas: &mut Canvas, view: &View, at: Point) {
    canvas.heading("N", at + Point::new(4, 0));
    let tip = at + Point::new(8, 10);
    let arrow = Triangle::new(tip, tip + Point::new(-7, 22), tip + Point::new(7, 22));
    let Ok(()) = arrow.into_styled(PrimitiveStyle::with_fill(Ink::Black)).draw(canvas);

    let blocks = view.round_length(80);
    let pixels = (blocks as f64 / view.blocks_per_pixel()).round() as i32;
    let bar = at + Point::new(48, 26);
    canvas.fill(bar, pixels / 2, 6, Ink::Black);
    canvas.frame(bar, pixels, 6, Ink::Black);
    let length = format!("{} block{}", grouped(blocks as u64), if blocks == 1 { "" } else { "s" });
    canvas.text(&length, bar - Point::new(0, 14), Alignment::Left);
    if view.cell_chunks > 1 {
        let note = format!("One pixel is {0}×{0} chunks.", view.cell_chunks);
        canvas.text(&note, at + Point::new(0, 56), Alignment::Left);
    }
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
