//! The count of each pixel, and its colour.

use crate::code::{Row, lanes};
use crate::fragment::Tile;

/// The grids on which tiles run, from the coarsest, as their spacing in pixels. The last has every tile.
const GRIDS: [[u32; 2]; 7] = [[128, 128], [64, 64], [32, 32], [16, 16], [8, 8], [8, 4], Tile::SIZE];

/// From cold to hot. Each is lighter than the last, so the map reads the same without colour vision.
const RAMP: [[f64; 3]; 5] = [[8., 8., 36.], [84., 24., 116.], [190., 56., 84.], [246., 146., 24.], [255., 250., 190.]];

/// A count between the least and the most, as opaque RGBA.
pub fn heat_colour(count: u32, [least, most]: [u32; 2]) -> [u8; 4] {
    let heat = f64::from(count.saturating_sub(least)) / f64::from(most.saturating_sub(least).max(1));
    let along = heat.min(1.0) * (RAMP.len() - 1) as f64;
    let below = (along as usize).min(RAMP.len() - 2);
    let mix = |channel: usize| {
        RAMP[below][channel] + (RAMP[below + 1][channel] - RAMP[below][channel]) * (along - below as f64)
    };
    [mix(0) as u8, mix(1) as u8, mix(2) as u8, 255]
}

/// Rows count as `gl_FragCoord.y` does.
pub struct Heat {
    size: [u32; 2],
    /// `None` for a pixel that has not run.
    costs: Vec<Option<u32>>,
    pub pixels: u64,
    /// The least and the most.
    pub range: Option<[u32; 2]>,
}

impl Heat {
    pub fn new(size: [u32; 2]) -> Heat {
        Heat { size, costs: vec![None; size[0] as usize * size[1] as usize], pixels: 0, range: None }
    }

    /// The corner of each tile. Those of one grid are scattered, so that any first few are a fair sample.
    pub fn tiles(&self) -> Vec<[u32; 2]> {
        let [width, height] = self.size;
        let rows = (0..height).step_by(Tile::SIZE[1] as usize);
        let mut corners =
            Vec::from_iter(rows.flat_map(|y| (0..width).step_by(Tile::SIZE[0] as usize).map(move |x| [x, y])));
        corners.sort_by_cached_key(|&[x, y]| {
            let grid = GRIDS.iter().position(|[across, down]| x % across == 0 && y % down == 0);
            (grid, (y * width + x).wrapping_mul(0x9e37_79b9))
        });
        corners
    }

    fn index(&self, [x, y]: [u32; 2]) -> usize {
        y as usize * self.size[0] as usize + x as usize
    }

    pub fn record(&mut self, tile: Tile, costs: Row) {
        for lane in lanes(tile.inside()) {
            let cost = u32::try_from(costs[lane]).unwrap_or(u32::MAX);
            let index = self.index(tile.pixel(lane));
            self.costs[index] = Some(cost);
            self.pixels += 1;
            let [least, most] = self.range.unwrap_or([cost; 2]);
            self.range = Some([least.min(cost), most.max(cost)]);
        }
    }

    /// The pixel's own count, or else that at the corner of the smallest cell around it that has one.
    pub fn at(&self, [x, y]: [u32; 2]) -> u32 {
        let corners = GRIDS.iter().rev().map(|[across, down]| [x - x % across, y - y % down]);
        std::iter::once([x, y])
            .chain(corners)
            .find_map(|pixel| self.costs[self.index(pixel)])
            .unwrap_or(self.range.map_or(0, |range| range[0]))
    }
}
