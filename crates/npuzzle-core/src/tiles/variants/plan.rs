//! Which tables to build for a goal, from the smallest to the largest.

use crate::tiles::puzzle::Metric;
use crate::tiles::tables::Layout;
use crate::tiles::tables::abstraction::Abstraction;

/// The estimates of a tier. Each is a sum of tables, and the greatest counts.
pub(super) type Plan = Vec<Vec<Abstraction>>;

/// The most bytes of one table in each tier.
const TABLE_BYTES: [usize; 5] = [10_000, 120_000, 1_300_000, 13_000_000, 160_000_000];

/// The plans of a goal, each stronger than the one before.
pub(super) fn plans(goal: Abstraction) -> Vec<Plan> {
    let mut plans = TABLE_BYTES.map(|bytes| plan(goal, bytes)).to_vec();
    plans.dedup();
    plans
}

fn plan(goal: Abstraction, bytes: usize) -> Plan {
    let whole = vec![merged(goal, bytes)];
    if goal.metric == Metric::Multi || fits(goal, bytes) {
        return vec![whole];
    }
    let mut plan = vec![
        partition(goal, bytes, |(row, column)| (row, column)),
        partition(goal, bytes, |(row, column)| (column, row)),
        whole,
    ];
    plan.dedup();
    plan
}

fn fits(abstraction: Abstraction, bytes: usize) -> bool {
    abstraction.bytes().is_some_and(|needed| needed <= bytes)
}

/// The goal with neighbouring kinds made alike until its table fits. It counts every move.
fn merged(mut goal: Abstraction, bytes: usize) -> Abstraction {
    while !fits(goal, bytes) {
        let counts = goal.counts();
        let kinds = counts.iter().rposition(|&count| count > 0).unwrap_or(0) as u8;
        let pairs = (1..=kinds).flat_map(|one| (1..one).map(move |other| (one, other)));
        let Some((one, other)) = pairs.min_by_key(|&(one, other)| spread(goal, one, other)) else {
            break;
        };
        goal = goal.regrouped(|kind| if kind == one { other } else { kind });
    }
    goal
}

/// The sum of the distances between the cells of two kinds.
fn spread(goal: Abstraction, one: u8, other: u8) -> usize {
    let cells = |kind| (0..goal.size.cells()).filter(move |&cell| goal.kinds[cell] == kind);
    cells(one).flat_map(|from| cells(other).map(move |to| goal.size.distance(from, to))).sum()
}

/// Tables that can be added: each takes as many kinds as fit, in the order of their cells.
fn partition(
    goal: Abstraction,
    bytes: usize,
    order: impl Fn((usize, usize)) -> (usize, usize),
) -> Vec<Abstraction> {
    let mut cells: Vec<usize> = (0..goal.size.cells()).collect();
    cells.sort_by_key(|&cell| order(goal.size.position(cell)));
    let with = |kept: &Layout| goal.regrouped(|kind| kept[usize::from(kind)]);
    let mut groups: Vec<Layout> = Vec::new();
    for kind in cells.into_iter().map(|cell| goal.kinds[cell]).filter(|&kind| kind != 0) {
        let place = usize::from(kind);
        if groups.iter().any(|group| group[place] != 0) {
            continue;
        }
        let has_room = |group: &Layout| {
            let mut larger = *group;
            larger[place] = kind;
            fits(with(&larger), bytes)
        };
        if !groups.iter().any(has_room) && has_room(&Layout::default()) {
            groups.push(Layout::default());
        }
        if let Some(group) = groups.iter_mut().find(|group| has_room(group)) {
            group[place] = kind;
        }
    }
    groups.iter().map(with).collect()
}
