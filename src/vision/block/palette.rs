//! The two colours of a block maze, and what any other colour means.

/// Wall and road differ by at least this much in some channel.
const LEAST_CONTRAST: u8 = 60;
/// A colour this far from every blend of wall and road is a marker. JPEG fringes stay below it.
const MARKER_DISTANCE: f32 = 70.0;
const FRINGE_DISTANCE: f32 = 12.0;
/// A picture is crisp when this share of its pixels has exactly the wall's or the road's colour.
const CRISP_SHARE: f32 = 0.9;
/// In a crisp picture, a grey this far from both colours was painted on purpose, on the road.
const PAINTED_SHADE: f32 = 0.15;

pub type Colour = [u8; 3];

/// What a tile looks like. Plain bytes, so that a huge maze's tones become its cells in place.
pub mod tone {
    pub const LIGHT: u8 = 0;
    pub const DARK: u8 = 1;
    pub const GREY: u8 = 2;
    pub const UNCLEAR: u8 = 3;
    pub const RED: u8 = 4;
    pub const GREEN: u8 = 5;
    pub const OTHER_COLOUR: u8 = 6;
}

pub struct Palette {
    dark: [f32; 3],
    /// From the dark colour to the light one.
    span: [f32; 3],
    /// Whether the picture is free of noise and blur.
    pub crisp: bool,
}

impl Palette {
    /// The commonest colour, and the commonest that contrasts with it.
    pub fn of(samples: &[Colour]) -> Option<Self> {
        let bin = |colour: &Colour| colour.iter().fold(0, |bin, &channel| bin << 3 | usize::from(channel >> 5));
        let mut bins = [(0, [0; 3]); 512];
        for colour in samples {
            let (count, typical) = &mut bins[bin(colour)];
            *count += 1;
            // A running median: it settles on the flat colour, wherever blurred edges pull the mean.
            for (typical, &channel) in typical.iter_mut().zip(colour) {
                *typical = if *count == 1 {
                    channel
                } else {
                    channel.clamp(u8::saturating_sub(*typical, 1), u8::saturating_add(*typical, 1))
                };
            }
        }
        let (_, first) = *bins.iter().max()?;
        let contrasts = |other: &Colour| (0..3).any(|c| first[c].abs_diff(other[c]) >= LEAST_CONTRAST);
        let (_, second) = *bins.iter().filter(|(count, colour)| *count > 0 && contrasts(colour)).max()?;
        let exact = samples.iter().filter(|&&colour| colour == first || colour == second).count();
        let mut pair = [first, second].map(|colour| colour.map(f32::from));
        pair.sort_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum()));
        let [dark, light] = pair;
        let crisp = exact as f32 >= CRISP_SHARE * samples.len() as f32;
        Some(Self { dark, span: [0, 1, 2].map(|c| light[c] - dark[c]), crisp })
    }

    /// Greys in a photo are blur, even where the camera has clipped both tones flat.
    pub fn for_photo(self) -> Self {
        Self { crisp: false, ..self }
    }

    /// Where a colour lies between the dark one (0) and the light one (1), and how far aside from both.
    fn place(&self, colour: Colour) -> (f32, f32) {
        let from_dark = [0, 1, 2].map(|c| f32::from(colour[c]) - self.dark[c]);
        let along = dot(from_dark, self.span);
        let shade = along / dot(self.span, self.span);
        (shade, (dot(from_dark, from_dark) - shade * along).max(0.0).sqrt())
    }

    /// From 0 for dark to 1 for light. Other colours count as light, so that dots and lines on the road have no edges.
    pub fn shade(&self, colour: Colour) -> f32 {
        let (shade, aside) = self.place(colour);
        (shade + (aside - FRINGE_DISTANCE).max(0.0) / (2.0 * MARKER_DISTANCE)).min(1.0)
    }

    /// Whether a colour is close to the dark one or to the light one.
    pub fn has(&self, colour: Colour) -> bool {
        let (shade, aside) = self.place(colour);
        shade.abs().min((shade - 1.0).abs()) < PAINTED_SHADE && aside < MARKER_DISTANCE
    }

    pub fn tone(&self, colour: Colour) -> u8 {
        let (shade, aside) = self.place(colour);
        let [red, green, blue] = colour.map(i32::from);
        if aside > MARKER_DISTANCE {
            return match () {
                () if 2 * red > 3 * green.max(blue) => tone::RED,
                () if 4 * green > 5 * red.max(blue) => tone::GREEN,
                () => tone::OTHER_COLOUR,
            };
        }
        let (between, reach) = if self.crisp { (tone::GREY, PAINTED_SHADE) } else { (tone::UNCLEAR, 0.42) };
        match shade {
            _ if shade < reach => tone::DARK,
            _ if shade > 1.0 - reach => tone::LIGHT,
            _ => between,
        }
    }
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
