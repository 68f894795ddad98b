//! A profile as text and as JSON.

use crate::scenes::opened::Opened;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::fmt::Write;
use triptych_backend::{ENDLESS_LOOP, PassTime};
use triptych_interp::profile::{COUNTS_ARE_NOT_TIME, FunctionCount, LoopCount, Profile, Profiler};

/// From the least count to the most.
const SHADES: &[u8] = b" .:-=+*#%@";
/// The most characters across the heat map, and down it.
const MAP_SIZE: [u32; 2] = [64, 24];

pub struct Report<'a> {
    pub opened: &'a Opened,
    pub size: [u32; 2],
    /// Empty without a GPU.
    pub times: Vec<PassTime>,
    pub counts: Profile,
    pub profiler: Profiler,
}

struct Line<'a> {
    file: &'a str,
    number: usize,
    text: &'a str,
    count: u64,
}

impl Report<'_> {
    fn place(&self, instruction: u32) -> Option<String> {
        self.opened.place(&self.opened.shown().pass.name, instruction)
    }

    /// In the order of the source.
    fn lines(&self) -> Vec<Line<'_>> {
        let Opened { scene, .. } = self.opened;
        let texts = Vec::from_iter(scene.files.iter().map(|file| Vec::from_iter(file.text.lines())));
        let breaks = Vec::from_iter(scene.files.iter().map(|file| Vec::from_iter(file.text.match_indices('\n'))));
        let counts: BTreeMap<(usize, usize), u64> = self.counts.by_line(|instruction| {
            let location = (*self.opened.shown().source_map.get(instruction as usize)?)?;
            let file = location.file as usize;
            Some((file, breaks.get(file)?.partition_point(|(at, _)| *at < location.start as usize)))
        });
        let line = |((file, index), count): ((usize, usize), u64)| {
            let text = texts[file].get(index).map_or("", |text| text.trim());
            Line { file: &scene.files[file].name, number: index + 1, text, count }
        };
        counts.into_iter().map(line).collect()
    }

    fn frames_a_second(&self) -> Option<f64> {
        let milliseconds: f64 = self.times.iter().map(|time| time.milliseconds).sum();
        (milliseconds > 0.0).then(|| 1000.0 / milliseconds)
    }

    pub fn json(&self) -> Json {
        let counts = &self.counts;
        let time = |time: &PassTime| json!({ "name": time.pass, "milliseconds": time.milliseconds, "timestamps": time.is_from_timestamps });
        let line = |Line { file, number, count, .. }| json!({ "file": file, "line": number, "instructions": count, "share": counts.share(count) });
        let function = |FunctionCount { name, instruction, calls, own, with_callees }: &FunctionCount| {
            let place = self.place(*instruction);
            json!({ "name": name, "place": place, "calls": calls, "own": own, "with_callees": with_callees })
        };
        let round = |each: &LoopCount| {
            let LoopCount { instruction, runs, iterations, most } = *each;
            let place = self.place(instruction);
            json!({ "place": place, "runs": runs, "iterations": iterations, "mean": each.mean(), "most": most })
        };
        let costs = self.profiler.costs(self.size);
        let rows = Vec::from_iter(costs.chunks(self.size[0] as usize));
        json!({
            "pass": self.opened.shown().pass.name,
            "size": self.size,
            "passes": Json::from_iter(self.times.iter().map(time)),
            "frames_per_second": self.frames_a_second(),
            "instructions": counts.total,
            "pixels": { "least": counts.range[0], "mean": counts.mean(), "most": counts.range[1], "rows": rows },
            "lines": Json::from_iter(self.lines().into_iter().map(line)),
            "functions": Json::from_iter(counts.functions.iter().map(function)),
            "loops": Json::from_iter(counts.loops.iter().map(round)),
            "cut_short": counts.budget_hit,
            "note": COUNTS_ARE_NOT_TIME,
        })
    }

    pub fn text(&self) -> String {
        let sections =
            [self.time_table(), self.heat_map(), self.function_table(), self.loop_table(), self.line_table()];
        let warning = self.counts.budget_hit.then(|| format!("warning: {ENDLESS_LOOP}\n"));
        let sections = sections.into_iter().chain(warning).filter(|section| !section.is_empty());
        sections.map(|section| section + "\n").collect::<String>() + COUNTS_ARE_NOT_TIME + "\n"
    }

    fn percent(&self, count: u64) -> String {
        format!("{:.1}%", 100.0 * self.counts.share(count))
    }

    fn time_table(&self) -> String {
        let mut text = String::new();
        for PassTime { pass, milliseconds, is_from_timestamps } in &self.times {
            let source =
                if *is_from_timestamps { "the GPU's timestamps" } else { "the clock, with the wait for the GPU" };
            _ = writeln!(text, "{pass}: {milliseconds:.3} ms, by {source}");
        }
        text.extend(self.frames_a_second().map(|rate| format!("That allows {rate:.1} frames a second.\n")));
        text
    }

    fn heat_map(&self) -> String {
        let ([width, height], [least, most]) = (self.size, self.counts.range);
        let mut text = format!(
            "{} ran {} instructions at {width}x{height}. A pixel ran {least} at least, {:.1} on average and {most} at most.\n",
            self.opened.shown().pass.name,
            self.counts.total,
            self.counts.mean(),
        );
        if least < most {
            let across = width.min(MAP_SIZE[0]);
            // A character is twice as high as it is wide.
            let down = (height * across / width / 2).clamp(1, MAP_SIZE[1]);
            let shade = |cost: &u32| u64::from(cost - least) * (SHADES.len() as u64 - 1) / u64::from(most - least);
            for row in self.profiler.costs([across, down]).chunks(across as usize) {
                let shades = String::from_iter(row.iter().map(|cost| char::from(SHADES[shade(cost) as usize])));
                _ = writeln!(text, "|{shades}|");
            }
        }
        text
    }

    fn function_table(&self) -> String {
        let mut text = format!("{:>12} {:>7} {:>12}  Function\n", "With callees", "Own", "Calls");
        for FunctionCount { name, calls, own, with_callees, .. } in &self.counts.functions {
            _ = writeln!(text, "{:>12} {:>7} {calls:>12}  {name}", self.percent(*with_callees), self.percent(*own));
        }
        text
    }

    fn loop_table(&self) -> String {
        let row = |each: &LoopCount| {
            let place = self.place(each.instruction).unwrap_or(format!("instruction {}", each.instruction));
            format!("{:>12.1} {:>7} {:>12}  {place}\n", each.mean(), each.most, each.runs)
        };
        headed(format!("{:>12} {:>7} {:>12}  Loop", "Mean count", "Most", "Runs"), self.counts.loops.iter().map(row))
    }

    fn line_table(&self) -> String {
        let row =
            |Line { file, number, text, count }| format!("{:>12}  {file}:{number}: {text}\n", self.percent(count));
        headed(format!("{:>12}  Line", "Share"), self.lines().into_iter().map(row))
    }
}

/// Nothing if there are no rows.
fn headed(heading: String, rows: impl Iterator<Item = String>) -> String {
    let rows = String::from_iter(rows);
    if rows.is_empty() { rows } else { format!("{heading}\n{rows}") }
}
