//! The product as its users meet it. One test binary, since each one costs a link.

mod binary;
mod check;
mod design;
mod editor;
mod formats;
mod heuristic;
mod play;
mod railways;
mod render;
mod solve;
mod warehouses;
