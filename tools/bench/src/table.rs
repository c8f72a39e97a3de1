//! Markdown tables, ready for docs/performance.md.

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// The first time is ours, and the ratio is to the fastest of the others.
pub fn row(label: &str, times: &[f64]) {
    cells(label, times.iter().copied().map(time).chain([ratio(fastest(&times[1..]) / times[0])]));
}

/// The first `ours` times are ours, and each comes with its ratio to the fastest of the others.
pub fn versus(label: &str, times: &[f64], ours: usize) {
    let (ours, theirs) = times.split_at(ours);
    let ours = ours.iter().map(|&it| format!("{} ({})", time(it), ratio(fastest(theirs) / it)));
    cells(label, ours.chain(theirs.iter().copied().map(time)));
}

fn fastest(times: &[f64]) -> f64 {
    times.iter().copied().fold(f64::INFINITY, f64::min)
}

pub fn cells(label: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {label} | {} |", Vec::from_iter(cells).join(" | "));
}

pub fn time(time: f64) -> String {
    format!("{time:.*}", if time < 10.0 { 2 } else { 0 })
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.1}×")
}
