//! The shaders of web/examples.

use crate::browser::glue::beside;
use crate::browser::matches_media;
use crate::channels::use_stand_ins;
use crate::draw::{Job, use_canvas};
use crate::model::{Dispatch, Frame, use_builds};
use crate::widgets::{Button, badge, spacer};
use triptych_scene::{
    Data, File, Fill, Kernel, Live, Mesh, Moment, PassKind, Role, Scene, Solid, Texture, TextureSource,
};
use yew::prelude::*;

/// It has no stage's suffix, so that whatever is pasted over an example is inferred afresh.
const MAIN_FILE: &str = "shader.glsl";

const THUMBNAIL_SIZE: [u32; 2] = [256, 128];

/// In seconds. A scene with buffers has little to show in its first frame.
const THUMBNAIL_TIME: f64 = 0.5;

struct Example {
    title: &'static str,
    dialect: &'static str,
    about: &'static str,
    text: &'static str,
    /// Gives the scene of that text its other passes and its textures.
    complete: fn(&mut Scene),
}

impl PartialEq for Example {
    fn eq(&self, other: &Example) -> bool {
        self.title == other.title
    }
}

macro_rules! text {
    ($($part:literal),*) => {
        include_str!(concat!("../../../examples/", $($part),*))
    };
}

macro_rules! examples {
    ($($file:literal $dialect:literal $title:literal $about:literal $($complete:ident)?;)*) => {
        &[$(Example {
            title: $title,
            dialect: $dialect,
            about: $about,
            text: text!($file),
            complete: |_scene| { $($complete(_scene))? },
        },)*]
    };
}

const EXAMPLES: &[Example] = examples! {
    "silk.frag" "shadertoy" "Silk" "Functions, a loop and a palette: a first look at the three panes.";
    "raymarch.frag" "shadertoy" "Ray marching" "A loop with two exits, and a camera that follows iMouse.";
    "nan.frag" "shadertoy" "Hunt the NaN" "One side of the halo is broken. Find the instruction at fault.";
    "tunnel.frag" "shadertoy" "Tunnel" "A texture in iChannel0, with its filter and wrap." tunnel;
    "reaction/image.frag" "shadertoy" "Coral" "Reaction and diffusion, in two buffers that feed each other." reaction;
    "paths/image.frag" "shadertoy" "Path tracer" "A buffer that adds up light, frame after frame." paths;
    "game/image.frag" "shadertoy" "Bricks" "A game for the arrow keys, whose state is a few texels." game;
    "tune/image.frag" "shadertoy" "Music box" "A Sound pass, and a picture of the same score." tune;
    "lit.frag" "opengl" "A lit mesh" "A vertex and a fragment shader, with a camera to drag." lit;
    "waves.frag" "vulkan" "Waves" "A vertex shader that lifts a finely divided plane." waves;
    "cells.frag" "webgl" "Stained glass" "WebGL 1, with the uniforms of The Book of Shaders.";
    "integers.frag" "webgl" "Unsigned integers" "Shifts, masks and constant folding in ESSL 300.";
    "parameters.frag" "opengl" "Function parameters" "How in, out and inout are passed, and a discard.";
    "contours.frag" "opengl" "Derivatives" "fwidth, and uniforms that become sliders and colour pickers.";
    "samples.frag" "vulkan" "Per-sample shading" "gl_SampleID, and branches with their merge blocks.";
    "structs.frag" "vulkan" "Structs and arrays" "Local aggregates, reached through AccessChain.";
    "images.frag" "vulkan" "Images" "A separate sampler, texel fetches and AMD's fragment mask.";
    "particles/image.frag" "shadertoy" "Particles" "Two kernels that keep their state, and feed the image." particles;
    "race.comp" "vulkan" "Find the race" "A kernel that adds up numbers, and lacks a barrier." race;
    "constants.frag" "vulkan" "Specialisation" "Specialisation and push constants, in a Julia set.";
};

fn on_mesh(scene: &mut Scene, vertex: &str, solid: Solid) {
    scene.files[0].name = "shader.frag".into();
    scene.view.file = scene.add_companion(0, File::new(Role::Shader, "shader.vert", vertex));
    scene.passes[0].draw.mesh = Some(Mesh::Solid(solid));
}

fn lit(scene: &mut Scene) {
    on_mesh(scene, text!("lit.vert"), Solid::Torus);
}

fn waves(scene: &mut Scene) {
    on_mesh(scene, text!("waves.vert"), Solid::Plane);
}

fn tunnel(scene: &mut Scene) {
    scene.passes[0].bind("iChannel0", TextureSource::Clouds);
}

/// Adds Buffer A and so on, each with the pass that it reads. The image reads the last of them.
fn add_buffers(scene: &mut Scene, buffers: &[(&str, &str, &str)]) {
    let read = |name: &str| ("iChannel0".to_owned(), Texture::of(TextureSource::Pass(name.into())));
    for &(name, text, source) in buffers {
        let image = scene.final_pass();
        scene.passes[image].textures = [read(name)].into();
        if let Some(pass) = scene.add_pass(name, PassKind::Buffer, text) {
            scene.passes[pass].textures = [read(source)].into();
        }
    }
}

fn reaction(scene: &mut Scene) {
    let a = ("Buffer A", text!("reaction/buffer-a.frag"), "Buffer B");
    let b = ("Buffer B", text!("reaction/buffer-b.frag"), "Buffer A");
    add_buffers(scene, &[a, b]);
    scene.set_common(text!("reaction/common.glsl").into());
}

fn paths(scene: &mut Scene) {
    add_buffers(scene, &[("Buffer A", text!("paths/buffer-a.frag"), "Buffer A")]);
}

fn game(scene: &mut Scene) {
    add_buffers(scene, &[("Buffer A", text!("game/buffer-a.frag"), "Buffer A")]);
    scene.passes[0].bind("iChannel1", TextureSource::Live(Live::Keyboard));
    scene.set_common(text!("game/common.glsl").into());
}

fn tune(scene: &mut Scene) {
    scene.add_pass("Sound", PassKind::Sound, text!("tune/sound.frag"));
    scene.set_common(text!("tune/common.glsl").into());
}

fn particles(scene: &mut Scene) {
    const COUNT: u32 = 16_384;
    scene.passes[0].textures = [("iChannel0".into(), Texture::of(TextureSource::Pass("Move".into())))].into();
    scene.add_pass("Fade", PassKind::Compute, text!("particles/fade.comp"));
    let Some(pass) = scene.add_pass("Move", PassKind::Compute, text!("particles/move.comp")) else { return };
    let data = [("particles".into(), Data { fill: Fill::Noise, length: Some(COUNT), ..Data::default() })].into();
    scene.passes[pass].kernel =
        Kernel { groups: Some([COUNT / 64, 1, 1]), keeps_state: true, data, ..Kernel::default() };
}

fn race(scene: &mut Scene) {
    scene.passes[0].kernel.groups = Some([4, 1, 1]);
}

fn scene_of_text(text: &str) -> Scene {
    let mut scene = Scene::new(MAIN_FILE, text);
    scene.view.paused = matches_media("(prefers-reduced-motion: reduce)");
    scene
}

fn scene(example: &Example) -> Scene {
    let mut scene = scene_of_text(example.text);
    (example.complete)(&mut scene);
    scene
}

/// It does not use the table, which would bring every example into the first download.
pub fn first_scene() -> Scene {
    scene_of_text(text!("silk.frag"))
}

pub fn blank_scene() -> Scene {
    Scene::new(MAIN_FILE, include_str!("../../../examples/blank.frag"))
}

#[derive(PartialEq, Properties)]
struct ThumbnailProps {
    example: &'static Example,
    dispatch: Dispatch,
}

#[component]
fn Thumbnail(ThumbnailProps { example, dispatch }: &ThumbnailProps) -> Html {
    let (mut scene, canvas) = (scene(example), use_node_ref());
    if scene.passes.len() > 1 {
        scene.view.moment = Moment::at(THUMBNAIL_TIME);
    }
    let stand_ins = use_stand_ins();
    let builds = use_builds(Some(&scene), None, 0, &stand_ins);
    let _ =
        use_canvas(&canvas, Frame::new(&scene, &builds, &scene.view, THUMBNAIL_SIZE).map(Job::still), true, dispatch);
    html!(<canvas ref={canvas} aria-hidden="true" />)
}

pub fn gallery(pick: &Callback<Scene>, dispatch: &Dispatch) -> Html {
    html! {
        <>
            <ul class="gallery">
                for example in EXAMPLES {
                    <li>
                        <button type="button" onclick={pick.reform(move |_| scene(example))}>
                            <Thumbnail {example} {dispatch} />
                            <b>{example.title}</b>{badge("", example.dialect)}<span class="muted">{example.about}</span>
                        </button>
                    </li>
                }
            </ul>
            <p class="row">
                {Button::text("Start from a blank shader").on(pick.reform(|_| blank_scene()))}
                {spacer()}
                <a href={beside("manual/")} target="_blank">{"The manual"}</a>
                <a href={beside("guide/")} target="_blank">{"A guide to reading SPIR-V"}</a>
                <a href={beside("licences.txt")} target="_blank">{"Licences"}</a>
            </p>
        </>
    }
}
