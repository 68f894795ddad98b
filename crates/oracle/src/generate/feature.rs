//! Chooses among the sections of `features.txt`.

use super::form::Form;
use super::ty::Ty;
use super::{Access, Generator, Variable};

/// How many times likelier a feature's form is than a general one.
const WEIGHT: usize = 4;

impl Generator {
    pub fn choose_features(&mut self) {
        self.forms.extend(include_str!("forms.txt").lines().filter_map(Form::parse));
        let mut chosen = false;
        for line in include_str!("features.txt").lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["==", odds, needs, ref stages @ ..] => {
                    let in_stage = stages.is_empty() || stages.contains(&self.stage.suffix());
                    chosen = in_stage && self.meets(needs) && self.one_in(odds.parse().expect("the odds are a number"));
                }
                _ if !chosen || line.is_empty() => {}
                ["=", ..] => self.forms.extend([Form::parse(&line[2..]).expect("a form has four parts"); WEIGHT]),
                ["@", access, ty, ref paths @ ..] => {
                    let ty = Ty::named(ty).expect("the type is a basic one");
                    let access = match access {
                        "c" => Access::Constant,
                        "k" => Access::Specialization,
                        "w" => Access::Write,
                        "m" => Access::Memory,
                        _ => Access::Read,
                    };
                    self.variables.extend(paths.iter().map(|&path| Variable {
                        name: path.into(),
                        ty: ty.clone(),
                        access,
                    }));
                }
                ["#extension", ..] => self.directives += &format!("{line}\n"),
                _ => {
                    let line = self.choose_words(line);
                    self.header += &format!("{line}\n");
                }
            }
        }
    }
}
