//! The model as flat tables: masks, packing and symmetry.
