//! Markdown tables, ready for docs/performance.md.

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// The first time is ours, and the ratio is to the fastest of the others.
pub fn row(label: &str, times: &[f64]) {
    let fastest_peer = times[1..].iter().copied().fold(f64::INFINITY, f64::min);
    let cell = |time: &f64| format!("{time:.*}", if *time < 10.0 { 2 } else { 0 });
    let cells: Vec<String> = times.iter().map(cell).collect();
    println!("| {label} | {} | {:.1}× |", cells.join(" | "), fastest_peer / times[0]);
}
