//! The sheet that a map is drawn on, and its PNG.

use std::convert::Infallible;
use std::io::{self, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::{FONT_9X15, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

use crate::error::{Error, try_vec};
use crate::picture::{Rgb, Rgba, blend};

/// The width of a character, in pixels.
pub(crate) const CHAR: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    White,
    Grey,
    Pale,
    Black,
    Green,
    Blue,
    Sky,
    Vermilion,
    Orange,
    Yellow,
    Pink,
    Wine,
}

/// In the order of [`Ink`]. The hues are Okabe and Ito's, moved apart in lightness.
const PALETTE: [Rgb; 12] = [
    [0xff, 0xff, 0xff],
    [0x9a, 0x9a, 0x9a],
    [0xd2, 0xd6, 0xd6],
    [0x00, 0x00, 0x00],
    [0x00, 0x9e, 0x73],
    [0x14, 0x50, 0xa0],
    [0x6e, 0xc3, 0xff],
    [0xc8, 0x46, 0x00],
    [0xe6, 0x9f, 0x00],
    [0xff, 0xf2, 0x3c],
    [0xbe, 0x73, 0xb4],
    [0x66, 0x11, 0x33],
];

impl Ink {
    pub(crate) fn rgb(self) -> Rgb {
        PALETTE[self as usize]
    }
}

impl PixelColor for Ink {
    type Raw = ();
}

pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub(crate) fn new(width: i32, height: i32) -> Result<Self, Error> {
        let size = Size::new(width as u32, height as u32);
        Ok(Self { size, pixels: try_vec(Ink::White.rgb(), (width * height) as usize)? })
    }

    /// Paints the part of a rectangle that is on the canvas.
    pub(crate) fn paint(
        &mut self,
        at: Point,
        width: i32,
        height: i32,
        ink: impl Fn(i32, i32) -> Ink,
    ) {
        self.change(at, width, height, |x, y, _| ink(x, y).rgb());
    }

    /// The same with colours that what is there shows through.
    pub(crate) fn overlay(
        &mut self,
        at: Point,
        width: i32,
        height: i32,
        colour: impl Fn(i32, i32) -> Rgba,
    ) {
        self.change(at, width, height, |x, y, below| blend(below, colour(x, y)));
    }

    fn change(&mut self, at: Point, width: i32, height: i32, new: impl Fn(i32, i32, Rgb) -> Rgb) {
        let (columns, rows) = (self.size.width as i32, self.size.height as i32);
        let (left, right) = (at.x.clamp(0, columns), (at.x + width).clamp(0, columns));
        for y in at.y.max(0)..(at.y + height).min(rows) {
            let row =
                &mut self.pixels[(y * columns + left) as usize..(y * columns + right) as usize];
            for (x, pixel) in (left..).zip(row) {
                *pixel = new(x, y, *pixel);
            }
        }
    }

    pub(crate) fn fill(&mut self, at: Point, width: i32, height: i32, ink: Ink) {
        self.paint(at, width, height, |_, _| ink);
    }

    /// A line one pixel wide, just outside the rectangle.
    pub(crate) fn frame(&mut self, at: Point, width: i32, height: i32, ink: Ink) {
        self.fill(at + Point::new(-1, -1), width + 2, 1, ink);
        self.fill(at + Point::new(-1, height), width + 2, 1, ink);
        self.fill(at + Point::new(-1, 0), 1, height, ink);
        self.fill(at + Point::new(width, 0), 1, height, ink);
    }

    /// Text whose middle line passes through `at`.
    pub(crate) fn text(&mut self, text: &str, at: Point, alignment: Alignment) {
        let layout = TextStyleBuilder::new().alignment(alignment).baseline(Baseline::Middle);
        let font = MonoTextStyle::new(&FONT_9X15, Ink::Black);
        let Ok(_) = Text::with_text_style(text, at, font, layout.build()).draw(self);
    }

    pub(crate) fn heading(&mut self, text: &str, at: Point) {
        let font = MonoTextStyle::new(&FONT_9X15_BOLD, Ink::Black);
        let Ok(_) = Text::with_baseline(text, at, font, Baseline::Middle).draw(self);
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut png = Buffer::default();
        let encoded = self.encode(&mut png);
        if png.out_of_memory {
            return Err(Error::OutOfMemory);
        }
        encoded.map(|()| png.bytes).map_err(Error::encoding)
    }

    fn encode(&self, png: &mut Buffer) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(png, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        // Most rows repeat the one above, which the quickest setting already packs well.
        encoder.set_compression(png::Compression::Fastest);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        // Given the whole image at once, the encoder would collect its output in a `Vec` of its own.
        let mut rows = writer.stream_writer()?;
        rows.write_all(self.pixels.as_flattened())?;
        rows.finish()?;
        writer.finish()
    }
}

/// Bytes in memory. The encoder's compressor panics on a failed write, so a failure is only noted.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    out_of_memory: bool,
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out_of_memory = self.out_of_memory || self.bytes.try_reserve(bytes.len()).is_err();
        if !self.out_of_memory {
            self.bytes.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, ink) in pixels {
            self.fill(at, 1, 1, ink);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Normal sight, then full protanopia, deuteranopia and tritanopia (Machado et al., 2009).
    const SIGHTS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    /// Linear sRGB to XYZ, relative to white.
    const XYZ: Matrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];

    fn lab(colour: [u8; 3], sight: Matrix) -> [f64; 3] {
        let apply = |m: Matrix, v: [f64; 3]| {
            m.map(|row| (row[0] * v[0] + row[1] * v[1] + row[2] * v[2]).clamp(0.0, 1.0))
        };
        let linear = colour.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
        let curve = |t: f64| if t > 0.008_856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 };
        let [x, y, z] = apply(XYZ, apply(sight, linear)).map(curve);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn the_colours_of_land_differ_for_every_kind_of_sight() {
        let land = &PALETTE[Ink::Pale as usize..];
        for sight in SIGHTS {
            for (index, &a) in land.iter().enumerate() {
                for &b in &land[..index] {
                    let (p, q) = (lab(a, sight), lab(b, sight));
                    let distance = (p[0] - q[0]).hypot(p[1] - q[1]).hypot(p[2] - q[2]);
                    assert!(
                        distance > 15.0,
                        "{a:x?} and {b:x?} are {distance:.1} apart in {sight:?}"
                    );
                }
            }
        }
    }
}
