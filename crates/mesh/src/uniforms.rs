//! What the name of a uniform suggests on a mesh: the camera's matrices and its place, lights and materials.

use crate::setup::Setup;
use crate::transforms::Transform;
use glam::{DQuat, DVec3};
use std::ops::RangeInclusive;
use triptych_inputs::{Computed, Kind, Leaf, Plan, TooLarge, Words, input_leaves};
use triptych_ir::Reflection;
use triptych_ir::reflect::Class;
use triptych_scene::{Inputs, TextureSource};
use triptych_spirv::ScalarKind;

const LIGHT: &str = "light lights sun lamp lightpos lightdir lightcolor";
/// Above the camera and to its right.
const LIGHT_PLACE: DVec3 = DVec3::new(2.2, 2.2, 1.4);
/// A physically based shader divides its light by π and by the square of the distance.
const PHYSICAL_BRIGHTNESS: f64 = 8.0;

#[derive(Clone, Copy)]
enum Meaning {
    All(f64),
    Fixed([f64; 4]),
    LightPlace,
    TowardsLight,
    FromLight,
    /// A grey, which is shared among the lights of an array.
    Brightness(f64),
}

type Row = (&'static str, RangeInclusive<usize>, Meaning);

/// The endings of a name whose path speaks of a light, the numbers of components that they go with, and its value.
const LIGHTS: &[Row] = &[
    ("ambient ambientcolor ambientlight ambientlightcolor", 3..=4, Meaning::Brightness(0.15)),
    ("diffuse diffusecolor", 3..=4, Meaning::Brightness(0.8)),
    ("specular specularcolor", 3..=4, Meaning::Brightness(0.6)),
    ("color colour colors colours col lightcolor radiance intensity", 3..=4, Meaning::Brightness(1.0)),
    ("spotdirection", 3..=4, Meaning::FromLight),
    ("dir direction directions vec vector lightdir halfvector", 3..=4, Meaning::TowardsLight),
    ("pos position positions location lightpos light lights sun", 3..=4, Meaning::LightPlace),
    ("linear linearattenuation", 1..=1, Meaning::All(0.045)),
    ("quadratic quadraticattenuation", 1..=1, Meaning::All(0.0075)),
    ("outercutoff outercone outerconecos", 1..=1, Meaning::All(0.9)),
    ("cutoff innercone innerconecos", 1..=1, Meaning::All(0.95)),
    ("radius range distance", 1..=1, Meaning::All(25.0)),
];

/// The same for any other name.
const MATERIALS: &[Row] = &[
    ("ambientstrength ambientintensity ambientfactor ambient ka", 1..=1, Meaning::All(0.15)),
    ("ka", 3..=4, Meaning::Fixed([0.2, 0.2, 0.2, 1.0])),
    ("specularstrength specularintensity ks", 1..=1, Meaning::All(0.5)),
    ("specular specularcolor speccolor ks", 3..=4, Meaning::Fixed([0.5, 0.5, 0.5, 1.0])),
    (
        "albedo diffuse diffusecolor objectcolor basecolor basecolorfactor materialcolor surfacecolor kd",
        3..=4,
        Meaning::Fixed([0.85, 0.55, 0.35, 1.0]),
    ),
    ("amplitude heightscale displacementscale displacement", 1..=1, Meaning::All(0.1)),
    ("pointsize", 1..=1, Meaning::All(4.0)),
    ("fognear fogstart", 1..=1, Meaning::All(10.0)),
];

/// The words in the name of a map that would darken or flood the object if it showed a pattern, and what it shows.
const MAPS: [(&str, TextureSource); 2] =
    [("shadow ao occlusion ssao", TextureSource::White), ("emissive emission", TextureSource::Black)];

pub(crate) struct Suggestion {
    pub computed: Computed,
    pub follows_camera: bool,
}

pub(crate) fn is_uniform(leaf: &Leaf<'_>) -> bool {
    matches!(leaf.variable.class, Class::Uniform | Class::UniformBlock | Class::PushConstant | Class::StorageBuffer)
}

fn is_eye(words: &Words) -> bool {
    words.end_in("eye camera campos camerapos eyepos viewpos")
        || words.include("camera cam eye view viewer") && words.include("pos position location origin")
}

impl Setup {
    /// The inputs of either shader.
    pub fn plan(&self, reflection: &Reflection, inputs: &Inputs) -> Result<Plan, TooLarge> {
        let mut with_maps = inputs.clone();
        input_leaves(reflection, &mut |leaf| {
            if let Some(source) = map_of(leaf).filter(|_| !leaf.has_chosen_texture(inputs)) {
                with_maps.textures.entry(leaf.path.into()).or_default().source = source;
            }
        });
        let mut plan = Plan::new(reflection, &with_maps)?;
        plan.prefer(reflection, inputs, &|leaf| Some(self.suggest(leaf, inputs)?.computed));
        Ok(plan)
    }

    pub(crate) fn suggest(&self, leaf: &Leaf<'_>, inputs: &Inputs) -> Option<Suggestion> {
        let Kind::Numbers { scalar, columns, rows } = leaf.kind else { return None };
        // What a storage block holds is data, but for its matrices.
        let is_data =
            leaf.variable.class == Class::StorageBuffer && columns == 1 && !Words::new(leaf.path).include(LIGHT);
        if !is_uniform(leaf) || is_data || scalar.kind != ScalarKind::Float || leaf.has_own_default(inputs) {
            return None;
        }
        let camera = self.camera;
        let computed = if columns > 1 {
            let transform = transform_of(leaf).filter(|transform| !self.is_flat || !transform.is_plain())?;
            let span = camera.span_of(transform).filter(|_| columns >= 3 && rows >= 3)?;
            Computed::new(move |frame| {
                let all = camera.matrix(transform, span, frame).to_cols_array_2d();
                all.into_iter().take(columns).flat_map(|column| column.into_iter().take(rows)).collect()
            })
        } else if rows >= 3 && is_eye(leaf.words) && !leaf.words.include(LIGHT) || rows >= 3 && is_place_of_camera(leaf)
        {
            Computed::new(move |frame| camera.eye(frame).extend(1.0).to_array().into())
        } else {
            let numbers = self.fixed(leaf, rows)?;
            return Some(Suggestion { computed: Computed::new(move |_| numbers.into()), follows_camera: false });
        };
        Some(Suggestion { computed, follows_camera: true })
    }

    fn fixed(&self, leaf: &Leaf<'_>, rows: usize) -> Option<[f64; 4]> {
        let path = Words::new(leaf.path);
        let table = if path.include(LIGHT) { LIGHTS } else { MATERIALS };
        let row = table.iter().find(|row| row.1.contains(&rows) && ends_in(leaf.words, row.0))?;
        // The lights of an array stand around the mesh.
        let index = leaf.array.map(|(.., index)| f64::from(index));
        let place = DQuat::from_rotation_y(-1.9 * index.unwrap_or(0.0)) * LIGHT_PLACE;
        Some(match row.2 {
            Meaning::All(number) => [number; 4],
            Meaning::Fixed(numbers) => numbers,
            Meaning::LightPlace => self.camera.in_world(place).extend(1.0).into(),
            // A light's own `direction` is the way that it shines.
            Meaning::TowardsLight if leaf.name != "direction" => place.normalize().extend(0.0).into(),
            Meaning::TowardsLight | Meaning::FromLight => (-place.normalize()).extend(0.0).into(),
            Meaning::Brightness(grey) => {
                let share = if index.is_some_and(|index| index > 0.0) { 0.25 } else { 1.0 };
                let boost = if self.is_physical && grey == 1.0 { PHYSICAL_BRIGHTNESS } else { 1.0 };
                DVec3::splat(grey * share * boost).extend(1.0).into()
            }
        })
    }
}

/// A name may go on to say which space it is in, as `lightPosWorld` does.
fn ends_in(words: &Words, endings: &str) -> bool {
    let is_space = |word: &&String| ["world", "view", "eye", "space", "ws", "vs", "w"].contains(&word.as_str());
    let kept = words.all().len() - words.all().iter().rev().take_while(is_space).count();
    Words::new(&words.all()[..kept].join(" ")).end_in(endings)
}

/// As `camera.position` is.
fn is_place_of_camera(leaf: &Leaf<'_>) -> bool {
    Words::new(leaf.path).end_in("cameraposition camerapos campos")
}

pub(crate) fn transform_of(leaf: &Leaf<'_>) -> Option<Transform> {
    Transform::named(leaf.words).filter(|_| !Words::new(leaf.path).include("light lights shadow bone bones joints"))
}

pub(crate) fn map_of(leaf: &Leaf<'_>) -> Option<TextureSource> {
    let is_image = matches!(leaf.kind, Kind::Image(image) if !image.storage);
    MAPS.into_iter().find(|row| is_image && leaf.words.include(row.0)).map(|row| row.1)
}
