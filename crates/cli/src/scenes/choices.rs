//! `--set` and `--texture`, and the images that a scene needs decoded.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use triptych_inputs::kernel::Interface;
use triptych_inputs::{Misfit, misfits, spec_value};
use triptych_ir::{Module, Reflection};
use triptych_media::{live_texels, stock_texels};
use triptych_scene::{Image, Inputs, Number, Scene, Texels, TextureSource, View, parse_numbers};

#[derive(clap::Args)]
pub struct Choices {
    /// Set a uniform, block member, specialisation constant or stage input
    #[arg(long = "set", value_name = "NAME=V[,V…]", value_parser = parse_setting)]
    values: Vec<(String, Vec<Number>)>,
    /// Show a PNG, JPEG, WebP, GIF, BMP, ICO or HDR file, a pass, or a generated texture such as noise, sky, font or music
    #[arg(long = "texture", value_name = "NAME=FILE", value_parser = parse_texture)]
    textures: Vec<(String, String)>,
}

impl Choices {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let sources = self.textures.iter().map(|(_, source)| source);
        sources.filter(|source| TextureSource::from_name(source).is_none()).map(PathBuf::from)
    }

    /// A texture goes to the pass that is shown.
    pub fn apply(&self, scene: &mut Scene) -> Result<(), String> {
        scene.values.extend(self.values.iter().cloned());
        let pass = scene.shown_pass();
        for (name, source) in &self.textures {
            let is_pass = scene.pass_named(source).is_some_and(|pass| scene.passes[pass].kind.output().is_some());
            let named =
                if is_pass { Some(TextureSource::Pass(source.clone())) } else { TextureSource::from_name(source) };
            let source = named.map_or_else(|| read_image(source.as_ref()), Ok)?;
            scene.passes[pass].bind(name, source);
        }
        Ok(())
    }

    /// Checks the inputs and the words of each pass. Only a flag can be refused: a link may hold values from before its
    /// source was edited.
    pub fn check(&self, passes: &[(&Inputs, &[u32])], shown: Option<usize>) -> Result<(), String> {
        let of_pass = |(inputs, words): &(&Inputs, &[u32])| {
            if let Some(on_mesh) = &inputs.mesh {
                return Some(triptych_mesh::Pair::new(words, on_mesh, inputs).ok()?.misfits(inputs));
            }
            let module = Module::read(words).ok()?;
            let reflection = Reflection::specialized(&module, &|constant| spec_value(inputs, constant)).ok()?;
            let mut misfits = misfits(&reflection, inputs);
            if let Ok((_, kernel)) = Interface::read(words, inputs) {
                misfits.retain(|misfit| misfit.is_texture || !kernel.takes(&misfit.name, true));
            }
            Some(misfits)
        };
        let Some(all) = passes.iter().map(of_pass).collect::<Option<Vec<_>>>() else { return Ok(()) };
        let mut warnings = BTreeSet::new();
        for (pass, misfit) in
            all.iter().enumerate().flat_map(|(pass, own)| own.iter().map(move |misfit| (pass, misfit)))
        {
            // The passes share their values, so one that any of them takes is known.
            if misfit.is_unknown && !misfit.is_texture && !all.iter().all(|own| own.contains(misfit)) {
                continue;
            }
            if self.gave(misfit) && (!misfit.is_texture || Some(pass) == shown) {
                return Err(misfit.message.clone());
            }
            if !misfit.is_unknown && warnings.insert(&misfit.message) {
                eprintln!("warning: {}", misfit.message);
            }
        }
        Ok(())
    }

    fn gave(&self, misfit: &Misfit) -> bool {
        if misfit.is_texture {
            self.textures.iter().any(|(name, _)| *name == misfit.name)
        } else {
            self.values.iter().any(|(name, _)| *name == misfit.name)
        }
    }
}

fn parse_setting(text: &str) -> Result<(String, Vec<Number>), String> {
    let (name, numbers) = text.split_once('=').ok_or("expected NAME=V[,V…]")?;
    Ok((name.trim().into(), parse_numbers(numbers, |word| word.parse().ok())?))
}

fn parse_texture(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, source)| (name.trim().into(), source.into())).ok_or("expected NAME=FILE")
}

fn read_image(path: &Path) -> Result<TextureSource, String> {
    let file = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(TextureSource::Image(Image::new(path.file_name().unwrap_or_default().to_string_lossy(), file)))
}

/// The texels of every texture that needs them. Those of a live texture are at the scene's moment.
pub fn texels(scene: &Scene) -> Result<Vec<Texels>, String> {
    let mut texels = decode_images(scene)?;
    for source in scene.sources() {
        if let TextureSource::Stock(stock) = *source {
            texels.push(stock_texels(stock));
        }
    }
    texels.extend(live_frames(scene, &scene.view));
    Ok(texels)
}

/// The frame that each live texture has at a view's moment.
pub fn live_frames(scene: &Scene, view: &View) -> Vec<Texels> {
    scene.live_sources().into_iter().map(|live| live_texels(live, view.moment.time, &view.keys)).collect()
}

fn decode_images(scene: &Scene) -> Result<Vec<Texels>, String> {
    let mut decoded: Vec<Texels> = Vec::new();
    for Image { name, id, file } in scene.own_images() {
        match file {
            _ if decoded.iter().any(|texels| texels.id == *id) => {}
            Some(file) => {
                let texels = triptych_images::decode(file, Texels::room_beside(&decoded));
                decoded.push(texels.map_err(|error| format!("{name} {error}"))?);
            }
            None => eprintln!("warning: {name} was left out of the link, so a placeholder stands in for it"),
        }
    }
    Ok(decoded)
}
