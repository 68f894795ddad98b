//! What may be written at the cursor.

use rustc_hash::FxHashSet;

use super::signature::ruled_pieces;
use super::{Completion, Surroundings};
use crate::builtins::BuiltinId;
use crate::builtins::constants::Constant;
use crate::builtins::variables::BuiltinVariableId;
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::lex::TokenKind;
use crate::lex::keyword::{Status, classify};
use crate::tokens::Span;
use crate::types::{Scalar, Ty};

const KEYWORDS: &str = "break case continue default demote discard do else false for if return struct switch true while precision layout \
    const in out inout uniform buffer shared attribute varying centroid patch sample flat smooth noperspective invariant precise lowp \
    mediump highp coherent volatile restrict readonly writeonly nonuniformEXT perprimitiveEXT taskPayloadSharedEXT rayPayloadEXT \
    rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT void sampler samplerShadow atomic_uint accelerationStructureEXT \
    rayQueryEXT subpassInput subpassInputMS coopmat tensorLayoutNV tensorViewNV spirv_type spirv_instruction spirv_execution_mode \
    spirv_execution_mode_id spirv_decorate spirv_decorate_id spirv_decorate_string spirv_storage_class spirv_by_reference spirv_literal \
    rayPayloadNV rayPayloadInNV hitAttributeNV callableDataNV callableDataInNV accelerationStructureNV pervertexEXT pervertexNV \
    hitObjectNV hitObjectEXT hitObjectAttributeNV hitObjectAttributeEXT tensorARM vector coopvecNV fcoopmatNV icoopmatNV ucoopmatNV \
    perprimitiveNV perviewNV taskNV tileImageEXT attachmentEXT iattachmentEXT uattachmentEXT resourceheap samplerheap";

/// Every word that could be a keyword or a type. The lexer says which are.
fn possible_keywords() -> impl Iterator<Item = String> {
    const SHAPES: &str = "vec2 vec3 vec4 mat2 mat3 mat4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3";
    const DIMENSIONS: &str =
        "1D 2D 3D Cube 2DRect Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray 2DShadow 2DArrayShadow CubeShadow";
    let images = || {
        ["sampler", "texture", "image"].into_iter().flat_map(|class| DIMENSIONS.split(' ').map(move |dim| [class, dim]))
    };
    let family = move |scalar: Scalar| {
        let shapes = SHAPES.split(' ').map(|shape| [shape, ""]).chain(images());
        shapes.map(move |[first, second]| [scalar.prefix(), first, second].concat()).chain([scalar.name().into()])
    };
    KEYWORDS.split_whitespace().map(String::from).chain(Scalar::ALL.into_iter().flat_map(family))
}

fn completion(label: impl Into<String>, detail: impl Into<String>, is_declared: bool) -> Completion {
    Completion { label: label.into(), detail: detail.into(), is_declared }
}

impl Checker<'_> {
    pub(super) fn completions(&mut self, around: &Surroundings<'_>) -> Vec<Completion> {
        let at = Span::token(around.token);
        if let Some(receiver) = around.receiver {
            let receiver = self.expression(receiver);
            return self.member_completions(self.program.ty(receiver), at);
        }
        let mut found = self.declared_completions(around);
        if around.call.as_ref().is_some_and(|call| call.kind == TokenKind::Layout) {
            found.extend(self.layout_names(at).map(|name| completion(name, "layout", false)));
        } else {
            self.add_built_in_completions(at, &mut found);
        }
        // An inner name comes first, and hides the rest.
        let mut seen = FxHashSet::default();
        found.retain(|completion| seen.insert(completion.label.clone()));
        found
    }

    fn member_completions(&self, ty: Ty, at: Span) -> Vec<Completion> {
        let members = self.program.types.members(ty).iter();
        let members = members
            .filter(|member| member.qualifiers.built_in.is_none_or(|id| self.allows(&id.row().availability, at)));
        let mut found: Vec<Completion> = members
            .map(|member| completion(self.text(member.name).trim_matches(['/', '*']), self.spell(member.ty), true))
            .collect();
        if let Some(vector) = ty.numeric().filter(|numeric| numeric.is_vector()) {
            for set in ["xyzw", "rgba", "stpq"] {
                let runs = (0..vector.rows).flat_map(|start| (start + 1..=vector.rows).map(move |end| (start, end)));
                found.extend(runs.map(|(start, end)| {
                    completion(
                        &set[start.into()..end.into()],
                        self.spell(Ty::vector(vector.scalar, end - start)),
                        set == "xyzw",
                    )
                }));
            }
        }
        if self.program.types.element(ty).is_some() {
            found.push(completion("length", "int length()", false));
        }
        found
    }

    fn declared_completions(&self, around: &Surroundings<'_>) -> Vec<Completion> {
        let named = self.scopes.visible().filter_map(|entry| {
            let detail = match entry.symbol {
                Symbol::Variable(variable) if self.program.variables[variable].ty == Ty::Error => return None,
                Symbol::Variable(variable) => self.spell(self.program.variables[variable].ty),
                Symbol::Member(block, index) => {
                    self.spell(self.program.types.members(self.program.variables[block].ty)[index as usize].ty)
                }
                Symbol::Function => self.spell_function(*self.overloads.get(&entry.name)?.first()?).concat(),
                Symbol::Type(Ty::Error) | Symbol::Block => return None,
                Symbol::Type(_) => "struct".into(),
            };
            Some(completion(self.text(entry.name), detail, true))
        });
        let macros = self.tokens.macros.iter().filter(|(name, _)| {
            let place = around.sources.locate(name.position, 0);
            place.file != around.word.file || place.start < around.word.start
        });
        named.chain(macros.map(|(name, _)| completion(self.text(name.name), "macro", true))).collect()
    }

    fn add_built_in_completions(&mut self, at: Span, found: &mut Vec<Completion>) {
        let variables = BuiltinVariableId::all()
            .map(|id| id.row())
            .filter(|row| self.allows(&row.availability, at))
            .map(|row| row.name);
        let constants = Constant::all().iter().filter(|row| self.allows(row.availability, at)).map(|row| row.name);
        let blocks = self.built_in_blocks().filter_map(|block| block.instance);
        for text in self.shadertoy_names().chain(variables).chain(constants).chain(blocks).collect::<Vec<_>>() {
            let name = self.names.intern(text);
            let ty = match self.built_in(name, at) {
                Some(Symbol::Variable(variable)) => self.program.variables[variable].ty,
                Some(Symbol::Member(block, index)) => {
                    self.program.types.members(self.program.variables[block].ty)[index as usize].ty
                }
                _ => continue,
            };
            found.push(completion(text, self.spell(ty), false));
        }
        for id in BuiltinId::all().filter(|id| self.allows(id.row().availability, at)).collect::<Vec<_>>() {
            let name = self.names.intern(id.row().name);
            let first = self.likely_signatures(id, &[]).into_iter().next();
            found.push(completion(
                id.row().name,
                first
                    .map(|signature| self.spell_signature(name, &signature))
                    .or_else(|| Some(ruled_pieces(id)?.concat()))
                    .unwrap_or_default(),
                false,
            ));
        }
        let enabled = &self.tokens.extensions_at(at.start).enabled;
        found.extend(possible_keywords().filter_map(|word| {
            let keyword = classify(&word)
                .filter(|keyword| keyword.rule.status(self.version, self.config.dialect, enabled) == Status::Keyword)?;
            Some(completion(word, if keyword.kind == TokenKind::Type { "type" } else { "keyword" }, false))
        }));
    }
}
