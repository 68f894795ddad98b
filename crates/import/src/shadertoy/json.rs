//! Shadertoy's JSON. Its API, its site and its export wrap a program differently, and name some fields differently.

use super::Error;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Program {
    #[serde(default)]
    pub info: Info,
    pub renderpass: Vec<RenderPass>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Info {
    pub id: Word,
    pub name: Word,
    pub username: Word,
}

#[derive(Deserialize)]
pub struct RenderPass {
    #[serde(rename = "type")]
    pub kind: String,
    pub code: String,
    #[serde(default)]
    pub name: Word,
    #[serde(default)]
    pub inputs: Vec<Input>,
    #[serde(default)]
    pub outputs: Vec<Output>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input {
    pub channel: Word,
    pub id: Word,
    pub sampler: Option<Sampler>,
    ctype: Option<String>,
    #[serde(rename = "type")]
    kind: Word,
    src: Option<String>,
    filepath: Word,
}

impl Input {
    pub fn kind(&self) -> &str {
        self.ctype.as_ref().unwrap_or(&self.kind.0)
    }

    pub fn path(&self) -> &str {
        self.src.as_ref().unwrap_or(&self.filepath.0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Sampler {
    pub filter: Word,
    pub wrap: Word,
    pub vflip: Word,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Output {
    pub id: Word,
}

/// A string, a number or a boolean, as text. The same field has been each of these over the years.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub struct Word(pub String);

impl From<Value> for Word {
    fn from(value: Value) -> Word {
        Word(match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        })
    }
}

/// All the forms of a file that is an object.
#[derive(Deserialize)]
struct Wrapper {
    #[serde(rename = "Shader")]
    of_api: Option<Program>,
    #[serde(rename = "Error")]
    error: Option<Word>,
    #[serde(default, rename = "shaders")]
    of_export: Vec<Program>,
    #[serde(default)]
    info: Info,
    renderpass: Option<Vec<RenderPass>>,
}

pub fn programs(json: &str) -> Result<Vec<Program>, Error> {
    let json = json.trim_start_matches('\u{FEFF}');
    if json.trim_start().starts_with('[') {
        return Ok(serde_json::from_str(json)?);
    }
    let Wrapper { of_api, error, of_export, info, renderpass } = serde_json::from_str(json)?;
    if let Some(Word(message)) = error {
        return Err(Error::OfShadertoy(message));
    }
    let bare = renderpass.map(|renderpass| Program { info, renderpass });
    Ok(of_api.into_iter().chain(bare).chain(of_export).collect())
}
