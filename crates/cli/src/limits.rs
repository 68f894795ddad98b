//! Resource limits as text: names, each followed by its value.

/// glslang's defaults, as `-c` prints them.
pub const DEFAULTS: &str = include_str!("limits.conf");

pub fn parse(text: &str) -> Result<Vec<(String, i32)>, String> {
    let (mut words, mut limits) = (text.split_whitespace(), Vec::new());
    while let Some(name) = words.next() {
        let value = words.next().ok_or_else(|| format!("the limit {name} has no value"))?;
        limits.push((name.into(), value.parse().map_err(|_| format!("the limit {name} is a number, not '{value}'"))?));
    }
    Ok(limits)
}

pub fn exists(name: &str) -> bool {
    DEFAULTS.split_whitespace().step_by(2).any(|known| known == name)
}
