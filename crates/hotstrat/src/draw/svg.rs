//! Pictures as SVG.

use itertools::Itertools;
use quick_xml::escape::escape;

use super::{Ink, MARGIN, Mark, Pen, Picture, Point, TEXT};

fn colour(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn stroke(Pen { ink, width, is_dashed }: Pen) -> String {
    format!(
        r#" stroke="{}" stroke-width="{width}"{}"#,
        colour(ink),
        if is_dashed { r#" stroke-dasharray="6 4""# } else { "" }
    )
}

fn list(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).join(" ")
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Line(points, pen) => format!(r#"<polyline points="{}" fill="none"{}/>"#, list(points), stroke(*pen)),
        Mark::Curve(points, pen) => {
            format!(r#"<path d="M{} C{}" fill="none"{}/>"#, list(&points[..1]), list(&points[1..]), stroke(*pen))
        }
        Mark::Polygon(points, ink) => format!(r#"<polygon points="{}" fill="{}"/>"#, list(points), colour(*ink)),
        Mark::Box { centre: [x, y], size: [width, height], radius, fill, pen } => {
            let (left, top, fill, pen) =
                (x - width / 2.0, y - height / 2.0, colour(*fill), pen.map(stroke).unwrap_or_default());
            format!(
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{fill}"{pen}/>"#
            )
        }
        Mark::Label { at: [x, y], anchor, text, ink } => {
            let (anchor, baseline) = (["start", "middle", "end"][(2.0 * anchor) as usize], y + 0.35 * TEXT);
            format!(
                r#"<text x="{x:.1}" y="{baseline:.1}" text-anchor="{anchor}" fill="{}">{}</text>"#,
                colour(*ink),
                escape(&text.plain)
            )
        }
    }
}

impl Picture {
    /// The picture as an SVG file, on white.
    pub fn to_svg(&self) -> String {
        let (corner, size) = self.frame();
        let ([x, y], [width, height]) =
            (corner.map(|at| (at - MARGIN).floor()), size.map(|length| (length + 2.0 * MARGIN).ceil()));
        let head = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}""#
            ),
            format!(
                r#" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{TEXT}" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escape(&self.title)),
            format!(r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#ffffff"/>"##),
        ];
        head.into_iter().chain(self.marks.iter().map(element)).chain(["</svg>\n".into()]).join("\n")
    }
}
