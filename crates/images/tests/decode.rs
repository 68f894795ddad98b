use triptych_images::{Error, decode};
use triptych_scene::{Image, Texels};

/// Each is 32×16, with a red, a green, a blue and a grey quarter. Beside it is how far a texel may be from that.
const QUARTERS: [(&str, u8); 9] = [
    ("quarters.bmp", 0),
    ("quarters.gif", 0),
    ("quarters.ico", 0),
    ("quarters.webp", 0),
    ("quarters-gamma.png", 0),
    ("quarters-turned.png", 0),
    ("quarters-cmyk.jpg", 4),
    ("quarters-progressive.jpg", 4),
    ("quarters-lossy.webp", 4),
];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn open(name: &str) -> Texels {
    decode(&file(name), Texels::MAX_COUNT).unwrap()
}

fn assert_corners(name: &str, size @ [width, height]: [u32; 2], expected: [[u8; 3]; 4], tolerance: u8) {
    let texels = open(name);
    assert_eq!(texels.size, size, "{name}");
    for (at, [r, g, b]) in [0, width - 1, width * (height - 1), width * height - 1].into_iter().zip(expected) {
        let found = texels.rgba.as_chunks::<4>().0[at as usize];
        assert!(found.iter().zip([r, g, b, 255]).all(|(a, b)| a.abs_diff(b) <= tolerance), "{name}: {found:?}");
    }
}

#[test]
fn colour_is_kept_where_alpha_is_low() {
    assert_eq!(*open("alpha.png").rgba, [200, 100, 50, 0, 200, 100, 50, 3, 200, 100, 50, 255]);
}

#[test]
fn each_format_gives_the_numbers_in_its_file_the_right_way_up() {
    for (name, tolerance) in QUARTERS {
        assert_corners(name, [32, 16], [[200, 0, 0], [0, 200, 0], [0, 0, 200], [200; 3]], tolerance);
    }
    assert_corners("grey.jpg", [32, 16], [[60; 3], [117; 3], [23; 3], [200; 3]], 1);
    assert_corners("rotated.jpg", [64, 32], [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]], 1);
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_has_lost_no_texel() {
    for name in QUARTERS.map(|row| row.0).into_iter().chain(["alpha.png", "grey.jpg", "rotated.jpg"]) {
        let (bytes, whole) = (file(name), open(name));
        for length in 0..bytes.len() {
            let cut = decode(&bytes[..length], Texels::MAX_COUNT);
            assert!(cut.ok().is_none_or(|cut| cut.rgba == whole.rgba), "{name} cut to {length} bytes");
        }
    }
    let photo = file("rotated.jpg");
    assert_eq!(decode(&photo[..photo.len() - 30], Texels::MAX_COUNT), Err(Error::Truncated));
}

#[test]
fn a_size_is_kept_up_to_the_limits_and_refused_beyond() {
    let strip = |width: u32| Image::from_rgba("", width, &vec![7; width as usize * 4]).unwrap().file.unwrap();
    assert_eq!(decode(&strip(16_384), 16_384).unwrap().size, [16_384, 1]);
    assert_eq!(decode(&strip(16_384), 16_383), Err(Error::NoRoom([16_384, 1])));
    assert_eq!(decode(&strip(16_385), Texels::MAX_COUNT), Err(Error::TooWide([16_385, 1])));
    assert_eq!(decode(&file("grey.jpg"), 511), Err(Error::NoRoom([32, 16])));
}

#[test]
fn other_formats_are_told_from_damage() {
    assert_eq!(decode(&file("clear.avif"), Texels::MAX_COUNT), Err(Error::UnknownFormat));
    assert_eq!(decode(b"words", Texels::MAX_COUNT), Err(Error::UnknownFormat));
}

#[test]
fn a_radiance_file_gives_exact_floats_and_takes_four_times_the_room() {
    for program in ["RADIANCE", "RGBE"] {
        let header = format!("#?{program}\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n");
        let file = [header.as_bytes(), &[128, 64, 0, 139], &[192, 0, 128, 120]].concat();
        let texels = decode(&file, 8).unwrap();
        let expected = [1024.0, 512.0, 0.0, 1.0, 0.75 / 256.0, 0.0, 0.5 / 256.0, 1.0f32];
        assert_eq!((texels.size, texels.is_float), ([1, 2], true));
        assert_eq!(*texels.rgba, expected.map(f32::to_le_bytes).concat());
        assert_eq!(decode(&file, 7), Err(Error::NoRoomForFloats([1, 2])));
        assert_eq!(decode(&file[..file.len() - 1], 8), Err(Error::Truncated));
    }
}
