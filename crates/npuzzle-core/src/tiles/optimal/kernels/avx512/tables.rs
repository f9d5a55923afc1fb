//! A tier, as tables small enough to be looked up inside vector registers.

use super::{MARKS_SHIFT, NOWHERE, slot};
use crate::tiles::optimal::node::MAX_VIEWS;
use crate::tiles::optimal::tier::Tier;
use crate::tiles::tables::{Placement, Places, members};

/// Tables by view and by tile or cell have this many entries for each view.
const PER_VIEW: usize = 32;

/// The most patterns that the views have between them.
pub(super) const MAX_GROUPS: usize = 16;

/// One pattern of one view.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Group<'a> {
    pub places: &'a Places,
    pub marks: &'a [u8],
    pub row_bytes: usize,
}

#[repr(C, align(64))]
pub(super) struct VectorTables<'a> {
    /// By view and slot, the group of the tile.
    pub group_of: [[u8; PER_VIEW]; MAX_VIEWS],
    /// By view and cell, where the view has that cell.
    pub images: [[u8; PER_VIEW]; MAX_VIEWS],
    /// By group, a byte for each of its tiles: the word that holds its cell in the two high bits,
    /// and the byte of that word in the three low ones.
    pub sources: [u64; MAX_GROUPS],
    /// By group, the bits that make the bytes past its tiles absent.
    pub paddings: [u64; MAX_GROUPS],
    /// By group, its mark in a node's summaries.
    pub mark_bits: [u64; MAX_GROUPS],
    pub groups: [Group<'a>; MAX_GROUPS],
    pub tier: &'a Tier,
}

impl<'a> VectorTables<'a> {
    pub fn new(tier: &'a Tier) -> Self {
        let (cells, any) = (tier.family.size.cells(), &tier.viewpoints[0].tables[0]);
        let mut tables = Self {
            group_of: [[0; PER_VIEW]; MAX_VIEWS],
            images: [[NOWHERE; PER_VIEW]; MAX_VIEWS],
            sources: [0; MAX_GROUPS],
            paddings: [0; MAX_GROUPS],
            mark_bits: [0; MAX_GROUPS],
            groups: [Group { places: &any.places, marks: &[], row_bytes: 0 }; MAX_GROUPS],
            tier,
        };
        let mut group = 0;
        for (view, viewpoint) in tier.viewpoints.iter().enumerate() {
            let mut slots = [0; PER_VIEW];
            for cell in 0..cells {
                let image = viewpoint.symmetry.cell(cell);
                (tables.images[view][cell], slots[image]) = (image as u8, slot(tier, cell));
            }
            for (index, table) in viewpoint.tables.iter().enumerate() {
                for (position, home) in members(table.pattern.homes).enumerate() {
                    let slot = slots[home];
                    tables.group_of[view][slot] = group as u8;
                    tables.sources[group] |= ((slot / 8 * 64 + slot % 8) as u64) << (8 * position);
                }
                tables.paddings[group] = Placement::padding(table.pattern.tiles());
                tables.mark_bits[group] = 1 << MARKS_SHIFT << (16 * view + index);
                let row_bytes = table.places.row_bytes();
                tables.groups[group] =
                    Group { places: &table.places, marks: &table.marks, row_bytes };
                group += 1;
            }
        }
        tables
    }
}
