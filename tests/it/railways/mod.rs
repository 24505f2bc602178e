//! Railways, from the text to the picture.

mod agreement;
mod examples;
mod moves;
mod naive;
mod plans;
mod random;
