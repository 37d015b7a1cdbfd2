//! The ways of looking at a picture, cheapest and likeliest first.

use crate::vision::grayscale::Channel;
/// One look at the picture.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// The picture's longer side is at least this long, and under twice as long.
    pub side_px: u32,
    pub channel: Channel,
    /// The widest stroke that counts as ink is this many times narrower than the picture.
    pub strokes_a_side: u32,
    pub masks: &'static [Mask],
}

/// Which pixels' pieces give outlines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mask {
    /// Ink darker than this.
    Ink(u8),
    /// The same, with small gaps closed: the walls of a dense or faint maze come in crumbs.
    Smeared(u8),
    /// The corridors, which no title or clutter outside the border can join.
    Road(u8),
    /// The brighter part of the picture: a card on a dark table.
    Card,
    /// Whatever is darker than the card that it lies on, however faint or dense.
    OnCard,
    /// The picture's own edge.
    Frame,
}

use Channel::{Black, Dark, Light, Red};
use Mask::{Card, Frame, Ink, OnCard, Road, Smeared};

const fn pass(side_px: u32, channel: Channel, strokes_a_side: u32, masks: &'static [Mask]) -> Pass {
    Pass { side_px, channel, strokes_a_side, masks }
}

pub const PASSES: &[Pass] = &[
    pass(300, Dark, 8, &[Ink(70), Ink(28), Ink(125), Road(50), OnCard, Card, Frame]),
    pass(300, Light, 8, &[Ink(70), Ink(28), Ink(125), Road(50), OnCard, Card]),
    pass(600, Dark, 24, &[Ink(60), Smeared(16), Ink(115), Road(40)]),
    pass(600, Light, 24, &[Ink(60), Smeared(16), Road(40)]),
    pass(1200, Dark, 60, &[Smeared(20), Ink(60)]),
    pass(1200, Light, 60, &[Smeared(20), Ink(60)]),
    pass(300, Black, 8, &[Ink(60), Ink(16)]),
    pass(300, Red, 8, &[Smeared(50)]),
    pass(2400, Dark, 100, &[Smeared(24)]),
    pass(2400, Light, 100, &[Smeared(24)]),
];
