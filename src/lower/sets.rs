//! Sets of pieces or places, kept as lists in order.

use itertools::Itertools;

/// All the members of these lists, in order and once each.
pub fn merged(lists: Vec<Vec<usize>>) -> Vec<usize> {
    lists.into_iter().flatten().sorted_unstable().dedup().collect()
}
