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
        let scene = self.scene.load()?;
        let url = link::url_for_browsers(&self.base, &scene).map_err(|error| error.to_string())?;
        let linked = link::open(&url).map_err(|error| error.to_string())?;
        for name in linked.left_out().into_iter().filter(|name| !scene.left_out().contains(name)) {
            eprintln!("warning: {name} is too large for a link that browsers open, and is left out of it");
        }
        writeln!(std::io::stdout(), "{url}").map_err(|error| error.to_string())
    }
}
