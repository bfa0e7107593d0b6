//! Points on a map as SVG.

use std::fmt;

/// Dots in a square around the origin. It prints as SVG.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scatter {
    /// The file's name, without `.svg`.
    pub name: String,
    /// Half the side of the square.
    pub radius: i32,
    /// The dots, as `(x, z)`.
    pub points: Vec<(i32, i32)>,
}

impl fmt::Display for Scatter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SIZE: &str = r#"width="512" height="512""#;
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {SIZE} viewBox="0 0 512 512">"#)?;
        writeln!(f, r##"<rect {SIZE} fill="#fff"/>"##)?;
        // A line of no length with round ends is the shortest way to write a dot.
        write!(f, r##"<path stroke="#0072b2" stroke-width="3" stroke-linecap="round" d=""##)?;
        let pixel =
            |at: i32| (i64::from(at) + i64::from(self.radius)) * 256 / i64::from(self.radius);
        self.points.iter().try_for_each(|&(x, z)| write!(f, "M{} {}h0", pixel(x), pixel(z)))?;
        writeln!(f, "\"/>\n</svg>")
    }
}
