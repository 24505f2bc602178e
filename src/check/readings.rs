//! The legal moves that an action may mean in one position.

use itertools::Itertools;

use super::action::{Action, Course, Want, Who};
use super::{railway, warehouse};
use crate::model::{Direction, Metric, Model, Move, PieceId, Position, Stride, Way};
use crate::rules::warehouse::is_box;
use crate::rules::{self, Refusal, Steering, Tally};

/// A group of twins that names no places is tried in at most this many ways.
const MOST_BODIES: usize = 100_000;

/// A position, with all that the price of the next move depends on.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub model: &'a Model,
    pub position: &'a Position,
    pub tally: &'a Tally,
    pub metric: Metric,
}

/// One meaning of an action, and what it leaves.
pub struct Played {
    pub made: Move,
    pub position: Position,
    pub tally: Tally,
}

impl Scene<'_> {
    pub fn readings(self, action: &Action) -> Vec<Played> {
        match action {
            Action::Slide(who, course) => {
                let mut movers = who.among(self.model, self.position);
                if let (Course::Line { directions, .. }, true) = (course, movers.len() > 4) {
                    self.keep_unblocked(&mut movers, directions);
                }
                movers.into_iter().flat_map(|piece| self.slides(piece, course)).collect()
            }
            Action::Group(members, wants) => {
                self.groups(members, wants).into_iter().filter_map(|g| self.play(g).ok()).collect()
            }
            Action::Shunt(order) => {
                let readings = railway::readings(self.model, self.position, order);
                readings.into_iter().flatten().filter_map(|played| self.play(played).ok()).collect()
            }
            Action::Unread => Vec::new(),
        }
        .into_iter()
        .filter(|played: &Played| played.tally.counts.get(self.metric).is_some())
        .collect()
    }

    pub fn play(self, played: Move) -> Result<Played, Refusal> {
        let mut tally = self.tally.clone();
        let position = tally.play(self.model, self.position, &played)?;
        Ok(Played { made: played, position, tally })
    }

    /// A quick sieve, so that a direction alone costs no more on a board of many tiles.
    fn keep_unblocked(self, movers: &mut Vec<PieceId>, directions: &[Direction]) {
        let Self { model, position, .. } = self;
        let occupants = model.occupants(position);
        movers.retain(|&piece| {
            let first = |&d: &Direction| rules::stride_along(model, position, piece, Way::Grid(d));
            directions
                .iter()
                .flat_map(first)
                .any(|stride| is_free(model, &occupants, piece, stride))
        });
    }

    fn slides(self, piece: PieceId, course: &Course) -> Vec<Played> {
        if is_box(self.model, piece) {
            let pushes = warehouse::pushes(self, piece, course).into_iter();
            return pushes.filter_map(|push| self.play(push).ok()).collect();
        }
        match course {
            Course::Route(wants) => match self.exact(piece, wants) {
                Some(path) => path
                    .and_then(|path| self.play(Move::Slide { piece, path }))
                    .into_iter()
                    .collect(),
                None => self.routes(piece, wants),
            },
            Course::Hinted { directions, short } => self.hinted(piece, directions, *short),
            Course::Line { directions, steps } => {
                directions.iter().flat_map(|&d| self.lines(piece, Way::Grid(d), *steps)).collect()
            }
        }
    }

    /// The one path that `wants` allows, where they are all legs on the grid.
    pub fn exact(self, piece: PieceId, wants: &[Want]) -> Option<Result<Vec<Stride>, Refusal>> {
        let (mut ahead, mut path) = (self.position.clone(), Vec::new());
        for want in wants {
            let &Want::Leg { way: way @ Way::Grid(_), steps, .. } = want else { return None };
            for _ in 0..steps {
                match rules::stride_along(self.model, &ahead, piece, way) {
                    Ok(stride) => {
                        ahead.spots[piece] = stride.to;
                        path.push(stride);
                    }
                    // A piece in the way is met before the edge behind it.
                    Err(last) => {
                        let stride = Stride { way, to: usize::MAX };
                        let slide = Move::Slide { piece, path: [path, vec![stride]].concat() };
                        return Some(Err(self.play(slide).err().unwrap_or(last)));
                    }
                }
            }
        }
        Some(Ok(path))
    }

    fn lines(self, piece: PieceId, way: Way, steps: Option<usize>) -> Vec<Played> {
        let mut found = Vec::new();
        for steps in steps.map_or(1..=self.model.board.len(), |steps| steps..=steps) {
            let leg = [Want::Leg { way, steps, lands: None }];
            let Some(Ok(path)) = self.exact(piece, &leg) else { break };
            match self.play(Move::Slide { piece, path }) {
                Ok(played) => found.push(played),
                // A rule may forbid this rest and allow the next.
                Err(Refusal::Rule(_)) => {}
                Err(_) => break,
            }
        }
        found
    }

    fn routes(self, piece: PieceId, wants: &[Want]) -> Vec<Played> {
        let stages = wants.iter().flat_map(|want| std::iter::repeat_n(*want, want.steps()));
        let stages: Vec<Want> = stages.collect();
        let steer = |stage: usize, stride: Stride| {
            let anchor = self.model.spots[stride.to].anchor();
            match *stages.get(stage)? {
                Want::Place(place) => Some(stage + usize::from(anchor == Some(place))),
                Want::Leg { way, lands, .. } => (way == stride.way
                    && lands.is_none_or(|at| anchor == Some(at)))
                .then_some(stage + 1),
            }
        };
        self.steered(piece, &steer, stages.len())
    }

    fn hinted(self, piece: PieceId, directions: &[Direction], short: bool) -> Vec<Played> {
        let is = |stage: usize, stride: Stride| stride.way == Way::Grid(directions[stage]);
        let steer = |stage: usize, stride: Stride| match stage {
            _ if stage == directions.len() => Some(stage),
            _ if is(stage, stride) => Some(stage + 1),
            _ => (stage > 0 && is(stage - 1, stride)).then_some(stage),
        };
        let mut found = self.steered(piece, &steer, directions.len());
        found.retain(|played| played.position != *self.position);
        // To set off one way only to come back is not what a hint means, unless nothing is shorter.
        let doubles_back = |played: &Played| {
            let undoes = |&d: &Direction| {
                !directions.contains(&d.opposite())
                    && path_of(played).iter().any(|stride| stride.way == Way::Grid(d.opposite()))
            };
            directions.iter().any(undoes)
        };
        if found.iter().any(doubles_back) {
            let all = rules::slides(self.model, self.position, piece, self.tally, Metric::Step);
            found.retain(|played| {
                let shorter = |(slide, end, _): &(Move, Position, Tally)| {
                    *end == played.position
                        && matches!(slide, Move::Slide { path, .. } if path.len() < path_of(played).len())
                };
                !doubles_back(played) || !all.iter().any(shorter)
            });
        }
        found.retain(|played| {
            !short || self.shortfalls(piece, path_of(played)).any(|left| left > 0)
        });
        found
    }

    /// For each leg of a path, how many more steps the piece could have gone along it.
    pub fn shortfalls(self, piece: PieceId, path: &[Stride]) -> impl Iterator<Item = usize> {
        let Self { model, position, .. } = self;
        let occupants = model.occupants(position);
        path.chunk_by(|a, b| a.way == b.way).map(move |leg| {
            let mut rest = position.clone();
            rest.spots[piece] = leg[leg.len() - 1].to;
            let onward = rules::line(model, &rest, piece, leg[0].way).take(model.board.len());
            onward.take_while(|&stride| is_free(model, &occupants, piece, stride)).count()
        })
    }

    fn steered(
        self,
        piece: PieceId,
        next: &dyn Fn(usize, Stride) -> Option<usize>,
        end: usize,
    ) -> Vec<Played> {
        let Self { model, position, tally, metric } = self;
        let slides = rules::steered(model, position, piece, tally, metric, Steering { next, end });
        let played = |(slide, position, tally)| Played { made: slide, position, tally };
        slides.into_iter().map(played).collect()
    }

    /// The group moves that the members might make, legal or not.
    pub fn groups(self, members: &[Who], wants: &[Want]) -> Vec<Move> {
        let choices = members.iter().map(|who| who.among(self.model, self.position));
        let bodies =
            choices.multi_cartesian_product().take(MOST_BODIES).filter_map(|mut pieces| {
                let last = *pieces.last()?;
                pieces.sort_unstable();
                pieces.windows(2).all(|pair| pair[0] != pair[1]).then_some((pieces, last))
            });
        let moves = bodies.flat_map(|(pieces, last)| {
            let group =
                move |(way, distance)| Move::Group { pieces: pieces.clone(), way, distance };
            self.lines_through(last, wants).into_iter().map(group)
        });
        moves.unique().collect()
    }

    /// Each way and distance by which `piece` would do as `wants` say in one line.
    fn lines_through(self, piece: PieceId, wants: &[Want]) -> Vec<(Way, usize)> {
        if let &[Want::Leg { way, steps, .. }] = wants {
            return vec![(way, steps)];
        }
        let along = |first: Stride| {
            let line = rules::line(self.model, self.position, piece, first.way);
            let mut wants = wants;
            for (distance, stride) in (1..=self.model.board.len() * wants.len()).zip(line) {
                let reached = self.model.spots[stride.to].anchor().map(Want::Place);
                wants = wants.strip_prefix(reached.as_slice()).unwrap_or(wants);
                if wants.is_empty() {
                    return Some((first.way, distance));
                }
            }
            None
        };
        rules::strides(self.model, self.position, piece).into_iter().filter_map(along).collect()
    }
}

/// Whether no other piece lies where `stride` ends.
fn is_free(model: &Model, occupants: &[Option<PieceId>], piece: PieceId, stride: Stride) -> bool {
    let mut places = model.spots[stride.to].places.iter();
    places.all(|&place| occupants[place].is_none_or(|other| other == piece))
}

pub fn path_of(played: &Played) -> &[Stride] {
    match &played.made {
        Move::Slide { path, .. } => path,
        _ => &[],
    }
}
