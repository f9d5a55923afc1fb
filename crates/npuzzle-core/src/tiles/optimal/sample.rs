//! Estimating the size of a pass by stratified sampling (Chen 1992).
//!
//! The tree is walked depth by depth. Nodes of one depth and priority have trees of much the same
//! size, so a few of them are drawn to stand for all, each with the weight of those that it replaces.

use std::collections::BTreeMap;

use super::effort::Effort;
use super::kernels::{BATCH, Instructions};
use super::node::TileNode;
use super::pass::{Pass, Side};
use super::queue::Unit;
use crate::run::{Budget, Statistics, StopReason};
use crate::system::rng::StableRng;

/// Of a longer list of units, only so many are followed.
const MOST_ROOTS: usize = 8192;

/// About how many nodes a pass has of each priority. In a one-ended pass that is depth plus estimate.
pub(super) struct Sizes(BTreeMap<i16, f64>);

impl Sizes {
    pub fn total(&self) -> f64 {
        self.0.values().sum()
    }

    pub fn within(&self, limit: i16) -> f64 {
        self.0.range(..=limit).map(|(_, nodes)| nodes).sum()
    }
}

/// Nodes by priority, each with the number that it stands for.
type Strata = BTreeMap<i16, Vec<(TileNode, f64)>>;

pub(super) struct Sampler<'a> {
    pub instructions: Instructions,
    /// The nodes that are kept of each depth and priority.
    pub width: usize,
    pub effort: &'a Effort,
    pub budget: &'a Budget,
}

impl Sampler<'_> {
    pub fn sizes(&self, pass: &Pass<'_>, units: &[Unit]) -> Result<Sizes, StopReason> {
        let add = |strata: &mut Strata, node: TileNode, weight: f64| {
            let priority =
                pass.side.map_or(node.depth as i16 + node.ahead(), |_| Side::priority(&node));
            strata.entry(priority).or_default().push((node, weight));
        };
        let (mut strata, stride) = (Strata::new(), units.len().div_ceil(MOST_ROOTS).max(1));
        for root in units.iter().step_by(stride).filter_map(|unit| pass.follow(unit)) {
            add(&mut strata, root, stride as f64);
        }
        let (mut stack, mut rng) = (self.instructions.stack(pass), StableRng::new(0));
        let mut sizes = BTreeMap::new();
        while !strata.is_empty() {
            let mut parents = Vec::new();
            for (priority, nodes) in std::mem::take(&mut strata) {
                *sizes.entry(priority).or_default() += self.draw(&nodes, &mut rng, &mut parents);
            }
            for batch in parents.chunks(BATCH) {
                self.budget.check_clock()?;
                self.budget.check_nodes(self.effort.expanded() + batch.len() as u64 - 1)?;
                (0..)
                    .zip(batch)
                    .for_each(|(unit, (node, _))| stack.push(&TileNode { unit, ..*node }));
                let generated = stack.expand(batch.len(), &mut Vec::new()).generated as u64;
                let expanded = batch.len() as u64;
                self.effort.add(&Statistics { expanded, generated, ..Statistics::default() });
                for child in (0..stack.height()).map(|index| stack.node(index)) {
                    add(&mut strata, child, batch[usize::from(child.unit)].1);
                }
                stack.truncate(0);
            }
        }
        Ok(Sizes(sizes))
    }

    /// Adds to `drawn` the nodes at even steps of weight from a random start. Returns the whole weight.
    fn draw(
        &self,
        nodes: &[(TileNode, f64)],
        rng: &mut StableRng,
        drawn: &mut Vec<(TileNode, f64)>,
    ) -> f64 {
        const OFFSETS: usize = 1 << 16;
        let total: f64 = nodes.iter().map(|(_, weight)| weight).sum();
        if nodes.len() <= self.width {
            drawn.extend(nodes);
            return total;
        }
        let step = total / self.width as f64;
        let mut steps = rng.below(OFFSETS) as f64 / OFFSETS as f64;
        for &(node, weight) in nodes {
            steps += weight / step;
            if steps >= 1.0 {
                drawn.push((node, steps.trunc() * step));
                steps = steps.fract();
            }
        }
        total
    }
}
