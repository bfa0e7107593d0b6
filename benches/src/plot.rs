//! Line charts as SVG.

use std::fmt;

use serde::Serialize;

use crate::{Quantity, Unit};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 68.0;
const BOTTOM: f64 = HEIGHT - 46.0;

/// Colours that stay apart under colour blindness, with dashes and the radius of the dots. The
/// third line's are large, because two baselines often coincide.
const STROKES: [(&str, &str, u8); 4] = [
    ("#0072b2", "none", 3),
    ("#d55e00", "7 3", 3),
    ("#009e73", "2 3", 5),
    ("#cc79a7", "9 3 2 3", 3),
];

/// A line chart on logarithmic axes. It prints as SVG.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plot {
    /// The name of the SVG file, without its extension.
    pub name: String,
    /// The heading.
    pub title: String,
    /// What the horizontal axis counts.
    pub x_label: String,
    /// The unit of the vertical axis.
    pub y_unit: Unit,
    /// The lines. Ours comes first.
    pub series: Vec<Series>,
}

/// One line of a [`Plot`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    /// The name in the legend.
    pub name: String,
    /// Positive `(x, y)` pairs, from left to right.
    pub points: Vec<(f64, f64)>,
}

/// The least and the greatest decimal logarithm of `values`.
fn log_bounds(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let logs = values.map(f64::log10);
    (logs.clone().reduce(f64::min).unwrap_or(0.0), logs.reduce(f64::max).unwrap_or(0.0))
}

fn text(f: &mut fmt::Formatter<'_>, (x, y): (f64, f64), style: &str, text: &str) -> fmt::Result {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{text}</text>"#)
}

fn line(f: &mut fmt::Formatter<'_>, points: &[(f64, f64)], style: &str) -> fmt::Result {
    let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    writeln!(f, r#"<polyline points="{}" fill="none" {style}/>"#, points.join(" "))
}

impl fmt::Display for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GRID: &str = r##"stroke="#ddd""##;
        const CENTRED: &str = r#"text-anchor="middle""#;
        let points = self.series.iter().flat_map(|series| &series.points);
        let (left, right) = log_bounds(points.clone().map(|point| point.0));
        let (low, high) = log_bounds(points.map(|point| point.1));
        let (left, right) = (left - 0.06, right + 0.06);
        let (low, high) = (low.floor(), high.floor() + 1.0);
        let x_of = |x: f64| LEFT + (RIGHT - LEFT) * (x.log10() - left) / (right - left);
        let y_of = |y: f64| BOTTOM - (BOTTOM - TOP) * (y.log10() - low) / (high - low);

        let size = format!(r#"width="{WIDTH}" height="{HEIGHT}""#);
        let font = r##"font-family="sans-serif" font-size="12" fill="#222""##;
        let view = format!(r#"viewBox="0 0 {WIDTH} {HEIGHT}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} {font}>"#)?;
        // Without a background, the text would vanish on a dark page.
        writeln!(f, r##"<rect {size} fill="#fff"/>"##)?;
        text(f, (16.0, 24.0), r#"font-size="15" font-weight="bold""#, &self.title)?;

        for value in (low as i32..=high as i32).map(|power| 10_f64.powi(power)) {
            let (y, label) = (y_of(value), Quantity::new(value, self.y_unit).to_string());
            line(f, &[(LEFT, y), (RIGHT, y)], GRID)?;
            text(f, (LEFT - 6.0, y + 4.0), r#"text-anchor="end""#, &label)?;
        }
        for &(value, _) in self.series.iter().take(1).flat_map(|ours| &ours.points) {
            let (x, label) = (x_of(value), Quantity::new(value, Unit::Count).to_string());
            line(f, &[(x, TOP), (x, BOTTOM)], GRID)?;
            text(f, (x, BOTTOM + 16.0), CENTRED, &label)?;
        }
        text(f, (LEFT.midpoint(RIGHT), HEIGHT - 10.0), CENTRED, &self.x_label)?;

        // Backwards, so that our line lies on top.
        for (at, series) in self.series.iter().enumerate().rev() {
            let (colour, dashes, dot) = STROKES[at % STROKES.len()];
            let style =
                format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
            let points: Vec<_> = series.points.iter().map(|&(x, y)| (x_of(x), y_of(y))).collect();
            line(f, &points, &style)?;
            for (x, y) in points {
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{dot}" fill="{colour}"/>"#)?;
            }
            let x = 16.0 + (RIGHT - 16.0) * at as f64 / self.series.len() as f64;
            line(f, &[(x, 44.0), (x + 26.0, 44.0)], &style)?;
            text(f, (x + 31.0, 48.0), "", &series.name)?;
        }
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_lies_on_its_grid_line_and_text_stays_text() {
        let series = Series { name: "a<b".into(), points: vec![(1.0, 10.0), (10.0, 500.0)] };
        let (name, title, x_label) = Default::default();
        let svg =
            Plot { name, title, x_label, y_unit: Unit::Nanos, series: vec![series] }.to_string();
        assert!(svg.contains(&format!(r#"cy="{BOTTOM:.1}""#)), "{svg}");
        assert!(svg.contains(">10 ns<") && svg.contains(">1 µs<") && svg.contains(">a&lt;b<"));
    }
}
