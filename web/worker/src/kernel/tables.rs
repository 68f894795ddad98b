//! A member of a buffer, as a table and as a file.

use triptych_inputs::kernel::{Interface, Member};
use triptych_protocol::{BufferCell, BufferTable, MemberBytes, SaveMember, Tabulate};
use triptych_scene::{Bytes, Inputs};

const ROWS: u64 = 32;
/// Elements that are one number each stand so many to a row.
const NUMBERS_IN_ROW: u64 = 4;
/// An element of more numbers is shown as that many elements of one.
const MOST_COLUMNS: u64 = 64;

fn member(MemberBytes { words, specialisation, path, .. }: &MemberBytes) -> Option<Member> {
    let (_, interface) =
        Interface::read(words, &Inputs { values: specialisation.clone(), ..Inputs::default() }).ok()?;
    interface.stored().flat_map(|(_, region)| &region.members).find(|member| member.path == *path).cloned()
}

pub fn tabulate(Tabulate { member: bytes, first }: &Tabulate) -> BufferTable {
    let Some(member) = member(bytes) else { return BufferTable::default() };
    let (before, after) = (member.contents(&bytes.before), member.contents(&bytes.after));
    let count = after.cell_count();
    let in_element = Some(after.column_count()).filter(|columns| *columns <= MOST_COLUMNS).unwrap_or(1);
    let columns = if in_element == 1 { NUMBERS_IN_ROW.min(count.max(1)) } else { in_element };
    let heading = |column: u64| if in_element == 1 { format!("+{column}") } else { after.column_name(column) };
    let cell = |index: u64| {
        let (offset, scalar, bits) = after.cell(index)?;
        let before = before.cell(index).map(|(.., bits)| bits).filter(|before| *before != bits);
        Some(BufferCell { text: scalar.format(bits), before: before.map(|bits| scalar.format(bits)), offset })
    };
    let first_row = (u64::from(*first) * in_element).min(count.saturating_sub(1)) / columns;
    let starts = (first_row..first_row + ROWS).map(|row| row * columns).take_while(|start| *start < count);
    BufferTable {
        headings: (0..columns).map(heading).collect(),
        rows: starts
            .map(|start| ((start / in_element) as u32, (start..start + columns).filter_map(cell).collect()))
            .collect(),
        elements: (count / in_element) as u32,
        elements_in_page: (ROWS * columns / in_element) as u32,
        count,
        changed: after.count_changes(&bytes.before),
    }
}

pub fn save(SaveMember { member: bytes, file_name }: &SaveMember) -> Option<Bytes> {
    Some(member(bytes)?.contents(&bytes.after).to_file(file_name).into())
}
