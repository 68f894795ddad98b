//! The scene, and what follows from it.

use crate::sparse::sparse;
use crate::{File, Image, Inputs, Live, Mesh, Number, Pass, PassKind, Role, Shape, TextureSource, View};
use std::collections::{BTreeMap, BTreeSet};

sparse! {
    /// A scene that was opened or made by a constructor has at least one pass, and each index and name in it refers to
    /// something. The methods that add, rename and remove keep that so.
    pub struct Scene {
        pub files: Vec<File>,
        /// A frame runs each once, in this order.
        pub passes: Vec<Pass>,
        /// What the user has set, as in [`Inputs::values`]. Inputs of one name share a value in all passes.
        pub values: BTreeMap<String, Vec<Number>>,
        pub view: View,
        pub credit: Credit,
        /// The earlier state that this one is compared with.
        pub pinned: Option<Box<Scene>>,
        /// The release that stored the scene; empty until it has been stored.
        pub release: String,
    }
}

sparse! {
    /// Whose work an imported scene is. Any part may be empty, and all of it can be a stranger's text.
    #[derive(Eq)]
    pub struct Credit {
        pub title: String,
        pub author: String,
        /// Where it was published. It is shown, and never fetched.
        pub address: String,
    }
}

impl Scene {
    /// A scene of one shader, with everything else inferred or at its default.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Scene {
        Scene::of_shader(File::new(Role::Shader, name, text))
    }

    /// A scene of an opened `.spv` file.
    pub fn from_module(name: impl Into<String>, bytes: Vec<u8>) -> Scene {
        Scene::of_shader(File { module: Some(bytes.into()), ..File::new(Role::Shader, name, "") })
    }

    /// Takes the names and texts of the source that the main file's module embeds, its own text first.
    pub fn with_embedded_source(mut self, sources: Vec<(String, String)>) -> Scene {
        let mut sources = sources.into_iter();
        self.files[0].text = sources.next().map(|(_, text)| text).unwrap_or_default();
        self.files.extend(sources.map(|(name, text)| File::new(Role::Include, name, text)));
        self
    }

    pub(crate) fn of_shader(file: File) -> Scene {
        Scene { files: vec![file], passes: vec![Pass::new("Image", PassKind::Image, 0)], ..Scene::default() }
    }

    pub fn file_named(&self, name: &str) -> Option<u32> {
        self.files.iter().position(|file| file.name == name).map(|index| index as u32)
    }

    pub fn common(&self) -> Option<u32> {
        self.files.iter().position(|file| file.role == Role::Common).map(|index| index as u32)
    }

    /// The shader of the final pass, after which the scene is named.
    pub fn main_file(&self) -> &File {
        let shader = self.passes.get(self.final_pass()).map(Pass::shader).unwrap_or_default();
        self.files.get(shader.file as usize).unwrap_or(File::empty())
    }

    pub fn pass_named(&self, name: &str) -> Option<usize> {
        self.passes.iter().position(|pass| pass.name == name)
    }

    /// The first pass that has a file as a shader.
    pub fn pass_of_file(&self, file: u32) -> Option<usize> {
        self.passes.iter().position(|pass| pass.has_file(file))
    }

    /// The pass that gives the final image: the last of that kind, or else the last of all.
    pub fn final_pass(&self) -> usize {
        let image = self.passes.iter().rposition(|pass| pass.kind == PassKind::Image);
        image.unwrap_or(self.passes.len().saturating_sub(1))
    }

    /// The pass that the picture shows and the inspector runs.
    pub fn shown_pass(&self) -> usize {
        self.view.pass.as_deref().and_then(|name| self.pass_named(name)).unwrap_or(self.final_pass())
    }

    /// `None` for a source that fits any sampler, and for a pass that is absent or cannot be read.
    pub fn shape_of(&self, source: &TextureSource) -> Option<Shape> {
        match source {
            TextureSource::Pass(name) => self.passes[self.pass_named(name)?].kind.output(),
            TextureSource::Stock(stock) => Some(stock.shape()),
            TextureSource::Live(_) => Some(Shape::Flat),
            _ => None,
        }
    }

    /// The user's choices for a pass. Whoever runs it adds the parameters and the texels.
    pub fn inputs(&self, pass: usize) -> Inputs {
        let textures = self.passes.get(pass).map(|pass| pass.textures.clone()).unwrap_or_default();
        let kernel = self.passes.get(pass).map(|pass| pass.kernel.clone()).unwrap_or_default();
        let files = kernel.files().filter_map(|file| Some((file.id.clone(), file.file.clone()?))).collect();
        Inputs { values: self.values.clone(), textures, kernel, files, ..Inputs::default() }
    }

    /// Whether the two give the same frames, however they are being looked at.
    pub fn runs_like(&self, other: &Scene) -> bool {
        self.files == other.files && self.passes == other.passes && self.values == other.values
    }

    /// Starts a comparison with the present state, in place of any earlier one.
    pub fn pin(&mut self) {
        self.pinned = None;
        self.pinned = Some(Box::new(self.clone()));
    }

    /// Each source that a texture of any pass shows, once.
    pub fn sources(&self) -> Vec<&TextureSource> {
        let mut sources = Vec::new();
        for texture in self.passes.iter().flat_map(|pass| pass.textures.values()) {
            if !sources.contains(&&texture.source) {
                sources.push(&texture.source);
            }
        }
        sources
    }

    pub fn live_sources(&self) -> Vec<Live> {
        self.sources().into_iter().filter_map(TextureSource::live).collect()
    }

    /// The image of each texture that has one, in any pass.
    pub fn own_images(&self) -> impl Iterator<Item = &Image> {
        self.passes.iter().flat_map(|pass| pass.textures.values()).filter_map(|texture| texture.source.image())
    }

    /// Every file that is stored apart: the images, the meshes and the kernels' data, and the pinned scene's too.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        std::iter::successors(Some(self), |scene| scene.pinned.as_deref()).flat_map(|scene| {
            scene.own_images().chain(scene.passes.iter().flat_map(|pass| pass.kernel.files().chain(pass.draw.file())))
        })
    }

    pub fn for_each_image(&mut self, change: &mut dyn FnMut(&mut Image)) {
        for texture in self.passes.iter_mut().flat_map(|pass| pass.textures.values_mut()) {
            if let TextureSource::Image(image) = &mut texture.source {
                change(image);
            }
        }
        let data = self.passes.iter_mut().flat_map(|pass| pass.kernel.data.values_mut());
        data.filter_map(|data| data.file.as_mut()).for_each(&mut *change);
        for pass in &mut self.passes {
            if let Some(Mesh::File(file)) = &mut pass.draw.mesh {
                change(file);
            }
        }
        if let Some(pinned) = &mut self.pinned {
            pinned.for_each_image(change);
        }
    }

    /// The scene without the files of its large images. Their names stay, so whoever opens it can be told of them.
    pub fn without_large_images(&self) -> Scene {
        let mut scene = self.clone();
        scene.for_each_image(&mut |image| {
            if image.is_large() {
                image.file = None;
            }
        });
        scene
    }

    /// The name of each image whose file the scene lacks.
    pub fn left_out(&self) -> Vec<&str> {
        let names = self.images().filter(|image| image.file.is_none()).map(|image| image.name.as_str());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }
}
