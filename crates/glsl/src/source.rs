//! The files of a compile, and the lines that `#line` gives them.

use std::cell::OnceCell;

use crate::diagnostic::{File, Location};

/// A byte of some file. Each file has a range of its own, so one number says both which file and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub(crate) u32);

/// A line as tools should print it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The file's name, or the name or number that `#line` gave in its place.
    pub file: &'a str,
    pub number: u32,
}

#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
    layouts: Vec<Layout>,
}

#[derive(Debug)]
struct Layout {
    base: u32,
    line_starts: OnceCell<Vec<u32>>,
    marks: Vec<LineMark>,
}

/// The effect of one `#line`.
#[derive(Debug)]
struct LineMark {
    /// The first physical line that it applies to, counted from 1.
    from: u32,
    number: u32,
    file: Option<String>,
}

impl Sources {
    pub fn add(&mut self, name: String, text: String) -> u32 {
        self.layouts.push(Layout { base: self.size() as u32, line_starts: OnceCell::new(), marks: Vec::new() });
        self.files.push(File { name, text });
        self.files.len() as u32 - 1
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn into_files(self) -> Vec<File> {
        self.files
    }

    /// The positions in use. The end of each file has one too.
    pub(crate) fn size(&self) -> usize {
        self.layouts
            .last()
            .zip(self.files.last())
            .map_or(0, |(layout, file)| layout.base as usize + file.text.len() + 1)
    }

    pub(crate) fn start(&self, file: u32) -> Position {
        Position(self.layouts[file as usize].base)
    }

    pub fn locate(&self, position: Position, length: u32) -> Location {
        let file = self.layouts.partition_point(|layout| layout.base <= position.0) - 1;
        let start = position.0 - self.layouts[file].base;
        Location { file: file as u32, start, end: start + length }
    }

    pub fn text(&self, location: Location) -> &str {
        self.files[location.file as usize].text.get(location.start as usize..location.end as usize).unwrap_or("")
    }

    /// The line of the file that holds `offset`, counted from 1, whatever `#line` says.
    pub fn physical_line(&self, file: u32, offset: u32) -> u32 {
        let starts = self.layouts[file as usize].line_starts.get_or_init(|| {
            let bytes = self.files[file as usize].text.as_bytes();
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
            (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1).collect()
        });
        starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    pub fn line(&self, file: u32, offset: u32) -> Line<'_> {
        let line = self.physical_line(file, offset);
        let name = &self.files[file as usize].name;
        match self.mark(file, line) {
            Some(mark) => {
                Line { file: mark.file.as_ref().unwrap_or(name), number: mark.number.wrapping_add(line - mark.from) }
            }
            None => Line { file: name, number: line },
        }
    }

    /// The name or number that `#line` has given the file at `offset`.
    pub fn renamed(&self, file: u32, offset: u32) -> Option<&str> {
        self.mark(file, self.physical_line(file, offset))?.file.as_deref()
    }

    fn mark(&self, file: u32, line: u32) -> Option<&LineMark> {
        let marks = &self.layouts[file as usize].marks;
        marks[..marks.partition_point(|mark| mark.from <= line)].last()
    }

    /// Gives `number` to the line after the one that holds `offset`.
    pub(crate) fn renumber(&mut self, file: u32, offset: u32, number: u32, name: Option<String>) {
        let from = self.physical_line(file, offset) + 1;
        let name = name.or_else(|| self.renamed(file, offset).map(String::from));
        self.layouts[file as usize].marks.push(LineMark { from, number, file: name });
    }
}
