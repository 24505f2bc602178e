//! What the processor offers beyond its family's baseline, for inner loops that are compiled twice.

/// Whether it has `avx2`, `bmi1`, `bmi2` and `popcnt`.
#[inline]
pub fn has_bit_instructions() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}
