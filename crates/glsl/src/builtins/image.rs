//! The overloads of texture and image functions, by rule from the type of the image.

use smallvec::{SmallVec, smallvec};

use super::{Atomic, Mode, Parameter, Signature};
use crate::types::{ArraySize, Dim, Image, ImageClass, Precision, Scalar, Ty, Types};

#[derive(Clone, Copy, Debug)]
pub struct ImageForm {
    pub access: Access,
    pub options: Options,
    /// The one dimension that it takes, if it is that particular.
    pub dim: Option<Dim>,
    /// Which four texels it gathers, if not those of a square.
    pub pattern: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Sample,
    Fetch,
    Gather,
    Size,
    QueryLod,
    Levels,
    Samples,
    Load,
    Store,
    Atomic(Atomic),
    Subpass,
    FragmentMask,
    Fragment,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Options: u16 {
        const PROJ = 1 << 0;
        const LOD = 1 << 1;
        const GRAD = 1 << 2;
        const OFFSET = 1 << 3;
        const OFFSETS = 1 << 4;
        const CLAMP = 1 << 5;
        const SPARSE = 1 << 6;
        /// It takes a storage image.
        const STORAGE = 1 << 7;
        /// It ends with a scope and semantics.
        const SCOPED = 1 << 8;
        /// An old function whose name says that it takes a shadow sampler. It gives a `vec4`.
        const SHADOW = 1 << 9;
        /// An atomic function on an `f16vec2`.
        const HALVES_2 = 1 << 10;
        const HALVES_4 = 1 << 11;
        const HALVES = Self::HALVES_2.bits() | Self::HALVES_4.bits();
    }
}

/// What an argument is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Image,
    Coordinate,
    /// The depth to compare with, where the coordinate has no room for it.
    Reference,
    Lod,
    Sample,
    Gradient,
    Offset,
    Offsets,
    Clamp,
    /// Where a sparse function puts its texel.
    Texel,
    Component,
    Bias,
    Data,
    Semantics,
}

pub type Roles = SmallVec<[Role; 12]>;

impl ImageForm {
    pub fn has(&self, options: Options) -> bool {
        self.options.intersects(options)
    }

    pub fn takes(&self, image: Image) -> bool {
        use {Access::*, ImageClass as Class};
        let class = match (self.access, image.class) {
            (_, class) if self.has(Options::STORAGE) => class == Class::Image,
            (Subpass | FragmentMask | Fragment, Class::SubpassInput)
            | (Fetch | Size | Levels | Samples, Class::Texture) => true,
            (access, class) => access != Subpass && class == Class::Combined,
        };
        let (cube, buffer) = (image.dim == Dim::Cube, image.dim == Dim::Buffer);
        let shifted = self.has(Options::OFFSET | Options::OFFSETS);
        let access = match self.access {
            Sample => !image.multisampled && !buffer && !(self.has(Options::PROJ) && (cube || image.arrayed)),
            Fetch => !cube && !image.shadow && !(shifted && (buffer || image.multisampled)),
            Gather => {
                let flat = matches!(image.dim, Dim::D2 | Dim::Cube | Dim::Rect) && !image.multisampled;
                flat && !(image.shadow && self.has(Options::LOD))
            }
            QueryLod | Levels => image.has_mip_levels(),
            Samples | FragmentMask | Fragment => image.multisampled,
            Atomic(atomic) => {
                !image.scalar.is_float()
                    || !matches!(
                        atomic,
                        self::Atomic::And | self::Atomic::Or | self::Atomic::Xor | self::Atomic::CompareSwap
                    )
            }
            Size | Load | Store | Subpass => true,
        };
        class
            && access
            && self
                .dim
                .is_none_or(|dim| dim == image.dim && !image.arrayed && image.shadow == self.has(Options::SHADOW))
            && !(shifted && cube)
            && (self.pattern.is_none() || image.dim == Dim::D2 && !image.shadow && image.scalar.bits() == 32)
            && (!self.has(Options::HALVES) || image.scalar.is_float())
            && (!self.has(Options::LOD) || image.has_mip_levels())
            && !(self.has(Options::SPARSE) && (buffer || image.dim == Dim::D1))
            && !(self.has(Options::SPARSE) && self.has(Options::LOD) && Self::is_wide_shadow(image))
    }

    /// The shadow samplers whose level only `GL_EXT_texture_shadow_lod` lets one choose.
    pub fn is_wide_shadow(image: Image) -> bool {
        image.shadow && (image.dim == Dim::Cube || image.dim == Dim::D2 && image.arrayed)
    }

    /// The role of each argument that it can take, and how many of the last are optional.
    pub fn roles(&self, image: Image, address: Scalar) -> (Roles, usize) {
        use {Access::*, Options as O};
        let access = self.access;
        let is_query = matches!(access, Size | Levels | Samples);
        let reads_sample = matches!(access, Fetch | Load | Store | Atomic(_) | Subpass | Fragment);
        // A half cannot hold the depth to compare with, and a cube array's coordinate has no room for it.
        let full_coordinate = address == Scalar::F16 || image.dim == Dim::Cube && image.arrayed;
        let (data, semantics) = match access {
            Atomic(self::Atomic::CompareSwap) => (2, 5),
            Atomic(self::Atomic::Load) => (0, 3),
            Atomic(_) | Store => (1, 3),
            _ => (0, 0),
        };
        let component = access == Gather && !image.shadow;
        let biased = match access {
            Sample => !(image.shadow && image.arrayed && image.dim != Dim::D1 && self.has(O::SPARSE | O::CLAMP)),
            _ => component && self.pattern.is_none(),
        };
        let bias = biased && image.has_mip_levels() && !self.has(O::LOD | O::GRAD);
        let counts = [
            (Role::Coordinate, usize::from(!is_query && image.class != ImageClass::SubpassInput)),
            (Role::Reference, usize::from(image.shadow && (access == Gather || access == Sample && full_coordinate))),
            (
                Role::Lod,
                usize::from(
                    self.has(O::LOD)
                        || matches!(access, Fetch | Size) && image.has_mip_levels() && !self.has(O::STORAGE),
                ),
            ),
            (Role::Sample, usize::from(reads_sample && image.multisampled)),
            (Role::Gradient, 2 * usize::from(self.has(O::GRAD))),
            (Role::Offset, usize::from(self.has(O::OFFSET))),
            (Role::Offsets, usize::from(self.has(O::OFFSETS))),
            (Role::Clamp, usize::from(self.has(O::CLAMP))),
            (Role::Texel, usize::from(self.has(O::SPARSE))),
            (Role::Data, data),
            (Role::Semantics, if self.has(O::SCOPED) { semantics } else { 0 }),
            (Role::Component, usize::from(component)),
            (Role::Bias, usize::from(bias)),
        ];
        let mut roles: Roles = smallvec![Role::Image];
        counts.into_iter().for_each(|(role, count)| (0..count).for_each(|_| roles.push(role)));
        (roles, usize::from(component) + usize::from(bias))
    }

    pub fn texel(&self, image: Image) -> Ty {
        if self.has(Options::HALVES) {
            return Ty::vector(Scalar::F16, if self.has(Options::HALVES_2) { 2 } else { 4 });
        }
        let single = image.shadow && self.access == Access::Sample || matches!(self.access, Access::Atomic(_));
        Ty::vector(image.scalar, if single { 1 } else { 4 })
    }

    fn result(&self, image: Image, is_es: bool) -> Parameter {
        use Access::*;
        let ty = match self.access {
            _ if self.has(Options::SPARSE) => Ty::INT,
            Size => {
                Ty::vector(Scalar::I32, image.dimensions() - u8::from(image.dim == Dim::Cube) + u8::from(image.arrayed))
            }
            QueryLod => Ty::vector(Scalar::F32, 2),
            Levels | Samples => Ty::INT,
            FragmentMask => Ty::UINT,
            Store | Atomic(self::Atomic::Store) => Ty::Void,
            _ => self.texel(image),
        };
        let high = self.access == Size && is_es || matches!(self.access, Atomic(_)) && image.scalar.is_integer();
        Parameter { precision: if high { Precision::High } else { Precision::None }, ..Parameter::new(ty) }
    }

    /// The sizes that the coordinate can have.
    fn coordinate_sizes(&self, image: Image, address: Scalar) -> SmallVec<[u8; 2]> {
        let layered = image.dimensions() + u8::from(image.arrayed);
        match self.access {
            Access::QueryLod => smallvec![image.dimensions()],
            Access::Sample if image.shadow && address == Scalar::F16 => {
                smallvec![layered.max(2) + u8::from(self.has(Options::PROJ))]
            }
            Access::Sample if self.has(Options::PROJ) && (image.shadow || layered == 3) => smallvec![4],
            Access::Sample if self.has(Options::PROJ) => smallvec![layered + 1, 4],
            Access::Sample if image.shadow => smallvec![(layered + 1).clamp(3, 4)],
            _ if self.has(Options::STORAGE) => smallvec![layered.min(3)],
            _ => smallvec![layered],
        }
    }

    /// Gives each overload for this image, or just those of one arity.
    pub fn overloads(
        &self,
        image: Image,
        arity: Option<usize>,
        is_es: bool,
        types: &mut Types,
        mut each: impl FnMut(Signature),
    ) {
        if !self.takes(image) || is_es && matches!(image.dim, Dim::D1 | Dim::Rect) {
            return;
        }
        let filtered = matches!(self.access, Access::Sample | Access::Gather | Access::QueryLod);
        let half_addressed = filtered && image.scalar == Scalar::F16;
        for real in [Scalar::F32, Scalar::F16].into_iter().take(1 + usize::from(half_addressed)) {
            let address = if filtered { real } else { Scalar::I32 };
            let (roles, optional) = self.roles(image, address);
            for count in
                (roles.len() - optional..=roles.len()).filter(|&count| arity.is_none_or(|arity| arity == count))
            {
                for size in self.coordinate_sizes(image, address) {
                    let mut parameters = SmallVec::new();
                    for &role in &roles[..count] {
                        let ty = match role {
                            Role::Image => Ty::Image(image),
                            Role::Coordinate => Ty::vector(address, size),
                            Role::Reference => Ty::FLOAT,
                            Role::Lod | Role::Clamp | Role::Bias => Ty::scalar(address),
                            Role::Sample if self.access == Access::Fragment => Ty::UINT,
                            Role::Sample | Role::Component | Role::Semantics => Ty::INT,
                            Role::Gradient => Ty::vector(real, image.dimensions()),
                            Role::Offset => Ty::vector(Scalar::I32, image.dimensions()),
                            Role::Offsets => types.array(Ty::vector(Scalar::I32, 2), ArraySize::Fixed(4)),
                            Role::Texel | Role::Data => self.texel(image),
                        };
                        let high = role == Role::Data && self.access != Access::Store && image.scalar.is_integer();
                        // The two samplers that ESSL gives a default precision have it here too.
                        let is_plain = image.class == ImageClass::Combined
                            && image.scalar == Scalar::F32
                            && !(image.arrayed || image.shadow || image.multisampled);
                        let low = role == Role::Image && is_es && is_plain && matches!(image.dim, Dim::D2 | Dim::Cube);
                        let precision = if high {
                            Precision::High
                        } else if low {
                            Precision::Low
                        } else {
                            Precision::None
                        };
                        parameters.push(Parameter {
                            ty,
                            mode: if role == Role::Texel { Mode::Out } else { Mode::In },
                            precision,
                        });
                    }
                    each(Signature { result: self.result(image, is_es), parameters });
                }
            }
        }
    }
}
