use triptych_import::{shadertoy, vs_code};
use triptych_protocol::{Import, Imported, MakeStandIn};
use triptych_scene::{Bytes, File, Keys, Role, Scene, Texels};

pub fn import(question: &Import) -> Result<Imported, String> {
    let imported = match question {
        Import::Shadertoy { json } => shadertoy::import(json).map_err(|error| error.to_string())?,
        Import::VsCode { scene, images } => {
            let mut scene = Scene::from_json(scene.as_bytes()).map_err(|error| error.to_string())?;
            let texts = scene.files.extract_if(.., |file| file.role == Role::Include).collect();
            let mut dropped = Dropped { texts, images };
            let mut imported = vs_code::import(scene, &mut dropped);
            imported.scene.files.extend(dropped.texts);
            imported
        }
    };
    Ok(Imported { scene: imported.scene.to_json(), warnings: imported.warnings })
}

pub fn make_stand_in(question: &MakeStandIn) -> Texels {
    match *question {
        MakeStandIn::Stock(stock) => triptych_media::stock_texels(stock),
        MakeStandIn::Live(live, time) => triptych_media::live_texels(live, time, &Keys::default()),
    }
}

/// Files that were opened together. Unless they came in a folder, a browser tells their names alone.
struct Dropped<'a> {
    texts: Vec<File>,
    images: &'a [(String, Bytes)],
}

fn has_name(path: &str, name: &str) -> bool {
    path == name || path.rsplit('/').next() == Some(name)
}

impl vs_code::Folder for Dropped<'_> {
    fn text(&mut self, path: &str) -> Option<String> {
        let index = self.texts.iter().position(|file| has_name(path, &file.name))?;
        Some(self.texts.remove(index).text)
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        self.images.iter().find(|(name, _)| has_name(path, name)).map(|(_, bytes)| bytes.to_vec())
    }
}
