//! What kind of line each joint is, and where sections go along the page once they have lanes.

use itertools::Itertools;
use petgraph::algo::{has_path_connecting, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::model::PlaceId;
use crate::model::railway::{Railway, Side};

pub type End = (PlaceId, Side);

/// ```text
/// Onward        Bend        Detour           Stem
/// A ──╮         ╭── A       ╭─ B ── A ─╮        S
///     ╰── B     ╰── B       ╰──────────╯     A ─╯╰─ B
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From the right end of the first section to the left end of the second.
    Onward,
    /// Between two left ends, or two right ends.
    Bend,
    /// Back against the page, along a lane of its own.
    Detour,
    /// From the first section into the foot of the second, which stands upright.
    Stem,
}

#[derive(Clone, Copy)]
pub struct Road {
    pub kind: Kind,
    pub ends: [End; 2],
    /// Whether the track forks at each end.
    pub forks: [bool; 2],
    /// Whether it is named first at each end, and so should be the straight road.
    pub is_main: bool,
}

impl Road {
    /// A bend within one lane has to go round, too.
    pub fn is_detour(&self, lanes: &[i32]) -> bool {
        let [a, b] = self.ends.map(|end| lanes[end.0]);
        self.kind == Kind::Detour || self.kind == Kind::Bend && a == b
    }
}

pub struct Topology {
    /// One for each joint.
    pub roads: Vec<Road>,
    /// For each section, the end at its foot if it is the tip of a triangle.
    pub feet: Vec<Option<Side>>,
    /// The sections, in an order that every road from left to right keeps to.
    order: Vec<PlaceId>,
    /// Each section's row and column in the author's sketch.
    pub cells: Option<Vec<(usize, usize)>>,
}

/// The room that things take along the page.
pub struct Spacing<'a> {
    pub length: &'a dyn Fn(PlaceId) -> f64,
    /// For a road that crosses so many lanes.
    pub gap: &'a dyn Fn(&Road, f64) -> f64,
    /// Between sections that are not joined.
    pub margin: f64,
}

impl Topology {
    pub fn new(railway: &Railway) -> Self {
        let count = railway.sections.len();
        let cells = (!railway.sketch.is_empty()).then(|| {
            let rows = railway.sketch.iter().enumerate();
            let cells = rows.flat_map(|(row, cells)| {
                cells.iter().enumerate().filter_map(move |(column, s)| Some(((*s)?, (row, column))))
            });
            cells.sorted().map(|cell| cell.1).collect_vec()
        });
        let feet = feet(railway, cells.as_deref());
        let mut graph: DiGraph<(), ()> = DiGraph::new();
        (0..count).for_each(|_| _ = graph.add_node(()));
        for row in &railway.sketch {
            graph.extend_with_edges(
                row.iter().flatten().map(|&s| s as u32).tuple_windows::<(_, _)>(),
            );
        }
        let mut road = |(index, mut ends): (usize, [End; 2])| {
            let is_stem = ends.iter().any(|end| feet[end.0].is_some());
            if feet[ends[0].0].is_some() || !is_stem && ends[0].1 == Side::Left {
                ends.reverse();
            }
            let mut pair = ends.map(|end| NodeIndex::new(end.0));
            if ends[0].1 == Side::Left {
                pair.reverse();
            }
            let is_backward =
                cells.as_ref().is_some_and(|c| c[pair[0].index()].1 >= c[pair[1].index()].1);
            let kind = match ends[0].1 == ends[1].1 {
                _ if is_stem => Kind::Stem,
                true => Kind::Bend,
                false => Kind::Onward,
            };
            let is_ordered =
                kind != Kind::Bend && !has_path_connecting(&graph, pair[1], pair[0], None);
            let kind = if kind == Kind::Onward && (is_backward || !is_ordered) {
                Kind::Detour
            } else {
                kind
            };
            if is_ordered && kind != Kind::Detour {
                graph.add_edge(pair[0], pair[1], ());
            }
            let is_first =
                |end: &End| railway.joints[..index].iter().all(|j| !j.ends.contains(end));
            Road {
                kind,
                ends,
                forks: ends.map(|end| joined_to(railway, end).count() > 1),
                is_main: ends.iter().all(is_first),
            }
        };
        let roads =
            railway.joints.iter().map(|joint| joint.ends).enumerate().map(&mut road).collect();
        let order = toposort(&graph, None).expect("no edge closes a ring");
        Self { roads, feet, order: order.into_iter().map(NodeIndex::index).collect(), cells }
    }

    /// The lanes of the sections that lead into a stem.
    pub fn legs(&self, lanes: &[i32], stem: PlaceId) -> impl Iterator<Item = i32> {
        let roads = self.roads.iter().filter(move |road| road.ends[1].0 == stem);
        roads.map(|road| lanes[road.ends[0].0])
    }

    /// Whether a stem stands above its foot.
    pub fn rises(&self, lanes: &[i32], stem: PlaceId) -> bool {
        self.legs(lanes, stem).any(|leg| lanes[stem] <= leg)
    }

    /// The left end of each section: no nearer its neighbours than their roads need, and then
    /// drawn towards them, so that one with room to spare lies in the middle.
    pub fn spread(&self, lanes: &[i32], spacing: &Spacing) -> Vec<f64> {
        let length = spacing.length;
        // `[a, b]` with the distance from `a` to `b`, and whether that is the least or only a wish.
        let mut ties: Vec<([PlaceId; 2], f64, bool)> = Vec::new();
        let rank = |section: PlaceId| self.order.iter().position(|&other| other == section);
        for road in &self.roads {
            let [(a, side), (b, _)] = road.ends;
            let gap = (spacing.gap)(road, f64::from((lanes[a] - lanes[b]).abs()));
            ties.extend(match (road.kind, side) {
                (Kind::Detour, _) => None,
                (Kind::Bend, Side::Left) => Some(([a, b], 0.0, false)),
                (Kind::Bend, Side::Right) => Some(([a, b], length(a) - length(b), false)),
                (_, Side::Right) => Some(([a, b], length(a) + gap, rank(a) < rank(b))),
                (_, Side::Left) => Some(([b, a], length(b) + gap, rank(b) < rank(a))),
            });
        }
        let sketched = self.cells.iter().flat_map(|cells| {
            cells.iter().enumerate().sorted_by_key(|c| c.1.1).array_combinations()
        });
        for [(a, first), (b, second)] in sketched {
            let is_joined = ties.iter().any(|tie| tie.0 == [a, b] && tie.2);
            if first.0 == second.0 && !is_joined {
                ties.push(([a, b], length(a) + spacing.margin, true));
            } else if first.1 == second.1 {
                ties.push(([a, b], (length(a) - length(b)) / 2.0, false));
            }
        }
        let mut around = vec![Vec::new(); self.order.len()];
        for ([a, b], distance, is_least) in ties {
            around[b].push((a, distance, is_least.then_some(Side::Left)));
            around[a].push((b, -distance, is_least.then_some(Side::Right)));
        }
        let mut xs = vec![0.0; self.order.len()];
        let bound = |xs: &[f64], section: PlaceId, side: Side| {
            let held = around[section].iter().filter(|tie| tie.2 == Some(side));
            held.map(|tie| xs[tie.0] + tie.1).reduce(if side == Side::Left {
                f64::max
            } else {
                f64::min
            })
        };
        self.order.iter().for_each(|&s| xs[s] = bound(&xs, s, Side::Left).unwrap_or(0.0));
        for &section in std::iter::repeat_n(self.order.iter().rev(), 12).flatten() {
            let wishes = around[section].iter().map(|tie| xs[tie.0] + tie.1);
            let Some((least, most)) = wishes.minmax().into_option() else { continue };
            let [left, right] = Side::BOTH.map(|side| bound(&xs, section, side));
            let wish =
                left.zip(right).map_or((least + most) / 2.0, |(left, right)| (left + right) / 2.0);
            xs[section] = wish.min(right.unwrap_or(wish)).max(left.unwrap_or(f64::MIN));
        }
        xs
    }
}

/// The ends that track leads to from `end`.
fn joined_to(railway: &Railway, end: End) -> impl Iterator<Item = End> {
    let joints = railway.joints.iter().filter(move |joint| joint.ends.contains(&end));
    joints.map(move |joint| joint.ends[usize::from(joint.ends[0] == end)])
}

/// [`Topology::feet`]. A tip is a dead end that is entered from the left and from the right.
fn feet(railway: &Railway, cells: Option<&[(usize, usize)]>) -> Vec<Option<Side>> {
    let count = railway.sections.len();
    let mut feet = vec![None; count];
    for (section, side) in (0..count).cartesian_product(Side::BOTH) {
        let legs = joined_to(railway, (section, side)).collect_vec();
        let is_between = cells.is_none_or(|cells| {
            let lies_right =
                |leg: &End| (cells[leg.0].1 < cells[section].1) == (leg.1 == Side::Right);
            let above = legs.iter().map(|leg| cells[leg.0].0.cmp(&cells[section].0));
            legs.iter().all(lies_right) && above.dedup().exactly_one().is_ok_and(|row| row.is_ne())
        });
        let is_tip = !railway.is_joined(section, side.opposite())
            && !legs.iter().map(|leg| leg.1).all_equal()
            && legs.iter().map(|leg| leg.0).all_unique()
            && legs.iter().all(|leg| feet[leg.0].is_none())
            && railway.sections[section].table.is_none();
        if is_tip && is_between {
            feet[section] = Some(side);
        }
    }
    feet
}
