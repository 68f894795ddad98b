//! The orbit camera. The mesh is fitted to a sphere of radius 1, and the camera looks at that from outside.

use crate::transforms::{MODEL, PROJECTION, Space, Span, Transform, VIEW};
use glam::{DMat3, DMat4, DVec3};
use triptych_inputs::Frame;
use triptych_scene::{Convention, Orbit};

/// In radians, across the shorter side of the picture.
const FIELD_OF_VIEW: f64 = std::f64::consts::FRAC_PI_4;
/// These are also what uniforms named `near` and `far` hold.
const NEAR: f64 = 0.1;
const FAR: f64 = 100.0;
const DISTANCE: f64 = 3.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    convention: Convention,
    /// Moves and scales the mesh to that sphere.
    fit: DMat4,
    /// Whether the shader has a model matrix to do so. If not, the view matrix does.
    has_model: bool,
    /// A matrix that also takes a step for which the shader has none, and the span that it then has.
    stretched: Option<(Option<Span>, Span)>,
    /// Whether the shader has a matrix from the object to the view, in which space it then lights.
    lights_in_view: bool,
    /// Whether the shader's matrices lead to clip space.
    pub is_used: bool,
}

impl Camera {
    /// `spans` are those of the vertex shader's plain matrices.
    pub fn new(convention: Convention, spans: &[Option<Span>], (centre, radius): (DVec3, f64)) -> Camera {
        let covers = |[from, to]: Span| spans.iter().flatten().any(|span| span[0] <= from && to <= span[1]);
        let farthest = spans.iter().flatten().copied().max_by_key(|span| span[1]);
        let stretched = match [MODEL, VIEW, PROJECTION].map(covers) {
            [_, _, false] if spans.contains(&None) => {
                Some((None, [farthest.map_or(Space::Object, |it| it[1]), Space::Clip]))
            }
            [_, true, false] => farthest.map(|span| (Some(span), [span[0], Space::Clip])),
            [false, false, true] if spans.contains(&None) => Some((None, [Space::Object, Space::View])),
            [true, false, true] => Some((Some(MODEL), [Space::Object, Space::View])),
            [false, false, true] => Some((Some(PROJECTION), [Space::World, Space::Clip])),
            _ => None,
        };
        let all = || spans.iter().flatten().copied().chain(stretched.map(|(_, span)| span));
        let is_used = all().any(|span| span[1] == Space::Clip);
        let fit = DMat4::from_scale(DVec3::splat(radius.recip())) * DMat4::from_translation(-centre);
        Camera {
            convention,
            fit: if is_used { fit } else { DMat4::IDENTITY },
            has_model: all().any(|span| span[0] == Space::Object),
            stretched,
            lights_in_view: all().any(|span| span == [Space::Object, Space::View]),
            is_used,
        }
    }

    /// `None` for a matrix whose name does not say what it is, unless the others leave a step for it.
    pub fn span_of(&self, transform: Transform) -> Option<Span> {
        match self.stretched {
            _ if transform.is_normal && transform.span.is_none() => {
                Some([Space::Object, if self.lights_in_view { Space::View } else { Space::World }])
            }
            Some((named, span)) if named == transform.span => Some(span),
            _ => transform.span,
        }
    }

    pub fn matrix(&self, transform: Transform, [from, to]: Span, frame: &Frame) -> DMat4 {
        let look = DMat4::look_at_rh(fitted_eye(frame.moment.pointer.orbit), DVec3::ZERO, DVec3::Y);
        let [model, view] = if self.has_model { [self.fit, look] } else { [DMat4::IDENTITY, look * self.fit] };
        let steps = [model, view, self.projection(frame.size)];
        let whole = steps[from as usize..to as usize].iter().fold(DMat4::IDENTITY, |before, step| *step * before);
        if transform.is_normal {
            let turned = DMat3::from_mat4(whole).inverse().transpose();
            return DMat4::from_mat3(turned / turned.x_axis.length());
        }
        let whole = if transform.is_inverse { whole.inverse() } else { whole };
        if transform.is_transposed { whole.transpose() } else { whole }
    }

    fn projection(&self, size: [u32; 2]) -> DMat4 {
        let aspect = f64::from(size[0].max(1)) / f64::from(size[1].max(1));
        let height = 2.0 * ((FIELD_OF_VIEW / 2.0).tan() / aspect.min(1.0)).atan();
        match self.convention {
            Convention::OpenGl => DMat4::perspective_rh_gl(height, aspect, NEAR, FAR),
            Convention::Vulkan => {
                DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0)) * DMat4::perspective_rh(height, aspect, NEAR, FAR)
            }
        }
    }

    /// A place that is given beside the fitted mesh, in the shader's world.
    pub fn in_world(&self, place: DVec3) -> DVec3 {
        if self.has_model { place } else { self.fit.inverse().transform_point3(place) }
    }

    pub fn eye(&self, frame: &Frame) -> DVec3 {
        match self.stretched {
            // Such a shader's world is the view.
            Some((_, [Space::Object, Space::View])) => DVec3::ZERO,
            _ => self.in_world(fitted_eye(frame.moment.pointer.orbit)),
        }
    }
}

fn fitted_eye(orbit: Orbit) -> DVec3 {
    let Orbit { yaw, pitch, zoom } = orbit.limited();
    let (yaw, pitch) = (yaw + Orbit::START.yaw, pitch + Orbit::START.pitch);
    DVec3::new(pitch.cos() * yaw.sin(), pitch.sin(), pitch.cos() * yaw.cos()) * DISTANCE * zoom.exp2()
}
