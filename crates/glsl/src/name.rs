//! Interned words.

/// An interned word. Names are numbered densely from zero, so tables can be indexed by them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

impl Name {
    /// The empty string.
    pub const EMPTY: Name = Name(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_index(index: usize) -> Name {
        Name(index as u32)
    }
}

/// The identifiers of a compile, and also the spellings of its keywords, numbers and strings.
#[derive(Clone, Debug)]
pub struct Names {
    text: String,
    /// Name `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    /// An open-addressed table, at most half full. A free slot holds [`Name::EMPTY`].
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    hash: u32,
    name: Name,
}

impl Default for Names {
    fn default() -> Self {
        let mut bounds = Vec::with_capacity(128);
        bounds.extend([0, 0]);
        Names { text: String::with_capacity(1024), bounds, slots: vec![Slot::default(); 256] }
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = hash(text);
        let slot = self.find(text, hash);
        if self.slots[slot].name != Name::EMPTY || text.is_empty() {
            return self.slots[slot].name;
        }
        let name = Name::from_index(self.len());
        self.text.push_str(text);
        self.bounds.push(self.text.len() as u32);
        self.slots[slot] = Slot { hash, name };
        if self.len() * 2 > self.slots.len() {
            self.grow();
        }
        name
    }

    /// The name for `text`, if it has been interned.
    pub fn get(&self, text: &str) -> Option<Name> {
        let name = self.slots[self.find(text, hash(text))].name;
        (name != Name::EMPTY || text.is_empty()).then_some(name)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.text[self.range(name)]
    }

    #[expect(clippy::len_without_is_empty, reason = "the empty name is always present")]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    fn range(&self, name: Name) -> std::ops::Range<usize> {
        self.bounds[name.index()] as usize..self.bounds[name.index() + 1] as usize
    }

    /// The slot that holds `text`, or the free one where it belongs.
    fn find(&self, text: &str, hash: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = hash as usize & mask;
        loop {
            let slot = self.slots[index];
            if slot.name == Name::EMPTY
                || slot.hash == hash && self.text.as_bytes()[self.range(slot.name)] == *text.as_bytes()
            {
                return index;
            }
            index = (index + 1) & mask;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * 4;
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); size]) {
            if slot.name != Name::EMPTY {
                let index = self.find(self.text(slot.name), slot.hash);
                self.slots[index] = slot;
            }
        }
    }
}

fn hash(text: &str) -> u32 {
    use std::hash::Hasher;
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}
