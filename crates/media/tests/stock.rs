//! The stand-ins, read the way that programs read Shadertoy's textures.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};
use triptych_media::{Texel, stand_in};
use triptych_scene::{Shape, Stock};

struct Picture {
    width: usize,
    height: usize,
    texels: Vec<Texel>,
}

impl Picture {
    fn of(stock: Stock) -> &'static Picture {
        static MADE: LazyLock<Vec<OnceLock<Picture>>> =
            LazyLock::new(|| Stock::ALL.iter().map(|_| Default::default()).collect());
        let [width, height, _] = stock.size().map(|side| side as usize);
        MADE[stock as usize].get_or_init(|| Picture { width, height, texels: stand_in(stock) })
    }

    fn at(&self, x: usize, y: usize) -> Texel {
        self.texels[y % self.height * self.width + x % self.width]
    }

    fn channel(&self, channel: usize) -> Vec<f64> {
        self.texels.iter().map(|texel| f64::from(texel[channel])).collect()
    }
}

fn places(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        mean(a.iter().zip(b).map(|(a, b)| a * b)) - mean(a.iter().copied()) * mean(b.iter().copied())
    };
    covariance(first, second) / (covariance(first, first) * covariance(second, second)).sqrt()
}

fn difference(a: Texel, b: Texel) -> f64 {
    (0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel]))).sum()
}

#[test]
fn each_has_its_size_and_channels() {
    use Stock::*;
    for &stock in Stock::ALL {
        let Picture { width, height, texels } = Picture::of(stock);
        assert_eq!(texels.len(), width * height * stock.shape().slices(*height as u32) as usize, "{stock:?}");
        let expected = match stock {
            Bayer | GrayNoiseSmall | GrayNoiseMedium | GrayNoise3d | Pebbles => 1,
            BlueNoise | Font | Nyancat | RgbaNoiseSmall | RgbaNoiseMedium | RgbaNoise3d => 4,
            _ => 3,
        };
        for channel in 0..4 {
            let is_absent = texels.iter().all(|texel| texel[channel] == [0, 0, 0, 255][channel]);
            assert_eq!(is_absent, channel >= expected, "channel {channel} of {stock:?}");
        }
        assert_eq!(Stock::from_name(stock.name()), Some(stock));
        assert!(stock.label().ends_with("(stand-in)"));
    }
}

#[test]
fn white_noises_are_even_and_unrelated_to_their_neighbours() {
    use Stock::*;
    let gray = [GrayNoiseSmall, GrayNoiseMedium, GrayNoise3d].map(|stock| (stock, 1));
    for (stock, channels) in gray.into_iter().chain([RgbaNoiseSmall, RgbaNoiseMedium, RgbaNoise3d].map(|s| (s, 4))) {
        let noise = Picture::of(stock);
        for channel in 0..channels {
            let values = noise.channel(channel);
            for quarter in 0..4 {
                let share = mean(values.iter().map(|value| f64::from(*value as u8 / 64 == quarter)));
                assert!((share - 0.25).abs() < 0.025, "{stock:?}: {share}");
            }
            for step in [1, noise.width] {
                assert!(correlation(&values[step..], &values[..values.len() - step]).abs() < 0.05, "{stock:?}");
            }
            if channel > 0 {
                assert!(correlation(&values, &noise.channel(0)).abs() < 0.05, "{stock:?}");
            }
        }
    }
}

#[test]
fn one_lookup_in_an_rgba_noise_gives_two_layers_that_join() {
    for noise in [Stock::RgbaNoiseSmall, Stock::RgbaNoiseMedium].map(Picture::of) {
        for (x, y) in places(noise.width, noise.height) {
            let ([red, _, blue, _], [_, green, _, alpha]) = (noise.at(x, y), noise.at(x + 37, y + 17));
            assert_eq!([red, blue], [green, alpha]);
        }
    }
}

#[test]
fn the_bayer_matrix_is_the_usual_one() {
    let ranks: Vec<u8> = Picture::of(Stock::Bayer).texels.iter().map(|texel| texel[0] / 4).collect();
    assert_eq!(ranks[..16], [0, 32, 8, 40, 2, 34, 10, 42, 48, 16, 56, 24, 50, 18, 58, 26]);
    assert_eq!(ranks[56..], [63, 31, 55, 23, 61, 29, 53, 21]);
    assert_eq!(BTreeSet::from_iter(ranks).len(), 64);
}

#[test]
fn blue_noise_dithers_every_level_evenly() {
    let noise = Picture::of(Stock::BlueNoise);
    for channel in 0..4 {
        let mut counts = [0; 256];
        noise.texels.iter().for_each(|texel| counts[usize::from(texel[channel])] += 1);
        assert_eq!(counts, [4096; 256]);
        for level in [16, 64, 128, 192, 240] {
            let share = f64::from(level) / 256.0;
            let variance = mean(places(24, 24).map(|(column, row)| {
                let lit = places(8, 8).filter(|(x, y)| noise.at(column * 9 + x, row * 9 + y)[channel] < level).count();
                (lit as f64 - 64.0 * share).powi(2)
            }));
            let of_white_noise = 64.0 * share * (1.0 - share);
            assert!(variance < 0.35 * of_white_noise, "level {level}: {variance} beside {of_white_noise}");
        }
        assert!(correlation(&noise.channel(channel), &noise.channel((channel + 1) % 4)).abs() < 0.03);
    }
}

fn glyph(code: u8) -> impl Fn(usize, usize) -> Texel {
    let atlas = Picture::of(Stock::Font);
    move |x, y| atlas.at(usize::from(code % 16) * 64 + x, usize::from(code / 16) * 64 + y)
}

#[test]
fn every_glyph_is_in_the_middle_half_of_its_cell() {
    for code in 0..=255 {
        let glyph = glyph(code);
        let inked: Vec<_> = places(64, 64).filter(|&(x, y)| glyph(x, y)[0] > 127).collect();
        assert_eq!(inked.is_empty(), [32, 127, 160].contains(&code), "{code}");
        assert!(inked.iter().all(|(x, y)| (16..48).contains(x) && (2..62).contains(y)), "{code}");
    }
}

#[test]
fn glyphs_are_upright_and_at_their_codes() {
    let ink = |code, left: usize, top: usize| {
        let glyph = glyph(code);
        places(32, 32).filter(|(x, y)| glyph(left + x, top + y)[0] > 127).count()
    };
    assert!(ink(b'L', 32, 0) == 0 && ink(b'L', 0, 0) > 0 && ink(b'L', 32, 32) > 0);
    assert!(ink(b'.', 0, 0) == 0 && ink(b'.', 0, 32) > 0);
    assert_eq!(glyph(b'O')(32, 30)[0], 0, "the hole in an O is outside");
}

#[test]
fn the_font_holds_a_distance_in_cells_and_its_gradient() {
    for code in [b'A', b'g', b'8', b'@', 137] {
        let glyph = glyph(code);
        let distance = |x, y| (f64::from(glyph(x, y)[3]) - 127.0) / 255.0;
        let mut agreement = Vec::new();
        for (x, y) in places(44, 44).map(|(x, y)| (x + 10, y + 10)) {
            let [coverage, right, down, level] = glyph(x, y);
            assert!(level == 127 || (coverage > 127) == (level < 127));
            assert!((distance(x + 1, y) - distance(x, y)).abs() < 1.0 / 64.0 + 1.0 / 255.0);
            let [right, down] = [right, down].map(|byte| f64::from(byte) / 127.5 - 1.0);
            let slope = [distance(x + 1, y) - distance(x - 1, y), distance(x, y + 1) - distance(x, y - 1)];
            agreement.push(32.0 * (right * slope[0] + down * slope[1]));
        }
        assert!((0.88..1.02).contains(&mean(agreement)), "{code}");
    }
}

#[test]
fn the_strip_has_six_different_frames_on_a_clear_ground() {
    let strip = Picture::of(Stock::Nyancat);
    let frame = |index: usize| places(40, 32).map(|(x, y)| strip.at(index * 40 + x, y)).collect::<Vec<_>>();
    let frames = BTreeSet::from_iter((0..6).map(frame));
    assert_eq!(frames.len(), 6);
    assert!(frames.iter().all(|frame| frame.iter().filter(|texel| texel[3] == 255).count() > 300));
    for (x, y) in places(256, 32).filter(|(x, y)| x % 40 == 0 || *x >= 240 || *y == 0 || *y == 31) {
        assert_eq!(strip.at(x, y)[3], 0);
    }
}

#[test]
fn surfaces_tile() {
    let is_surface = |stock: &&Stock| stock.shape() == Shape::Flat && stock.size()[0] >= 512;
    for &stock in Stock::ALL.iter().filter(is_surface).filter(|stock| ![Stock::London, Stock::Font].contains(stock)) {
        let picture = Picture::of(stock);
        let side = picture.width;
        let across = |x| mean((0..side).map(|y| difference(picture.at(x, y), picture.at(x + 1, y))));
        let down = |y| mean((0..side).map(|x| difference(picture.at(x, y), picture.at(x, y + 1))));
        let within = || (0..side - 1).step_by(7);
        assert!(across(side - 1) < 1.2 * within().map(across).fold(0.0, f64::max), "{stock:?}");
        assert!(down(side - 1) < 1.2 * within().map(down).fold(0.0, f64::max), "{stock:?}");
    }
}

#[test]
fn blurred_cubes_have_no_seams_and_keep_their_light() {
    use Stock::*;
    for (sharp, blurred) in [(Basilica, BasilicaBlurred), (Forest, ForestBlurred), (Gallery, GalleryBlurred)] {
        let cube = Picture::of(blurred);
        let at = |face: usize, x: usize, y: usize| cube.texels[(face * 64 + y) * 64 + x];
        for along in 0..64 {
            for (left, right) in [(4, 0), (0, 5), (5, 1), (1, 4)] {
                assert!(difference(at(left, 63, along), at(right, 0, along)) < 24.0, "{blurred:?}");
            }
            assert!(difference(at(2, along, 63), at(4, along, 0)) < 24.0, "{blurred:?}");
        }
        assert!((mean(cube.channel(1)) - mean(Picture::of(sharp).channel(1))).abs() < 5.0, "{blurred:?}");
        let light = |face| mean(places(64, 64).map(|(x, y)| f64::from(at(face, x, y)[1])));
        assert!(light(2) > light(3), "{blurred:?} is lit from above");
    }
}

/// The browser tests hold the wasm to the same sums.
#[test]
fn the_texels_are_the_same_on_every_platform() {
    for (name, expected) in include_str!("checksums.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        let bytes = Picture::of(Stock::from_name(name).unwrap()).texels.as_flattened();
        let sum: u64 = bytes.iter().zip((1..=28).cycle()).map(|(byte, weight)| u64::from(*byte) * weight).sum();
        assert_eq!((sum % (1 << 24)).to_string(), expected, "{name}");
    }
}
