//! The track as the rules see it: segments, and the ties between them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use itertools::Itertools;

use super::track::End;
use super::{Fault, Lowering};
use crate::model::PlaceId;
use crate::model::railway::{Exit, MOST_SEGMENTS, MOST_TIES, Segment, Side, Tie};

/// How many joints may be followed in search of ties. Sections that hold nothing can form a maze.
const MOST_FOLLOWED: usize = 20_000;

impl Lowering<'_> {
    /// A section is cut into single places where it matters just where a wagon was left: where
    /// some vehicle cannot go in after it, an engine may be too weak to push it along, or a train
    /// may come round a ring to its own tail.
    pub(super) fn cut_segments(&mut self) -> Option<()> {
        let engines = self.railway.vehicles.iter().filter(|vehicle| vehicle.traits.powered);
        let is_weak = engines.clone().any(|engine| engine.traits.haul_limit.is_some());
        let several = engines.count() > 1;
        self.railway.places_matter = several && self.railway.counted.is_none();
        for section in 0..self.sections.len() {
            let barred = self.bars.keys().filter(|bar| bar.1 == section);
            let barred = barred.fold(0, |set, &(vehicle, _)| set | 1 << vehicle);
            let is_through = Side::BOTH.iter().all(|&side| self.railway.is_joined(section, side));
            let is_exact =
                barred != 0 || is_weak && (is_through || several) || self.is_on_short_ring(section);
            let (count, capacity) = match self.capacity(section) {
                0 => (0, 0),
                places if is_exact => (places, 1),
                places => (1, places as u8),
            };
            let (first, span) = (self.railway.segments.len(), self.model.board.place(section).span);
            self.at_most(first + count, MOST_SEGMENTS, "places to tell apart", span)?;
            let segment = Segment { section, capacity, exits: Default::default(), barred };
            self.railway.segments.extend(std::iter::repeat_n(segment, count));
            self.railway.sections[section].segments = first as u8..(first + count) as u8;
        }
        Some(())
    }

    /// Whether the wagons could fill all the rest of a ring through `section`.
    fn is_on_short_ring(&self, section: usize) -> bool {
        let wagons = self.railway.vehicles.iter().filter(|vehicle| !vehicle.traits.powered).count();
        // Each end by which a train may leave a section, with the places that it has filled.
        let mut open = BinaryHeap::from([Reverse((0, (section, Side::Right)))]);
        let mut seen = BTreeSet::new();
        while let Some(Reverse((filled, end))) = open.pop().filter(|next| next.0.0 <= wagons) {
            if !seen.insert(end) {
                continue;
            }
            for joint in self.railway.joints.iter().filter(|joint| joint.ends.contains(&end)) {
                match joint.ends[usize::from(joint.ends[0] == end)] {
                    (next, Side::Left) if next == section => return true,
                    (next, _) if next == section => {}
                    (next, side) => {
                        open.push(Reverse((filled + self.capacity(next), (next, side.opposite()))))
                    }
                }
            }
        }
        false
    }

    pub(super) fn tie_segments(&mut self) -> Option<()> {
        let mut ties = self.ties_between_sections()?;
        let passes: Vec<Vec<End>> = ties.iter().map(|tie| self.switch_ends(tie)).collect();
        let rivals = |a: usize| {
            let shares = |&b: &usize| a != b && passes[a].iter().any(|end| passes[b].contains(end));
            (0..passes.len()).filter(shares).fold(0, |set, b| set | 1 << b)
        };
        for (index, tie) in ties.iter_mut().enumerate() {
            (tie.bit, tie.rivals) = (1 << index, rivals(index));
        }
        // Those with no bit of their own come last.
        let is_single = |end: &(u8, Side)| self.railway.segment(end.0).capacity == 1;
        let is_plain =
            |tie: &Tie| tie.rivals == 0 && tie.needs.is_empty() && tie.ends.iter().all(is_single);
        ties.iter_mut().filter(|tie| is_plain(tie)).for_each(|tie| tie.bit = 0);
        ties.sort_by_key(|tie| tie.bit == 0);
        for section in &self.railway.sections {
            let within = section.segments.clone().tuple_windows();
            ties.extend(within.map(|(a, b)| new_tie([(a, Side::Right), (b, Side::Left)])));
        }
        for (index, tie) in ties.iter().enumerate() {
            for [(from, toward), (segment, side)] in [tie.ends, [tie.ends[1], tie.ends[0]]] {
                let exits = &mut self.railway.segments[usize::from(from)].exits[toward as usize];
                exits.push(Exit { tie: index as u16, segment, side });
            }
        }
        self.railway.ties = ties;
        Some(())
    }

    /// Follows the joints from each end of each section, on through sections that hold nothing.
    fn ties_between_sections(&self) -> Option<Vec<Tie>> {
        let holding = (0..self.sections.len()).filter(|&section| self.capacity(section) > 0);
        let ends = holding.cartesian_product(Side::BOTH);
        let mut open: Vec<(End, End, Vec<usize>)> = ends.map(|end| (end, end, vec![])).collect();
        let mut ties = Vec::new();
        for next in 0.. {
            let Some((origin, at, joints)) = open.get(next).cloned() else { break };
            for index in (0..self.joints.len()).filter(|index| !joints.contains(index)) {
                let far = match self.railway.joints[index].ends {
                    [near, far] | [far, near] if near == at => far,
                    _ => continue,
                };
                let (joints, span) = ([&joints[..], &[index]].concat(), self.joints[index]);
                if self.capacity(far.0) == 0 {
                    open.push((origin, (far.0, far.1.opposite()), joints));
                } else if far.0 == origin.0 {
                    self.report(Fault::TiedToItself { section: self.name(far.0), span });
                    return None;
                } else if origin < far {
                    let needs = joints.iter().flat_map(|&j| self.railway.joints[j].needs.clone());
                    let ends = [origin, far].map(|(section, side)| self.segment_at(section, side));
                    ties.push(Tie { needs: needs.collect(), joints, ..new_tie(ends) });
                }
                self.at_most(open.len(), MOST_FOLLOWED, "routes through switches", span)?;
                self.at_most(ties.len(), MOST_TIES, "ways from one section to another", span)?;
            }
        }
        Some(ties)
    }

    /// The ends that a tie runs over. A turntable meets one track at a time, so it is no switch.
    fn switch_ends(&self, tie: &Tie) -> Vec<End> {
        let ends = tie.joints.iter().flat_map(|&joint| self.railway.joints[joint].ends);
        ends.filter(|end| self.railway.sections[end.0].table.is_none()).collect()
    }

    fn segment_at(&self, section: PlaceId, side: Side) -> (u8, Side) {
        let segments = &self.railway.sections[section].segments;
        (if side == Side::Left { segments.start } else { segments.end - 1 }, side)
    }
}

fn new_tie(ends: [(u8, Side); 2]) -> Tie {
    Tie { ends, joints: Vec::new(), bit: 0, rivals: 0, needs: Vec::new() }
}
