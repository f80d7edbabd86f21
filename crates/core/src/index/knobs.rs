//! Temporary.
pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(format!("K_{name}")).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}
pub fn lap(what: &str, since: std::time::Instant) {
    if knob("lap", 0.0) > 0.0 {
        let stat = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let cpu = stat.split(' ').next().and_then(|v| v.parse::<f64>().ok()).unwrap_or(0.0) / 1e9;
        eprintln!("{what} {:?} cpu {cpu:.3}", since.elapsed());
    }
}
macro_rules! knob_usize {
    ($name:expr, $default:expr) => {{
        static V: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| $crate::index::knobs::knob($name, $default as f32) as usize);
        *V
    }};
}
pub(crate) use knob_usize;
