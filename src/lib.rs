mod error; pub mod puzzle; pub mod runtime; pub mod solve; pub mod sweep; pub mod tables;
pub use error::{Error, Result}; pub use puzzle::List;
#[inline(never)]
pub fn knob(name: &'static str, default: u32) -> u32 {
    static K: std::sync::LazyLock<Vec<(String,u32)>> = std::sync::LazyLock::new(|| std::env::vars().filter_map(|(k,v)| Some((k.strip_prefix("K_")?.to_string(), v.parse().ok()?))).collect());
    K.iter().find(|(k,_)| k==name).map_or(default, |x| x.1)
}
