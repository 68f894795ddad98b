//! A hash table from names to rows, built by the compiler.

/// Open addressing over `SLOTS`, a power of two. Rows with one name stand together, and the first is indexed.
pub struct NameIndex<const SLOTS: usize>([u16; SLOTS]);

const EMPTY: u16 = u16::MAX;

const fn hash(name: &str) -> usize {
    let (mut hash, mut bytes) = (0u32, name.as_bytes());
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    (hash >> 8) as usize
}

pub const fn same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([], []) => true,
        ([a, a_rest @ ..], [b, b_rest @ ..]) if *a == *b => same(a_rest, b_rest),
        _ => false,
    }
}

impl<const SLOTS: usize> NameIndex<SLOTS> {
    pub const fn new<const ROWS: usize>(names: [&str; ROWS]) -> Self {
        assert!(SLOTS.is_power_of_two() && SLOTS >= 2 * ROWS);
        let (mut slots, mut row) = ([EMPTY; SLOTS], 0);
        while row < ROWS {
            let name = names[row];
            if row == 0 || !same(names[row - 1].as_bytes(), name.as_bytes()) {
                let mut slot = hash(name) % SLOTS;
                while slots[slot] != EMPTY {
                    assert!(
                        !same(names[slots[slot] as usize].as_bytes(), name.as_bytes()),
                        "rows of one name are apart"
                    );
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = row as u16;
            }
            row += 1;
        }
        NameIndex(slots)
    }

    /// The rows with this name.
    pub fn find(&self, name: &str, name_of: impl Fn(usize) -> Option<&'static str>) -> std::ops::Range<usize> {
        let probes = (hash(name)..).map(|slot| self.0[slot % SLOTS]).take_while(|&row| row != EMPTY);
        let Some(first) = probes.map(usize::from).find(|&row| name_of(row) == Some(name)) else { return 0..0 };
        first..first + 1 + (first + 1..).take_while(|&row| name_of(row) == Some(name)).count()
    }
}

/// The index of a static array of rows that have a `name`.
macro_rules! name_index {
    ($rows:expr) => {{
        let (mut names, mut row) = ([""; $rows.len()], 0);
        while row < names.len() {
            names[row] = $rows[row].name;
            row += 1;
        }
        $crate::builtins::index::NameIndex::new(names)
    }};
}

pub(super) use name_index;
