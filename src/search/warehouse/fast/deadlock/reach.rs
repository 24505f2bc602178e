//! Which targets a lone box can reach, where frozen boxes have become walls; and whether each of
//! several boxes can have a target of its own.
//!
//! ```text
//! # # # # # #
//! # G * * . #     the boxes on goals hold each other fast, and no other can now get past them
//! # # . B K #     to the goal in the corner
//! ```

use crate::search::warehouse::fast::biconnected::Biconnected;
use crate::search::warehouse::fast::journeys::Journeys;
use crate::search::warehouse::fast::{BitSet, Cell, Course, Floor, Position, Regions};

pub struct Reach {
    pub frozen: BitSet,
    components: Biconnected,
    /// For each stance, the indices of the targets that it can reach.
    rows: Vec<BitSet>,
    /// For each stance, whether there are any.
    is_alive: Vec<bool>,
}

impl Reach {
    pub fn new<const W: usize>(course: &Course<W>, frozen: BitSet) -> Self {
        let (floor, targets) = (course.floor, &course.targets);
        let taken = Position::new(floor.size(), frozen.iter(), floor.keeper).taken;
        let mut rows = vec![BitSet::new(targets.len()); 2 * floor.size()];
        let mut journeys = Journeys::new(floor.size());
        journeys.components.survey(floor, &taken, floor.cells());
        for (index, &target) in targets.iter().enumerate() {
            rows[target].insert(index);
            journeys.of_any(floor, course.end.other(), &taken, &[target]);
            journeys.arrivals.iter().for_each(|arrival| rows[arrival.stance].insert(index));
        }
        let is_alive = rows.iter().map(|row| !row.is_empty()).collect();
        Self { frozen, components: journeys.components, rows, is_alive }
    }

    /// Whether a box on `cell`, with the keeper just beside it, can reach any target.
    #[inline]
    pub fn is_alive(&self, cell: Cell, keeper: Cell) -> bool {
        self.is_alive[self.components.stance(cell, keeper)]
    }

    /// Whether the keeper can take the box on `cell` one step, to where it is alive.
    #[inline]
    pub fn can_move<const W: usize>(
        &self,
        course: &Course<W>,
        position: &Position,
        regions: &Regions,
        cell: Cell,
    ) -> bool {
        course.shoves(position, regions, cell).any(|(to, keeper)| self.is_alive(to, keeper))
    }

    /// The targets of a box on `cell`, with the keeper anywhere.
    pub fn targets<const W: usize>(&self, floor: &Floor<W>, cell: Cell, keeper: Cell) -> &BitSet {
        let stance = match self.frozen.contains(cell) {
            true => cell,
            false => self.components.stance_from(floor, cell, keeper),
        };
        &self.rows[stance]
    }

    /// With an allowance for the components.
    pub fn memory(&self) -> usize {
        self.rows.len() * (self.rows[0].bytes() + size_of::<u128>())
    }
}

/// Gives each row one of its members, all different and below `size`, by Kuhn's augmenting paths.
/// Says which row has each member. Lower members are taken sooner.
pub fn assign(rows: &[&BitSet], size: usize) -> Option<Vec<Option<usize>>> {
    let (mut owners, mut owned) = (vec![None; size], BitSet::new(size));
    for row in 0..rows.len() {
        let member = augment(rows, row, &mut owners, &owned, &mut BitSet::new(size))?;
        owned.insert(member);
    }
    Some(owners)
}

/// Finds `row` a member, moving others on as it must. Gives the one that had no owner before.
fn augment(
    rows: &[&BitSet],
    row: usize,
    owners: &mut [Option<usize>],
    owned: &BitSet,
    tried: &mut BitSet,
) -> Option<usize> {
    if let Some(free) = rows[row].without(owned).next() {
        owners[free] = Some(row);
        return Some(free);
    }
    loop {
        let member = rows[row].without(tried).next()?;
        tried.insert(member);
        if let Some(free) = augment(rows, owners[member]?, owners, owned, tried) {
            owners[member] = Some(row);
            return Some(free);
        }
    }
}
