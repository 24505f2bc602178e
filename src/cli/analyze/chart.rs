//! The positions at each distance, as bars of text.

use indicatif::HumanCount;
use itertools::Itertools;

const MOST_ROWS: usize = 16;
const BAR_WIDTH: u64 = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Where there are many distances a row holds several. The row that holds `length` is marked.
pub fn lines(by_distance: &[u64], length: Option<u32>) -> Vec<String> {
    let span = by_distance.len().div_ceil(MOST_ROWS).max(1);
    let rows = by_distance.chunks(span).enumerate().map(|(row, counts)| {
        let (first, last) = (row * span, row * span + counts.len() - 1);
        let name = if first == last { first.to_string() } else { format!("{first}-{last}") };
        (name, counts.iter().sum::<u64>(), length.is_some_and(|goal| goal as usize / span == row))
    });
    let rows = rows.collect_vec();
    let most = rows.iter().map(|row| row.1).max().unwrap_or(0).max(1);
    let names = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).max("distance".len());
    let counts = HumanCount(most).to_string().len().max("positions".len());
    let line = |(name, count, has_goal): (String, u64, bool)| {
        let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        let mark = if has_goal { " < first goal" } else { "" };
        let line =
            format!("{name:>names$}  {:>counts$} {bar}{mark}", HumanCount(count).to_string());
        line.trim_end().into()
    };
    let head = format!("{:>names$}  {:>counts$}", "distance", "positions");
    [head].into_iter().chain(rows.into_iter().map(line)).collect()
}
