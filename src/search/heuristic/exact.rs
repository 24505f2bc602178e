//! Shortest solutions for one-cell pieces, by whichever search suits the board.

use super::tiles::{Hop, Layout, Tiles};
use super::wilson::{self, Obstacle};
use super::{Effort, Halt, goals, many_gaps, one_gap};
use crate::search::{Limits, Options, Outcome, Report};

const MOST_GOALS: usize = 100_000;
/// A few seconds' worth: the magic squares of order four take about a tenth of it.
const LISTING: u64 = 1 << 31;

/// Tables measure the way to one target. Where there are many goals, that target is the start, and
/// the search runs backwards from all of them.
pub struct Ends {
    /// None of them is ruled out by Wilson's theorem.
    pub roots: Vec<Layout>,
    pub target: Layout,
    pub backwards: bool,
    /// How many goals there were, and what rules out the first.
    listed: (usize, Option<Obstacle>),
}

impl Ends {
    /// `None` if the goals cannot all be listed.
    pub fn new(tiles: &Tiles, limits: &Limits) -> Option<Self> {
        let most = MOST_GOALS.min((1 << 22) / tiles.len().max(1));
        let pictured = goals::picture(tiles).map(|goal| vec![goal]);
        let mut goals = pictured.or_else(|| goals::list(tiles, most, LISTING, limits))?;
        let obstacle = |goal: &Layout| wilson::obstacle(&tiles.graph, &tiles.start, goal);
        let listed = (goals.len(), goals.first().and_then(obstacle));
        goals.retain(|goal| obstacle(goal).is_none());
        let start = tiles.start.clone();
        Some(match <[Layout; 1]>::try_from(goals) {
            Ok([target]) => Self { roots: vec![start], target, backwards: false, listed },
            Err(roots) => Self { roots, target: start, backwards: true, listed },
        })
    }

    fn refusal(&self, tiles: &Tiles) -> Option<String> {
        self.roots.is_empty().then(|| match &self.listed {
            (_, None) => "no arrangement of the pieces meets the goal".into(),
            (1, Some(obstacle)) => obstacle.words(tiles),
            (count, Some(obstacle)) => format!(
                "none of the {count} arrangements that meet the goal can be reached; for the first, {}",
                obstacle.words(tiles)
            ),
        })
    }
}

pub struct Exact<'a> {
    tiles: &'a Tiles<'a>,
    ends: &'a Ends,
    one_gap: Option<one_gap::Search>,
}

impl<'a> Exact<'a> {
    pub fn new(tiles: &'a Tiles, ends: &'a Ends) -> Option<Self> {
        let one_gap = one_gap::Search::new(tiles, ends);
        let able = ends.roots.is_empty() || one_gap.is_some() || many_gaps::suits(tiles);
        able.then_some(Self { tiles, ends, one_gap })
    }

    /// `None` if the allowance runs out first.
    pub fn attempt(&self, options: &Options, effort: &mut Effort) -> Option<Report> {
        let Self { tiles, ends, .. } = self;
        if let Some(why) = ends.refusal(tiles) {
            return Some(Report::new(Outcome::Unsolvable(why), 0, 0, wilson::METHOD));
        }
        let found = match &self.one_gap {
            Some(search) => search.run(options, effort),
            None => many_gaps::run(tiles, ends, options, effort),
        };
        let mut method = effort.method.clone();
        if ends.backwards {
            method +=
                &format!("; backwards from the {} positions that meet the goal", ends.roots.len());
        }
        let outcome = match found {
            Ok(mut hops) => {
                if ends.backwards {
                    hops = hops.iter().rev().map(|&(from, to): &Hop| (to, from)).collect();
                }
                let moves = tiles.moves(&hops, options.metric);
                return Some(Report::shortest(moves, hops.len() as u32, effort.searched, method));
            }
            Err(Halt::Spent) => return None,
            Err(Halt::Limit(limit)) => Outcome::Stopped(limit),
            Err(Halt::Exhausted) => {
                Outcome::Unsolvable("no position that can be reached meets the goal".into())
            }
        };
        Some(Report::new(outcome, effort.lower_bound, effort.searched, method))
    }
}
