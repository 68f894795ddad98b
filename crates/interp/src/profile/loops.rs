//! Finds the blocks at which a loop begins, goes round and ends.

use rustc_hash::FxHashMap;
use triptych_ir::{Block, Id, Module};

use crate::code::Code;

/// What the start of a block means for a loop. Those of one block come in this order.
#[derive(Clone, Copy)]
pub enum Event {
    Header,
    Body,
    Continue,
    Merge,
}

pub struct Loops {
    /// The index of each loop's `LoopMerge`.
    pub merges: Vec<u32>,
    /// For each site, its events with the numbers of their loops.
    pub events: Vec<Vec<(usize, Event)>>,
}

impl Loops {
    pub fn find(module: &Module, code: &Code) -> Loops {
        let sites: FxHashMap<Id, usize> =
            code.sites.iter().enumerate().filter_map(|(index, site)| Some((site.result?, index))).collect();
        let all = || module.functions.iter().flat_map(|function| &function.blocks);
        let blocks: FxHashMap<Id, &Block> = all().map(|block| (block.label, block)).collect();
        let mut loops = Loops { merges: Vec::new(), events: vec![Vec::new(); code.sites.len()] };
        for header in all() {
            let (Some(merge), Some(again)) = (header.merge_target(), header.continue_target()) else { continue };
            let body = after_test(header, merge, again, &blocks).unwrap_or(header.label);
            let marks =
                [(header.label, Event::Header), (body, Event::Body), (again, Event::Continue), (merge, Event::Merge)];
            for (label, event) in marks {
                if let Some(site) = sites.get(&label) {
                    loops.events[*site].push((loops.merges.len(), event));
                }
            }
            loops.merges.push(header.merge().and_then(|merge| merge.origin).unwrap_or_default());
        }
        loops
    }
}

/// Where a `for` or a `while` goes on if its condition holds. `None` for a loop with no test before its body.
fn after_test(header: &Block, merge: Id, again: Id, blocks: &FxHashMap<Id, &Block>) -> Option<Id> {
    let mut block = header;
    for _ in 0..blocks.len() {
        let is_header = block.label == header.label;
        let next = match (block.merge_target().filter(|_| !is_header), &Vec::from_iter(block.branch_targets())[..]) {
            // A condition with `&&` in it has branches of its own.
            (Some(after), _) => after,
            (None, &[only]) => only,
            (None, &[body, exit] | &[exit, body]) if exit == merge => {
                return Some(body).filter(|it| *it != header.label);
            }
            _ => return None,
        };
        block = blocks.get(&next).filter(|_| next != again && next != merge)?;
    }
    None
}
