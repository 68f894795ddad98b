//! The ways to make a scene smaller, in the order in which a round tries them.
//!
//! A rule need not keep the meaning, or even give a valid shader, because the judge decides. It must make progress,
//! by leaving fewer functions, statements, names or tokens. No text is tried twice, so two rules cannot undo each other
//! for ever.

use triptych_scene::Scene;

use crate::glsl::{self, expressions, inline, items, lists, statements, text};
use crate::module::{self, flow, instructions};
use crate::scene;

#[derive(Clone, Copy)]
pub enum Rule {
    Scene(fn(&Scene) -> Vec<Scene>),
    Glsl(fn(&glsl::Source) -> Vec<glsl::Edit>, Grain),
    Module(fn(&module::Source) -> Vec<module::Change>, Grain),
}

/// How the changes that a rule offers are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// All at once, then by halves, and at last singly. This suits changes that mostly leave the shader valid.
    Together,
    Singly,
}

use Grain::{Singly, Together};

/// Rounds go on until one of them changes nothing. What removes much for few trials comes first.
pub const ROUND: &[Rule] = &[
    Rule::Scene(scene::drop_pass),
    Rule::Scene(scene::drop_stage),
    Rule::Scene(scene::rewind),
    Rule::Scene(scene::expand),
    Rule::Scene(scene::paste_file),
    Rule::Scene(scene::tidy),
    Rule::Glsl(items::drop_unreached, Together),
    Rule::Glsl(items::empty_function, Together),
    Rule::Glsl(items::drop_unreached, Together),
    Rule::Glsl(statements::drop_or_fix, Together),
    Rule::Glsl(items::drop_unreached, Together),
    Rule::Glsl(statements::unwrap, Singly),
    Rule::Glsl(expressions::to_constant, Singly),
    Rule::Glsl(expressions::to_operand, Singly),
    Rule::Glsl(expressions::to_variable, Singly),
    Rule::Glsl(statements::drop_or_fix, Together),
    Rule::Glsl(items::drop_unreached, Together),
    Rule::Glsl(lists::drop_parameter, Together),
    Rule::Glsl(inline::function, Singly),
    Rule::Glsl(inline::uncalled_function, Singly),
    Rule::Glsl(inline::first_assignment, Singly),
    Rule::Glsl(inline::variable, Singly),
    Rule::Glsl(lists::drop_member, Together),
    Rule::Glsl(lists::drop_element, Together),
    Rule::Glsl(lists::drop_variable, Singly),
    Rule::Glsl(items::drop_any, Singly),
    Rule::Glsl(lists::drop_qualifier, Together),
    Rule::Glsl(text::drop_parentheses, Together),
    Rule::Glsl(text::drop_directive, Together),
    Rule::Glsl(text::drop_line, Together),
    Rule::Glsl(text::drop_tokens, Singly),
    Rule::Module(instructions::drop_debug_information, Together),
    Rule::Module(instructions::drop_unused, Together),
    Rule::Module(instructions::drop_effect, Together),
    Rule::Module(instructions::drop_unused, Together),
    Rule::Module(instructions::to_constant, Together),
    Rule::Module(flow::fix_branch, Singly),
    Rule::Module(instructions::drop_unused, Together),
    Rule::Module(instructions::to_operand, Singly),
    Rule::Module(flow::join_blocks, Together),
    Rule::Module(instructions::drop_declaration, Together),
];

/// These come once, after the last round. So the code that is left also has the fact under the original settings.
pub const FINISH: &[Rule] = &[Rule::Scene(scene::drop_setting)];
