//! The shortest path of one piece.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::model::{SpotId, Stride};

/// The fewest strides from `start` whose last `arrives`, each among those `onward` from a spot.
///
/// petgraph searches only graphs that are built, and these strides depend on the position.
pub fn shortest<Onward: IntoIterator<Item = Stride>>(
    start: SpotId,
    mut onward: impl FnMut(SpotId) -> Onward,
    arrives: impl Fn(SpotId, Stride) -> bool,
) -> Option<Vec<Stride>> {
    let mut came_by: HashMap<SpotId, (SpotId, Stride)> = HashMap::default();
    let mut open = VecDeque::from([start]);
    while let Some(spot) = open.pop_front() {
        for stride in onward(spot) {
            if arrives(spot, stride) {
                let before = |(from, _): &(SpotId, Stride)| came_by.get(from).copied();
                let back = std::iter::successors(Some((spot, stride)), before);
                let mut path: Vec<Stride> = back.map(|(_, stride)| stride).collect();
                path.reverse();
                return Some(path);
            }
            if stride.to != start {
                came_by.entry(stride.to).or_insert_with(|| {
                    open.push_back(stride.to);
                    (spot, stride)
                });
            }
        }
    }
    None
}
