//! The blocks that `-R` gathers uniforms into have the same members in every unit of every stage.

use rustc_hash::FxHashMap;

use super::interface::{key, same_type};
use crate::config::Config;
use crate::hir::{ExprKind, Program};
use crate::name::{Name, Names};
use crate::report::Diagnostics;
use crate::types::{ArraySize, Flags, Member, StructId, Ty, Types};

/// A type of one stage, made in another.
fn import(ty: Ty, from: &Types, to: &mut Types) -> Ty {
    match (ty, from.as_array(ty)) {
        (_, Some(array)) => {
            let element = import(array.element, from, to);
            to.array(element, ArraySize::Fixed(from.length(ty).unwrap_or(1)))
        }
        (Ty::Struct(id), _) => {
            let found = &from.structs[id];
            let members =
                found.members.iter().map(|member| Member { ty: import(member.ty, from, to), ..*member }).collect();
            Ty::Struct(to.add_struct(found.name, members, found.span))
        }
        (Ty::Reference(_), _) => Ty::scalar(crate::types::Scalar::U64),
        _ => ty,
    }
}

fn gathered_blocks(program: &Program) -> Vec<(crate::hir::VariableId, StructId)> {
    let blocks = program.globals.iter().filter_map(|&global| match &program.variables[global] {
        variable @ crate::hir::Variable { ty: Ty::Struct(id), .. } if variable.qualifiers.has(Flags::GATHERED) => {
            Some((global, *id))
        }
        _ => None,
    });
    blocks.collect()
}

pub(super) fn unite(stages: &mut [(Config, Program)], names: &Names, diagnostics: &mut [Diagnostics]) {
    if diagnostics.len() < 2 {
        return;
    }
    let (mut types, mut united) = (Types::default(), FxHashMap::<Name, Vec<Member>>::default());
    for (_, program) in stages.iter() {
        for (block, id) in gathered_blocks(program) {
            let all = united.entry(key(program, block).0).or_default();
            for member in &program.types.structs[id].members {
                match all.iter().find(|known| known.name == member.name) {
                    None => all.push(Member { ty: import(member.ty, &program.types, &mut types), ..*member }),
                    Some(known) if same_type((&types, known.ty), (&program.types, member.ty)) => {}
                    Some(_) => {
                        let message =
                            format!("another source declares '{}' with another type", names.text(member.name));
                        diagnostics[usize::from(program.variables[block].unit.0)].error(member.span, message);
                    }
                }
            }
        }
    }
    for (_, program) in stages {
        for (block, id) in gathered_blocks(program) {
            let (all, own) = (&united[&key(program, block).0], program.types.structs[id].members.clone());
            let adopt = |member: &Member| match own.iter().find(|own| own.name == member.name) {
                Some(own) => own.clone(),
                None => Member {
                    ty: import(member.ty, &types, &mut program.types),
                    span: program.variables[block].span,
                    ..*member
                },
            };
            let members = all.iter().map(adopt).collect();
            program.types.set_members(id, members);
            for expr in program.exprs.iter().map(|(expr, _)| expr).collect::<Vec<_>>() {
                if let ExprKind::Member(base, index) = program.exprs[expr].kind
                    && program.ty(base) == Ty::Struct(id)
                {
                    let index = all.iter().position(|member| member.name == own[index as usize].name).unwrap_or(0);
                    program.exprs[expr].kind = ExprKind::Member(base, index as u32);
                }
            }
        }
    }
}
