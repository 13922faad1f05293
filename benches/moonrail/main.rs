//! The figures in `docs/performance.md`. Name groups to run only those: `cargo bench --bench moonrail -- reload`.

#[path = "../common/mod.rs"]
mod common;

mod games;
mod reload;
mod width;

fn figure(name: &str, value: f64, unit: &str) {
    println!("  {name:66} {value:9.2} {unit}");
}

/// By how many percent `with` is above `without`, each at its best of several turns.
fn overhead(mut without: impl FnMut() -> f64, mut with: impl FnMut() -> f64) -> f64 {
    let best = (0..9).map(|_| (without(), with())).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    (best.1 / best.0 - 1.0) * 100.0
}

fn main() {
    let groups: [(&str, fn()); 9] = [
        ("games", games::speed),
        ("crowd", games::crowd),
        ("endless", games::endless),
        ("history", games::history),
        ("window", games::window),
        ("reload", reload::run),
        ("mods", width::mods),
        ("commands", width::commands),
        ("bindings", width::bindings),
    ];
    for (name, group) in groups.into_iter().filter(|(name, _)| common::is_wanted(name)) {
        println!("{name}");
        group();
    }
}
