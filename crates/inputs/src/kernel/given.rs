//! The data that the user has given to one member of a buffer.

use std::borrow::Cow;

use triptych_scene::{Data, Fill, Inputs, Number};

use super::numbers::read_numbers;
use super::{Member, Region, is_text_file};

pub(super) enum Given<'a> {
    Numbers(Cow<'a, [Number]>),
    /// As they lie in the buffer, from this offset in it.
    Bytes(&'a [u8], u64),
    Fill(&'a Data),
}

impl Member {
    pub(super) fn own_names(&self) -> [&str; 2] {
        [&self.path, &self.name]
    }

    /// The names that choose its data, the strongest first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.own_names().into_iter().chain(self.block.iter().map(String::as_str)).filter(|name| !name.is_empty())
    }

    /// What follows the member's name in a path such as `particles[3].velocity`.
    pub(super) fn selector<'a>(&self, path: &'a str) -> Option<&'a str> {
        self.own_names().into_iter().find_map(|name| path.strip_prefix(name).filter(|it| it.starts_with(['[', '.'])))
    }
}

impl<'a> Given<'a> {
    /// Typed numbers come before a file, and a file before a fill.
    pub fn to(member: &Member, region: &Region, inputs: &'a Inputs) -> Result<Option<Given<'a>>, String> {
        if let Some(numbers) = member.own_names().into_iter().find_map(|name| inputs.values.get(name)) {
            return Ok(Some(Given::Numbers(numbers.into())));
        }
        let Some((name, data)) = member.names().find_map(|name| inputs.kernel.data.get_key_value(name)) else {
            return Ok(None);
        };
        let Some(file) = &data.file else {
            return Ok((data.fill != Fill::Auto || data.length.is_some()).then_some(Given::Fill(data)));
        };
        let Some((_, bytes)) = inputs.files.iter().find(|(id, _)| *id == file.id) else {
            return Err(format!("the file {} was too large to be kept with this scene", file.name));
        };
        let is_own = member.own_names().contains(&name.as_str());
        if !is_text_file(&file.name) {
            return Ok(Some(Given::Bytes(bytes, if is_own { member.offset } else { 0 })));
        }
        if !is_own && region.members.iter().filter(|other| other.block == member.block).count() > 1 {
            return Err(format!("`{name}` has several members, so give the numbers of {} to one of them", file.name));
        }
        let numbers = read_numbers(&String::from_utf8_lossy(bytes));
        Ok(Some(Given::Numbers(numbers.map_err(|error| format!("{}, {error}", file.name))?.into())))
    }

    /// How long it makes a runtime array.
    pub fn length(&self, member: &Member) -> Option<u64> {
        let (element, stride) = member.layout.runtime_array()?;
        match *self {
            Given::Numbers(ref numbers) => Some((numbers.len() as u64).div_ceil(element.cells.max(1))),
            Given::Bytes(bytes, start) => {
                Some((start + bytes.len() as u64).saturating_sub(member.offset).div_ceil(stride))
            }
            Given::Fill(data) => data.length.map(u64::from),
        }
    }
}
