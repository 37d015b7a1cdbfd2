//! A statistic that a few stray values cannot move.

/// The value with this share of the others below it; 0 of none.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let rank = (share * values.len().saturating_sub(1) as f32 + 0.5) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}
