//! The steps from every spot, each with only the places that it newly needs.

use smallvec::SmallVec;

use crate::model::{Model, PlaceId, SpotId, Way};

pub struct Steps {
    edges: Vec<Edge>,
    /// For each spot, where its edges begin.
    starts: Vec<usize>,
    /// Every way that some step follows.
    pub ways: Vec<Way>,
}

#[derive(Clone)]
pub struct Edge {
    pub way: Way,
    pub to: SpotId,
    pub needs: SmallVec<[PlaceId; 3]>,
}

impl Steps {
    pub fn new(model: &Model) -> Self {
        let (mut edges, mut starts) = (Vec::new(), vec![0]);
        for spot in &model.spots {
            edges.extend(spot.steps.iter().map(|step| {
                let touched = model.spots[step.to].places.iter().chain(&step.swept);
                let needs = touched.filter(|place| !spot.places.contains(place)).copied().collect();
                Edge { way: step.way, to: step.to, needs }
            }));
            starts.push(edges.len());
        }
        let mut ways: Vec<Way> = edges.iter().map(|edge| edge.way).collect();
        ways.sort_unstable();
        ways.dedup();
        Self { edges, starts, ways }
    }

    pub fn from(&self, spot: SpotId) -> &[Edge] {
        &self.edges[self.starts[spot]..self.starts[spot + 1]]
    }
}
