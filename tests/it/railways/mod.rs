//! Railways, from the text to the picture.

mod agreement;
mod naive;
mod random;
