use once_cell::sync::Lazy;
static P: Lazy<Vec<(String, f32)>> = Lazy::new(|| {
    std::env::var("TW")
        .unwrap_or_default()
        .split(',')
        .filter_map(|kv| kv.split_once('='))
        .map(|(k, v)| (k.to_owned(), v.parse().unwrap()))
        .collect()
});
pub fn p(name: &str, default: f32) -> f32 {
    P.iter().rev().find(|(k, _)| k == name).map_or(default, |x| x.1)
}
