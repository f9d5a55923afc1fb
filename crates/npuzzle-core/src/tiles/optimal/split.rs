//! Cutting one pass into units of work, for threads, for other processes and for checkpoints.
//!
//! A unit is a trail from the start, and stands for every walk that begins with it. It says nothing
//! about tables, so a unit that was searched stays searched whatever tables come later.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::kernels::portable::BATCH;
use super::node::Node;
use super::packed_moves::PackedMoves;
use super::searcher::{Halt, Searcher};
use crate::lists::FastHash;

/// About the most memory that splitting takes for each unit.
pub(super) const BYTES_PER_UNIT: u64 = 600;

/// About `wanted` units that between them hold the least solution under the `ceilings`, if there is
/// one. Those likely to be largest come first.
///
/// It always divides the unit that is likely to be largest, and of two ways to one board keeps only
/// the lesser.
pub(super) fn split(
    searcher: &mut Searcher<'_>,
    root: &Node,
    ceilings: &[i16],
    wanted: usize,
) -> Result<Vec<PackedMoves>, Halt> {
    let mut least_trails = HashMap::with_capacity_and_hasher(2 * wanted, FastHash);
    let mut nodes = Vec::with_capacity(wanted + wanted / 8);
    let mut open = BinaryHeap::new();
    let (mut free_slots, mut undividable) = (Vec::new(), Vec::new());
    let (mut parents, mut children) = (Vec::new(), vec![*root]);
    loop {
        for child in children.drain(..) {
            let least = least_trails.entry(child.layout).or_insert(child.trail());
            *least = child.trail().min(*least);
            if *least == child.trail() {
                let slot = free_slots.pop().unwrap_or(nodes.len());
                nodes.resize(nodes.len().max(slot + 1), child);
                nodes[slot] = child;
                open.push((likely_size(&child, ceilings), Reverse(slot)));
            }
        }
        if open.is_empty() || open.len() + undividable.len() >= wanted {
            break;
        }
        parents.clear();
        for entry @ (_, Reverse(slot)) in
            std::iter::from_fn(|| open.pop()).take(searcher.allowance()?.min(BATCH))
        {
            let node: Node = nodes[slot];
            if node.is_goal() || node.trail().length() == PackedMoves::MOST {
                undividable.push(entry);
            } else {
                free_slots.push(slot);
                parents.extend((least_trails[&node.layout] == node.trail()).then_some(node));
            }
        }
        searcher.expand(&parents, ceilings, &mut children);
    }
    open.extend(undividable);
    let mut units = Vec::with_capacity(open.len());
    while let Some((_, Reverse(slot))) = open.pop() {
        searcher.check_clock_every(open.len())?;
        let node = &nodes[slot];
        units.extend((least_trails[&node.layout] == node.trail()).then(|| node.trail()));
    }
    Ok(units)
}

/// Grows as the logarithm of the size of the node's tree, by weights fitted to measured units.
///
/// The room that the views leave under the ceiling counts most. With equal room, a node nearer the
/// start has further to go, and so more ways to spend it.
fn likely_size(node: &Node, ceilings: &[i16]) -> i32 {
    let ceiling = i32::from(ceilings[usize::from(node.depth)]);
    let estimates =
        node.views.iter().map(|view| view.summary.estimate).filter(|&estimate| estimate > 0);
    let spare = |estimate| ceiling - i32::from(estimate);
    2 * spare(node.estimate()) + estimates.map(spare).sum::<i32>() - i32::from(node.depth)
}
