//! A square of pixels that may be seen through, and its PNG.

use std::io::Cursor;

use crate::error::Error;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];
pub(crate) type Rgb = [u8; 3];

pub(crate) const CLEAR: Rgba = [0; 4];

pub(crate) const fn with_opacity([red, green, blue]: Rgb, opacity: u8) -> Rgba {
    [red, green, blue, opacity]
}

/// `below` as it is seen through `above`.
#[inline]
pub(crate) fn blend(below: Rgb, above: Rgba) -> Rgb {
    let opacity = u16::from(above[3]);
    let mix = |i: usize| u16::from(above[i]) * opacity + u16::from(below[i]) * (255 - opacity);
    std::array::from_fn(|i| (mix(i) / 255) as u8)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    side: usize,
    pixels: Vec<Rgba>,
}

impl Picture {
    pub(crate) fn clear(side: usize) -> Self {
        Self { side, pixels: vec![CLEAR; side * side] }
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.pixels)
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[Rgba] {
        &self.pixels[y * self.side..][..self.side]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [Rgba] {
        &mut self.pixels[y * self.side..][..self.side]
    }

    /// Halves the side so many times, but not below one pixel. For pixels that are opaque or clear:
    /// a pixel is the mean of the opaque ones that it stands for, so that a speck of land stays.
    pub(crate) fn halved(mut self, times: u32) -> Self {
        for _ in 0..times.min(self.side.ilog2()) {
            let mut half = Self::clear(self.side / 2);
            for y in 0..half.side {
                let pairs = |y| self.row(y).as_chunks::<2>().0;
                let squares = pairs(2 * y).iter().zip(pairs(2 * y + 1));
                for (pixel, (&[a, b], &[c, d])) in half.row_mut(y).iter_mut().zip(squares) {
                    let sum =
                        |i: usize| [a, b, c, d].iter().map(|it| u16::from(it[i])).sum::<u16>();
                    let mean = |opaque| [0, 1, 2].map(|i| (sum(i) / opaque) as u8);
                    *pixel = match sum(3) / 255 {
                        0 => CLEAR,
                        4 => with_opacity(mean(4), 255),
                        opaque => with_opacity(mean(opaque), 255),
                    };
                }
            }
            self = half;
        }
        self
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.side as u32, self.side as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header().map_err(Error::encoding)?;
        writer.write_image_data(self.pixels.as_flattened()).map_err(Error::encoding)?;
        writer.finish().map_err(Error::encoding)?;
        Ok(png)
    }

    /// The inverse of [`to_png`](Self::to_png).
    pub(crate) fn from_png(png: &[u8]) -> Result<Self, Error> {
        let mut reader =
            png::Decoder::new(Cursor::new(png)).read_info().map_err(Error::encoding)?;
        let mut picture = Self::clear(reader.info().width as usize);
        reader.next_frame(picture.pixels.as_flattened_mut()).map_err(Error::encoding)?;
        Ok(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speck_keeps_its_colour_from_any_height() {
        let mut picture = Picture::clear(8);
        picture.row_mut(6)[..2].copy_from_slice(&[[10, 20, 30, 255], [30, 40, 50, 255]]);
        assert_eq!(picture.clone().halved(2).pixels, [CLEAR, CLEAR, [20, 30, 40, 255], CLEAR]);
        assert_eq!(picture.halved(9).pixels, [[20, 30, 40, 255]]);
    }
}
