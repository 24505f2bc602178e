//! Sets of pieces that can take each other's places.

use crate::model::{Model, PieceId, Position, SpotId};

const NOWHERE: u32 = u32::MAX;

/// Pieces of one kind with spots in common. Two alike cars in different lanes are two classes,
/// each with a few spots, and so with a short field in the key.
#[derive(Clone)]
pub struct Class {
    pub pieces: Vec<PieceId>,
    /// All that its pieces can reach, in order.
    pub spots: Vec<SpotId>,
    /// Every piece of its kind.
    pub kin: Vec<PieceId>,
    /// For each spot from the first of `spots` to the last, its index there.
    indices: Vec<u32>,
}

pub fn classes(model: &Model, starts: &[Position]) -> Vec<Class> {
    let mut classes = Vec::new();
    for kin in model.kinds() {
        let mut found: Vec<(Vec<PieceId>, Vec<SpotId>)> = Vec::new();
        for &piece in &kin {
            let (mut pieces, mut spots) = (vec![piece], Vec::new());
            for start in starts {
                let spot = start.spots[piece];
                if spots.binary_search(&spot).is_ok() {
                    continue;
                }
                let known = found.iter().any(|other| other.1.binary_search(&spot).is_ok());
                spots.extend(if known { vec![spot] } else { model.reach(spot) });
                spots.sort_unstable();
                let meets = |other: &mut (_, Vec<SpotId>)| {
                    spots.iter().any(|spot| other.1.binary_search(spot).is_ok())
                };
                for other in found.extract_if(.., meets).collect::<Vec<_>>() {
                    pieces.extend(other.0);
                    spots.extend(other.1);
                }
                spots.sort();
                spots.dedup();
            }
            pieces.sort();
            found.push((pieces, spots));
        }
        classes.extend(found.into_iter().map(|(pieces, spots)| Class::new(pieces, spots, &kin)));
    }
    classes
}

impl Class {
    fn new(pieces: Vec<PieceId>, spots: Vec<SpotId>, kin: &[PieceId]) -> Self {
        let mut indices = vec![NOWHERE; spots.last().map_or(0, |last| last + 1 - spots[0])];
        for (index, spot) in spots.iter().enumerate() {
            indices[spot - spots[0]] = index as u32;
        }
        Self { pieces, spots, kin: kin.to_vec(), indices }
    }

    pub fn index_of(&self, spot: SpotId) -> Option<usize> {
        let index = *self.indices.get(spot.checked_sub(*self.spots.first()?)?)?;
        (index != NOWHERE).then_some(index as usize)
    }

    /// The bits that it takes to name one of its spots.
    pub fn bits(&self) -> u32 {
        self.spots.len().next_power_of_two().trailing_zeros()
    }

    /// The indices of its spots that are taken in `position`, whichever of its kin takes them.
    pub fn taken(&self, position: &Position) -> impl Iterator<Item = usize> {
        self.kin.iter().filter_map(|&piece| self.index_of(position.spots[piece]))
    }

    /// Whether two of its pieces may lie at one spot, as those that are out do.
    pub fn shares_spots(&self, model: &Model) -> bool {
        self.pieces.len() > 1 && self.spots.iter().any(|&spot| model.spots[spot].places.is_empty())
    }

    /// Whether each of the classes has as many pieces in `position` as it should.
    pub fn all_hold(classes: &[Self], position: &Position) -> bool {
        classes.iter().all(|class| class.taken(position).count() == class.pieces.len())
    }
}
