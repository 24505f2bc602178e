//! Railways, from the text to the picture.

mod agreement;
mod examples;
mod limits;
mod moves;
mod naive;
mod plans;
mod random;
