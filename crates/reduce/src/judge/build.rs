//! Compiles a scene's passes, and makes them ready to run.

use triptych_frame::Pass;
use triptych_interp::Spirv;
use triptych_pipeline::{Built, pair};
use triptych_scene::{Geometry, Inputs, OnMesh, Scene, Texels, VertexStage};

/// What the scene's images and meshes hold. Whoever runs the scene has decoded them.
#[derive(Clone, Default)]
pub struct Decoded {
    pub texels: Vec<Texels>,
    pub geometries: Vec<Geometry>,
}

pub struct Build {
    /// Of the shader that gives the pass's output.
    pub built: Built,
    vertex: Option<Built>,
    stage: Option<VertexStage>,
}

impl Build {
    /// One for each pass.
    pub fn all(scene: &Scene) -> Vec<Build> {
        let build = |index| {
            let program = scene.program(index);
            let Some(vertex) = &program.vertex else {
                return Build { built: triptych_pipeline::build(&program), vertex: None, stage: None };
            };
            let pair = pair::build(vertex, &program);
            Build { built: pair.fragment, vertex: Some(pair.vertex), stage: pair.stage }
        };
        (0..scene.passes.len()).map(build).collect()
    }

    pub fn shaders(&self) -> impl Iterator<Item = &Built> {
        self.vertex.iter().chain([&self.built])
    }

    /// `index` is that of its pass.
    pub fn ready(&self, scene: &Scene, index: usize, decoded: &Decoded) -> Result<Pass<Spirv>, String> {
        let pass = &scene.passes[index];
        let words = self.built.words.clone().ok_or("the source has errors, so there is no pixel to run")?;
        let program = Spirv { words, zeroed_globals: self.built.zeroes_globals(&scene.program(index)) };
        let ids = Vec::from_iter(pass.textures.values().filter_map(|texture| texture.source.texels_id()));
        let texels = decoded.texels.iter().filter(|texels| ids.contains(&texels.id)).cloned().collect();
        let mut inputs = Inputs { parameters: self.built.parameters.clone(), texels, ..scene.inputs(index) };
        if let Some(vertex) = self.stage.clone() {
            let geometry = pass.draw.file().and_then(|file| decoded.geometries.iter().find(|it| it.id == file.id));
            inputs.mesh = Some(Box::new(OnMesh { vertex, draw: pass.draw.clone(), geometry: geometry.cloned() }));
        }
        Ok(Pass::new(&pass.name, pass.kind, program, inputs))
    }
}
