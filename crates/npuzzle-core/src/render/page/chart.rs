//! The charts of a comparison. Keys are left to the page, so no user's text comes near the plots.

use std::collections::HashSet;
use std::error::Error;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use crate::analysis::Row;
use crate::render::language::Language;
use crate::render::overview::Overview;
use crate::render::{numbers, words};
use crate::search::Algorithm;

const SIZE: (u32, u32) = (520, 360);
/// Okabe and Ito's colours, which stay apart for colour-blind readers. Violet and olive replace
/// their yellow and black, so that all show on both white and black.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(130, 90, 230),
    RGBColor(140, 140, 40),
];
const GREY: RGBColor = RGBColor(148, 163, 184);
/// The part of a turn between one further hue and the next. No multiple of it is a whole turn.
const GOLDEN_ANGLE: f64 = 0.381_966;

#[derive(Debug)]
pub(super) struct Chart {
    pub title: String,
    pub caption: String,
    pub svg: String,
    pub series: Vec<Series>,
}

/// One line of a chart.
#[derive(Debug)]
pub(super) struct Series {
    pub name: String,
    pub colour: RGBColor,
    pub marker: Option<Marker>,
    points: Vec<(f64, f64)>,
}

/// Shapes tell lines apart where their colours are alike, or are printed in grey.
#[derive(Clone, Copy, Debug)]
pub(super) enum Marker {
    Circle,
    Triangle,
    Cross,
}

impl Series {
    /// A line in a style that only `place` has, unless it has no points.
    fn new(name: String, place: usize, points: Vec<(f64, f64)>) -> Option<Self> {
        let colour = COLOURS.get(place).copied().unwrap_or_else(|| {
            let (red, green, blue) = HSLColor(place as f64 * GOLDEN_ANGLE % 1.0, 0.75, 0.47).rgb();
            RGBColor(red, green, blue)
        });
        let marker = Some([Marker::Circle, Marker::Triangle, Marker::Cross][place % 3]);
        (!points.is_empty()).then_some(Self { name, colour, marker, points })
    }
}

impl Chart {
    /// Nodes against depth for each algorithm that has several rows, and for the rest together.
    /// Then the heuristics. A chart with no points is left out.
    pub fn all(overview: &Overview<'_>) -> Vec<Self> {
        let rows = &overview.charted.rows;
        let mut groups: Vec<(Option<Algorithm>, Vec<&Row>)> = Vec::new();
        for row in rows {
            let kin = rows.iter().filter(|other| other.algorithm == row.algorithm).count();
            let family = (kin > 1).then_some(row.algorithm);
            match groups.iter_mut().find(|group| group.0 == family) {
                Some(group) => group.1.push(row),
                None => groups.push((family, vec![row])),
            }
        }
        let growth =
            groups.iter().filter_map(|(family, rows)| Self::growth(overview, *family, rows));
        growth.chain(Self::estimates(overview.language, &heuristics(rows))).collect()
    }

    fn growth(overview: &Overview<'_>, family: Option<Algorithm>, rows: &[&Row]) -> Option<Self> {
        let (language, all_rows) = (overview.language, &overview.charted.rows);
        // A heuristic keeps its colour from chart to chart, wherever it tells the lines apart.
        let named = heuristics(all_rows);
        let is_by_heuristic =
            family.is_some() && heuristics(rows.iter().copied()).len() == rows.len();
        let line = |(place, row): (usize, &&Row)| {
            let known = named.iter().position(|other| other.heuristic == row.heuristic);
            let place = known.filter(|_| is_by_heuristic).unwrap_or(place);
            Series::new(overview.name(row), place, effort(row))
        };
        let series: Vec<_> = rows.iter().enumerate().filter_map(line).collect();
        // One scale serves all, so that the charts can be compared.
        let most = all_rows.iter().flat_map(effort).map(|point| point.1).fold(10.0, f64::max);
        let scale = (1.0..10_f64.powf(most.log10().ceil())).log_scale();

        let mut caption = vec![language.growth_caption()];
        if rows.iter().any(|row| row.stopped > 0) {
            caption.push(language.missing_if_stopped());
        }
        let charted = |row: &Row| row.by_depth.values().map(|effort| effort.count()).sum::<u64>();
        if rows.iter().any(|row| charted(row) < row.solved.count()) {
            caption.push(language.missing_if_unproven());
        }
        let family = family.map(|family| words::algorithm(language, family));
        Some(Self {
            title: language.named(language.growth_chart(), family.unwrap_or(language.algorithms())),
            caption: caption.join(&language.space()),
            svg: plot(&series, [language.optimal_length(), language.mean_generated()], scale)?,
            series,
        })
    }

    fn estimates(language: Language, named: &[&Row]) -> Option<Self> {
        let line = |(place, row): (usize, &&Row)| {
            let points = row.estimates.values().map(|at| (at.mean_distance(), at.mean_estimate()));
            let points = points.filter(|point| point.1.is_finite()).collect();
            Series::new(words::heuristic(language, row.heuristic.as_ref()?), place, points)
        };
        let mut series: Vec<_> = named.iter().enumerate().filter_map(line).collect();
        let farthest = points(&series).map(|point| point.0).reduce(f64::max)?;
        let (name, diagonal) = (language.true_distance(), vec![(0.0, 0.0), (farthest, farthest)]);
        series.insert(0, Series { name, colour: GREY, marker: None, points: diagonal });
        let highest = points(&series).map(|point| point.1).fold(1.0, f64::max);
        let axes = [language.true_distance(), language.mean_estimate()];
        Some(Self {
            title: language.estimates_chart(),
            caption: language.estimates_caption(),
            svg: plot(&series, axes, 0.0..highest * 1.04)?,
            series,
        })
    }
}

fn effort(row: &Row) -> Vec<(f64, f64)> {
    let efforts = row.by_depth.iter().filter(|(depth, _)| **depth > 0);
    efforts.filter_map(|(&depth, effort)| Some((depth as f64, effort.mean_generated()?))).collect()
}

/// The first row with each heuristic.
fn heuristics<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a Row> {
    let mut seen = HashSet::new();
    rows.into_iter()
        .filter(|row| row.heuristic.as_ref().is_some_and(|name| seen.insert(name)))
        .collect()
}

fn points(lines: &[Series]) -> impl Iterator<Item = &(f64, f64)> {
    lines.iter().flat_map(|line| &line.points)
}

/// An SVG element of the lines, if they have any points.
fn plot<Y>(lines: &[Series], axes: [String; 2], scale: Y) -> Option<String>
where
    Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
{
    let widest = points(lines).map(|point| point.0).reduce(f64::max)?.max(1.0);
    let mut svg = String::new();
    let draw = |svg: &mut String| -> Result<(), Box<dyn Error>> {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(46)
            .y_label_area_size(92)
            .build_cartesian_2d(0.0..widest * 1.02, scale)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GREY.mix(0.3))
            .label_style(("sans-serif", 17))
            .x_labels((widest as usize + 1).min(10))
            .y_labels(8)
            .x_label_formatter(&|&value| numbers::number(value))
            .y_label_formatter(&|&value| match value {
                ..100.0 => numbers::number(value),
                _ => numbers::grouped(value),
            })
            .x_desc(&axes[0])
            .y_desc(&axes[1])
            .draw()?;
        // Each line has smaller markers than the one under it, so that equal points all show.
        for (layer, line) in (0..lines.len() as u32).rev().zip(lines) {
            let (style, size) = (line.colour.filled().stroke_width(2), 3 + layer.min(4) / 2);
            let points = line.points.iter().copied();
            chart.draw_series(LineSeries::new(points.clone(), style))?;
            let Some(marker) = line.marker else { continue };
            chart.draw_series(points.map(|point| match marker {
                Marker::Circle => Circle::new(point, size - 1, style).into_dyn(),
                Marker::Triangle => TriangleMarker::new(point, size + 1, style).into_dyn(),
                Marker::Cross => Cross::new(point, size - 1, style).into_dyn(),
            }))?;
        }
        Ok(area.present()?)
    };
    draw(&mut svg).expect("drawing into a string cannot fail");
    Some(svg)
}
