//! Takes in the file of a mesh, and gives a lone shader the other that it needs.

use super::{change, is_mesh};
use crate::browser::worker::ask;
use crate::embed::fetch;
use crate::model::{Action, Workbench};
use crate::shell::read_file;
use gloo::file::futures::read_as_bytes;
use triptych_protocol::{PackMesh, WriteCompanion};
use triptych_scene::{Bytes, Image, Mesh, Program, Scene};
use web_sys::{Element, File};

/// Above an OBJ file with as many vertices as a mesh may have.
const MOST_MIB: u32 = 600;

async fn bytes_of(file: &File) -> Result<Bytes, String> {
    if file.size() > f64::from(MOST_MIB << 20) {
        return Err(format!("{} is larger than {MOST_MIB} MiB.", file.name()));
    }
    let bytes = read_as_bytes(&gloo::file::File::from(file.clone())).await;
    bytes.map(Bytes::from).map_err(|error| format!("{} could not be read: {error}.", file.name()))
}

/// One of the files is the mesh, and the others may be its buffers. Fails with a sentence, unless it can be read.
pub async fn read_mesh(mut files: Vec<File>) -> Result<Mesh, String> {
    files.sort_by_key(|file| !is_mesh(file));
    let Some((mesh, others)) = files.split_first() else { return Err("There is no file.".into()) };
    if let Some(second) = others.first().filter(|second| is_mesh(second)) {
        return Err(format!("{} and {} are both meshes, and a pass draws one.", mesh.name(), second.name()));
    }
    let mut beside = Vec::new();
    for other in others {
        beside.push((other.name(), bytes_of(other).await?));
    }
    let packed = ask(PackMesh { file: bytes_of(mesh).await?, beside }).await;
    let packed = packed.unwrap_or_else(|why| Err(format!("could not be read: {why}")));
    let packed = packed.map_err(|why| format!("{} {why}.", mesh.name()))?;
    Ok(Mesh::File(Image::new(mesh.name(), packed.to_vec())))
}

/// `None` if the program is a pair already.
async fn companion(program: Program) -> Result<Option<triptych_scene::File>, String> {
    if program.vertex.is_some() {
        return Ok(None);
    }
    ask(WriteCompanion(program)).await?.map(Some).map_err(|why| format!("{why}."))
}

async fn give_mesh(scene: &mut Scene, mesh: Mesh) -> Result<(), String> {
    scene.follow_sections();
    let pass = scene.shown_pass();
    if let Some(file) = companion(scene.program(pass)).await? {
        scene.add_companion(pass, file);
    }
    scene.passes[pass].draw.mesh = Some(mesh);
    Ok(())
}

pub async fn open(files: Vec<File>, opening: Option<Action>, listed: Program) -> Result<Action, String> {
    let mesh = read_mesh(files).await?;
    match opening {
        Some(Action::Open(mut scene)) => give_mesh(&mut scene, mesh).await.map(|()| Action::Open(scene)),
        Some(_) => Err("Nothing was opened: a mesh goes with shaders, or on its own.".into()),
        None => {
            let companion = companion(listed).await?;
            Ok(change(|state| {
                companion.into_iter().for_each(|file| state.add_companion(file));
                state.change_draw(|draw| draw.mesh = Some(mesh));
            }))
        }
    }
}

/// A shader with errors gets none, and the page is showing those.
pub async fn add_companion(bench: &Workbench) {
    let (opened, pass) = (bench.state.opened, bench.state.pass);
    if let Ok(Some(file)) = companion(bench.scene().program(pass)).await {
        bench.send(change(move |state| {
            if (state.opened, state.pass) == (opened, pass) {
                state.add_companion(file);
            }
        }));
    }
}

pub async fn apply_attributes(element: &Element, scene: &mut Scene) -> Result<(), String> {
    if let Some(url) = element.get_attribute("vertex") {
        let opened = read_file(fetch(&url).await?, &mut Vec::new()).await;
        let vertex = opened.map_err(|why| format!("{url} was not opened: {why}"))?.main_file().clone();
        if !vertex.is_vertex_shader() || scene.passes[scene.shown_pass()].is_on_mesh() {
            return Err("`vertex` must name a vertex shader, for a fragment shader that has none.".into());
        }
        scene.add_companion(scene.shown_pass(), vertex);
    }
    let Some(name) = element.get_attribute("mesh") else { return Ok(()) };
    let mesh = match (name.trim().parse(), name.trim().parse()) {
        (Ok(solid), _) => Mesh::Solid(solid),
        (_, Ok(count)) => Mesh::Vertices(count),
        _ => read_mesh(vec![fetch(&name).await?]).await?,
    };
    give_mesh(scene, mesh).await
}
