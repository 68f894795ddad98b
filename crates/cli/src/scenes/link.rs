//! `triptych link`.

use super::input::SceneArgs;
use std::io::Write;
use triptych_scene::link;

/// Print a link that opens the playground on a shader
#[derive(clap::Args)]
pub struct Link {
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    base: String,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Link {
    pub fn run(self) -> Result<(), String> {
        // A shader that does not compile is worth sending too.
        let (scene, _) = self.scene.build()?;
        let url = link::url(&self.base, &scene).map_err(|error| error.to_string())?;
        writeln!(std::io::stdout(), "{url}").map_err(|error| error.to_string())
    }
}
