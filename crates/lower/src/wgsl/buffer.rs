//! Textures that show a pass. Their filter and wrap are fixed here, and `helpers/buffers.wgsl` carries them out.

use triptych_inputs::Reading;
use triptych_ir::Instruction;
use triptych_ir::image::{Access, Action, Options};
use triptych_scene::{Filter, Wrap};

use super::Writer;
use crate::error::{Error, Result};
use crate::lacks::unsupported;
use crate::{Shape, Unit, binding};

impl Writer<'_> {
    /// Declares the texture at a binding if it shows a pass, and says whether it does.
    pub(super) fn buffer_variable(&mut self, name: &str, at: u32) -> bool {
        let unit = (0..).zip(self.units).find(|(index, _)| binding::texture(*index) == at);
        let Some((_, &Unit { shape, reading: Some(reading), .. })) = unit else { return false };
        self.line(&format!("@group(0) @binding({at}) var {name}: texture_2d<u32>;"));
        if reading.filter == Filter::Mipmap {
            self.line(&format!("@group(0) @binding({}) var {name}_levels: texture_2d<u32>;", at + 1));
        }
        self.buffers.insert(name.into(), (shape, reading));
        true
    }

    /// `None` unless the texture shows a pass.
    pub(super) fn buffer_access(&mut self, instruction: &Instruction, access: &Access) -> Option<Result<String>> {
        let sheet = self.value(access.image);
        let (shape, reading) = *self.buffers.get(&sheet)?;
        Some(match access.action {
            Action::Sample { at, .. } => {
                let at = self.value(at);
                Ok(self.sample_buffer(&sheet, shape, reading, &at, &access.options))
            }
            Action::Fetch { at } => {
                let at = self.value(at);
                let level = access.options.lod.map_or("0".into(), |level| self.value(level));
                let rest = format!("{at}, {level}, {}", mode(Reading { wrap: Wrap::Clamp, ..reading }));
                Ok(match reading.filter {
                    Filter::Mipmap => self.call_helper("flat_fetch_level", &format!("{sheet}, {sheet}_levels, {rest}")),
                    _ => self.call_helper("flat_fetch", &format!("{sheet}, {rest}")),
                })
            }
            Action::Gather { .. } => Err(Error::lacks("gathers from the cube of a pass").at(instruction)),
            _ => Err(unsupported(instruction)),
        })
    }

    fn sample_buffer(&mut self, sheet: &str, shape: Shape, reading: Reading, at: &str, options: &Options) -> String {
        let (family, grid, place) = if shape == Shape::Cube {
            ("cube", "vec2u(3u, 2u)", at.to_string())
        } else {
            let offset = options.offset.map_or("vec2i(0)".into(), |offset| self.value(offset));
            ("flat", "vec2u(1u)", format!("{at}, {offset}, {}", mode(reading)))
        };
        let area = self.call_helper("buffer_area", &format!("{sheet}, {grid}, 0u"));
        match reading.filter {
            Filter::Nearest => self.call_helper(&format!("{family}_nearest"), &format!("{sheet}, {area}, {place}")),
            Filter::Linear => self.call_helper(&format!("{family}_linear"), &format!("{sheet}, {area}, {place}")),
            Filter::Mipmap => {
                let lod = self.level_of_detail(&area, shape, at, options);
                self.call_helper(&format!("{family}_mipmap"), &format!("{sheet}, {sheet}_levels, {lod}, {place}"))
            }
        }
    }

    fn level_of_detail(&mut self, area: &str, shape: Shape, at: &str, options: &Options) -> String {
        if let Some(lod) = options.lod {
            return self.value(lod);
        }
        let slopes = match options.gradients {
            Some(gradients) => gradients.map(|gradient| self.value(gradient)).join(", "),
            None => format!("dpdx({at}), dpdy({at})"),
        };
        let lod = match shape {
            Shape::Cube => self.call_helper("cube_lod", &format!("{area}, {at}, {slopes}")),
            _ => self.call_helper("buffer_lod", &format!("{area}, {slopes}")),
        };
        match options.bias {
            Some(bias) => format!("{lod} + ({})", self.value(bias)),
            None => lod,
        }
    }

    fn call_helper(&mut self, name: &str, arguments: &str) -> String {
        format!("{}({arguments})", self.helper(name, ""))
    }
}

fn mode(Reading { wrap, is_top_down, .. }: Reading) -> String {
    let wrap = match wrap {
        Wrap::Repeat => 0,
        Wrap::Clamp => 1,
        Wrap::Mirror => 2,
    };
    format!("vec2u({wrap}u, {}u)", u32::from(is_top_down))
}
