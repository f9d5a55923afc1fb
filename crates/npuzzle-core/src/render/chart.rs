//! The charts of a comparison. Keys are left to the page, so no user's text comes near the plots.

use std::collections::HashSet;
use std::error::Error;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::figure::label;
use super::{numbers, overview, words};
use crate::analysis::{Row, Table};
use crate::search::Algorithm;

const SIZE: (u32, u32) = (520, 360);
/// Okabe and Ito's colours, which stay apart for colour-blind readers. Wine replaces their yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(136, 34, 85),
    RGBColor(0, 0, 0),
];
const GREY: RGBColor = RGBColor(148, 163, 184);

#[derive(Debug)]
pub(super) struct Chart {
    pub title: String,
    pub caption: &'static str,
    pub svg: String,
    /// Each line's colour and name.
    pub key: Vec<(String, String)>,
}

struct Series {
    name: String,
    colour: RGBColor,
    points: Vec<(f64, f64)>,
}

impl Series {
    /// A line in the colour for `place`, unless it has no points.
    fn new(name: String, place: usize, points: Vec<(f64, f64)>) -> Option<Self> {
        (!points.is_empty()).then(|| Self { name, colour: COLOURS[place % COLOURS.len()], points })
    }
}

impl Chart {
    /// Nodes against depth for each algorithm that has several rows, and for the rest together.
    /// Then the heuristics. A chart with no points is left out.
    pub fn all(table: &Table) -> Vec<Self> {
        let mut groups: Vec<(Option<Algorithm>, Vec<&Row>)> = Vec::new();
        for row in &table.rows {
            let kin = table.rows.iter().filter(|other| other.algorithm == row.algorithm).count();
            let family = (kin > 1).then_some(row.algorithm);
            match groups.iter_mut().find(|group| group.0 == family) {
                Some(group) => group.1.push(row),
                None => groups.push((family, vec![row])),
            }
        }
        // One scale serves all, so that the charts can be compared.
        let most = table.rows.iter().flat_map(effort).map(|point| point.1).fold(10.0, f64::max);
        let named = heuristics(&table.rows);
        let growth =
            groups.iter().filter_map(|(family, rows)| Self::growth(*family, rows, &named, most));
        growth.chain(Self::estimates(&named)).collect()
    }

    fn growth(family: Option<Algorithm>, rows: &[&Row], named: &[&Row], most: f64) -> Option<Self> {
        // A heuristic keeps its colour from chart to chart, wherever it tells the lines apart.
        let is_by_heuristic =
            family.is_some() && heuristics(rows.iter().copied()).len() == rows.len();
        let line = |(place, row): (usize, &&Row)| {
            let known = named.iter().position(|other| other.heuristic == row.heuristic);
            Series::new(
                overview::name(row),
                known.filter(|_| is_by_heuristic).unwrap_or(place),
                effort(row),
            )
        };
        let lines: Vec<_> = rows.iter().enumerate().filter_map(line).collect();
        let scale = (1.0..10_f64.powf(most.log10().ceil())).log_scale();
        Some(Self {
            title: format!(
                "Nodes against depth: {}",
                family.map_or("algorithms", words::algorithm)
            ),
            caption: "The scale is logarithmic, so a straight line is exponential growth. A point \
                      is missing where the search was stopped.",
            svg: plot(&lines, ["Length of the optimal solution", "Mean nodes generated"], scale)?,
            key: key(lines),
        })
    }

    fn estimates(named: &[&Row]) -> Option<Self> {
        let line = |(place, row): (usize, &&Row)| {
            let points = row.estimates.values().map(|at| (at.mean_distance(), at.mean_estimate()));
            let points = points.filter(|point| point.1.is_finite()).collect();
            Series::new(label(row.heuristic.as_ref()?), place, points)
        };
        let mut lines: Vec<_> = named.iter().enumerate().filter_map(line).collect();
        let farthest = points(&lines).map(|point| point.0).reduce(f64::max)?;
        let diagonal = vec![(0.0, 0.0), (farthest, farthest)];
        lines.insert(
            0,
            Series { name: "the true distance".to_owned(), colour: GREY, points: diagonal },
        );
        let highest = points(&lines).map(|point| point.1).fold(1.0, f64::max);
        Some(Self {
            title: "Estimate against true distance".to_owned(),
            caption: "Measured on the states along optimal solutions. An admissible heuristic never \
                      rises above the grey line, and the nearer it comes, the less is searched.",
            svg: plot(&lines, ["True distance", "Mean estimate"], 0.0..highest * 1.04)?,
            key: key(lines),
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

fn key(lines: Vec<Series>) -> Vec<(String, String)> {
    let entry = |Series { name, colour: RGBColor(red, green, blue), .. }| {
        (format!("rgb({red} {green} {blue})"), name)
    };
    lines.into_iter().map(entry).collect()
}

/// An SVG element of the lines, if they have any points.
fn plot<Y>(lines: &[Series], axes: [&str; 2], scale: Y) -> Option<String>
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
            .x_desc(axes[0])
            .y_desc(axes[1])
            .draw()?;
        // Each line has smaller dots than the one under it, so that equal points all show.
        for (layer, line) in (0..lines.len() as u32).rev().zip(lines) {
            let (style, points) = (line.colour.filled().stroke_width(2), line.points.clone());
            let size = if line.colour == GREY { 0 } else { 2 + layer.min(6) / 2 };
            chart.draw_series(LineSeries::new(points, style).point_size(size))?;
        }
        Ok(area.present()?)
    };
    draw(&mut svg).expect("drawing into a string cannot fail");
    Some(svg)
}
