//! A small font of pen strokes, so that the simulator needs no font file.

use mazecv::internals::Point;

use super::{Area, Colour, Dice, Page};

/// The width of a letter and the gap after it, in heights.
pub const ADVANCE: f32 = 0.85;

/// Each stroke is a run of `xy` digit pairs, with x from 0 to 4 and y from 0 to 6.
#[rustfmt::skip]
const GLYPHS: &[(char, &str)] = &[
    ('0', "103041453616050110"), ('1', "112026 1636"), ('2', "01103041420646"), ('3', "01103041423323 334445361605"),
    ('4', "36300444"), ('5', "400002324345361605"), ('6', "30100105163645443303"), ('7', "004016"),
    ('8', "130201103041423313040516364544 3344"), ('9', "16364541301001021343"), ('A', "062046 1434"),
    ('D', "06003041453606"), ('E', "40000646 0333"), ('F', "400006 0333"), ('G', "41301001051636454323"),
    ('O', "103041453616050110"), ('T', "0040 2026"), ('H', "0006 4046 0343"), ('I', "2026 1030 1636"),
    ('L', "000646"), ('M', "0600234046"), ('N', "06004640"), ('P', "06003041423303"),
    ('R', "06003041423303 2346"), ('S', "413010010213334445361605"),
    ('U', "000516364540"), ('Y', "002340 2326"), ('Z', "00400646"),
];

impl Page {
    pub fn text(&mut self, text: &str, top_left: Point, height: f32, pen: f32, colour: Colour) {
        for (index, letter) in text.chars().enumerate() {
            let origin = top_left + Point::new(index as f32 * ADVANCE * height, 0.0);
            let point = |&[x, y]: &[u8; 2]| {
                origin + Point::new(f32::from(x - b'0') * 0.9, f32::from(y - b'0')) * (height / 6.0)
            };
            let strokes = GLYPHS.iter().filter(|glyph| glyph.0 == letter).flat_map(|glyph| glyph.1.split(' '));
            for stroke in strokes {
                self.line(&stroke.as_bytes().as_chunks().0.iter().map(point).collect::<Vec<_>>(), pen, colour);
            }
        }
    }

    pub fn centred_text(&mut self, text: &str, centre: Point, height: f32, pen: f32, colour: Colour) {
        let width = (text.len() as f32 * ADVANCE - 0.25) * height;
        self.text(text, centre - Point::new(width, height) * 0.5, height, pen, colour);
    }

    /// Fills the area with lines of made-up words.
    pub fn prose(&mut self, dice: &mut Dice, area: Area, height: f32, colour: Colour) {
        let (spacing, letters) = (1.7 * height, (area.size().x / (ADVANCE * height)) as usize);
        for line in 0..((area.size().y + 0.7 * height) / spacing) as usize {
            let length = letters - dice.below(letters / 4 + 1);
            let text: String =
                (0..length).map(|_| if dice.chance(0.18) { ' ' } else { dice.pick(&GLYPHS[10..]).0 }).collect();
            self.text(&text, area.min + Point::new(0.0, line as f32 * spacing), height, height / 7.0, colour);
        }
    }
}
