//! A vertex and a fragment shader as the INPUT, and the options of their mesh.

use std::path::{Path, PathBuf};
use triptych_pipeline::pair::companion;
use triptych_scene::{
    Attribute, Blend, Cull, Depth, Draw, File, Geometry, Image, Mesh, Primitive, Scene, Solid, UnknownWord,
};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Mesh options")]
pub struct MeshArgs {
    /// quad, cube, sphere, torus, plane, or an OBJ or glTF file. A lone shader is given the other that it needs
    #[arg(long, value_name = "NAME|FILE")]
    mesh: Option<PathBuf>,
    /// Draw this many vertices, without a mesh
    #[arg(long, value_name = "N", conflicts_with = "mesh")]
    vertices: Option<u32>,
    /// Draw the mesh this many times
    #[arg(long, value_name = "N")]
    instances: Option<u32>,
    /// triangles, triangle-strip, lines, line-strip or points
    #[arg(long, value_name = "NAME", value_parser = parse_word::<Primitive>)]
    primitive: Option<Primitive>,
    /// Feed an input with position, normal, uv, tangent, bitangent, colour, index, instance or constant
    #[arg(long = "attribute", value_name = "NAME=SOURCE", value_parser = parse_attribute)]
    attributes: Vec<(String, Attribute)>,
    /// less, less-or-equal, greater or off [default: less]
    #[arg(long, value_name = "TEST", value_parser = parse_word::<Depth>)]
    depth: Option<Depth>,
    /// none, back or front [default: none]
    #[arg(long, value_name = "FACES", value_parser = parse_word::<Cull>)]
    cull: Option<Cull>,
    /// off, alpha, premultiplied or add [default: off]
    #[arg(long, value_name = "NAME", value_parser = parse_word::<Blend>)]
    blend: Option<Blend>,
    /// Draw only the edges of triangles
    #[arg(long)]
    wireframe: bool,
}

fn parse_word<T: std::str::FromStr<Err = UnknownWord>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|unknown: UnknownWord| format!("the choices are {}", unknown.choices.join(", ")))
}

fn parse_attribute(text: &str) -> Result<(String, Attribute), String> {
    let (name, source) = text.split_once('=').ok_or("expected NAME=SOURCE")?;
    Ok((name.trim().into(), parse_word(source.trim())?))
}

impl MeshArgs {
    /// The options go to the pass that is shown. `needs_mesh` puts it on one even without them. The files that are read
    /// join `files`.
    pub fn apply(&self, scene: &mut Scene, needs_mesh: bool, files: &mut Vec<PathBuf>) -> Result<(), String> {
        let shown = scene.shown_pass();
        if !scene.passes[shown].is_on_mesh() && (needs_mesh || *self != MeshArgs::default()) {
            // A shader with errors stays alone, and building it reports them.
            let program = scene.program(shown);
            if triptych_pipeline::build(&program).words.is_some() {
                scene.add_companion(shown, companion(&program)?);
            }
        }
        let draw = &mut scene.passes[shown].draw;
        if let Some(name) = &self.mesh {
            draw.mesh = Some(mesh_named(name, files)?);
        }
        if let Some(count) = self.vertices {
            draw.mesh = Some(Mesh::Vertices(count));
            draw.primitive = Some(Primitive::Triangles);
        }
        draw.instances = self.instances.or(draw.instances);
        draw.primitive = self.primitive.or(draw.primitive);
        draw.attributes.extend(self.attributes.iter().cloned());
        draw.depth = self.depth.unwrap_or(draw.depth);
        draw.cull = self.cull.unwrap_or(draw.cull);
        draw.blend = self.blend.unwrap_or(draw.blend);
        draw.wireframe |= self.wireframe;
        Ok(())
    }

    pub fn check_attributes(&self, setup: &triptych_mesh::Setup) -> Result<(), String> {
        match self.attributes.iter().find(|(name, _)| setup.bindings.iter().all(|binding| binding.name != *name)) {
            Some((name, _)) => Err(format!("the vertex shader reads no input named `{name}`")),
            None => Ok(()),
        }
    }
}

fn mesh_named(path: &Path, files: &mut Vec<PathBuf>) -> Result<Mesh, String> {
    if let Some(solid) = path.to_str().and_then(|name| name.parse().ok()) {
        return Ok(Mesh::Solid(solid));
    }
    let file = std::fs::read(path).map_err(|error| {
        let solids = Vec::from_iter(Solid::ALL.iter().map(|solid| solid.word())).join(", ");
        format!("cannot read {}: {error}; the meshes that need no file are {solids}", path.display())
    })?;
    files.push(path.into());
    let file = triptych_models::with_buffers(file, &mut |name| {
        let beside = path.with_file_name(name);
        std::fs::read(&beside).ok().inspect(|_| files.push(beside))
    });
    Ok(Mesh::File(Image::new(path.file_name().unwrap_or_default().to_string_lossy(), file)))
}

pub fn geometry(draw: &Draw) -> Result<Option<Geometry>, String> {
    let Some(Image { name, file, .. }) = draw.file() else { return Ok(None) };
    if file.is_none() {
        eprintln!("warning: {name} was left out of the link, so a sphere stands in for it");
    }
    file.as_ref().map(|file| triptych_models::read(file).map_err(|why| format!("{name} {why}"))).transpose()
}

/// The two may come in either order. Gives whether they were swapped.
pub fn pair(first: File, second: File) -> Result<(Scene, bool), String> {
    let is_swapped = match [&first, &second].map(File::is_vertex_shader) {
        [true, true] => return Err(format!("{} and {} are both vertex shaders", first.name, second.name)),
        [is_first, is_second] => is_second && !is_first,
    };
    let [mut vertex, fragment] = if is_swapped { [second, first] } else { [first, second] };
    if vertex.name == fragment.name {
        vertex.name.insert_str(0, "vertex-");
    }
    Ok((Scene::of_pair(vertex, fragment), is_swapped))
}
