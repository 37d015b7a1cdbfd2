//! What makes a picture hard, and which of those things can come together.

use Condition::*;

use super::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// A generator's picture, and not a photo.
    Drawing,
    Oblong,
    OblongCells,
    SmallCells,
    Hairline,
    ThickWalls,
    LightOnDark,
    Coloured,
    HandDrawn,
    RuledPaper,
    SquaredPaper,
    Title,
    Arrows,
    Markers,
    Cartoons,
    Digits,
    Framed,
    Several,
    Pencilled,
    OwnDots,
    /// Many walls are missing, and a few cells are walled in.
    Sparse,
    /// A heavy or a light border, walls in outline or in dashes, or a dot on every post.
    Styled,
    /// One opening, or more than two.
    OddOpenings,
    /// A ball or a robot stands in a cell, and marks nothing.
    Bystander,
    Board,
    AtEdge,
    Compressed,
    Tilt,
    Roll,
    Distant,
    Bent,
    Shadow,
    Vignette,
    Glare,
    Blur,
    Noise,
    Screen,
    Dim,
    DarkTable,
    Clutter,
    // `Conditions::draw` leaves out those below: some pictures that have them cannot be read.
    /// Cells are missing from the rectangle.
    Shaped,
    /// The ground round the maze has the walls' colour.
    SolidGround,
    /// A board's walls have the colour of its floor.
    Pale,
    /// A board's walls are about as high as its corridors are wide, and the camera is close.
    Tall,
    /// A board stands on a floor of strongly contrasting squares, as in a robot simulator.
    Chequered,
    /// The camera leans by 45 to 65 degrees.
    Steep,
    /// Up to three quarters of the inner walls are missing.
    Bare,
    /// An occupancy grid: ragged, hollow walls, and grey where nothing was seen.
    Mapped,
    /// Long coloured strokes mark the ends.
    Strokes,
    /// Coloured tiles that fill a cell mark the ends, inside the maze or just outside its openings.
    Tiled,
    /// The border has no opening.
    Closed,
    /// A hand, an arm, a robot, a patch or a glare lies over the walls.
    Covered,
}

const OF_ANY_PICTURE: &[Condition] = &[
    OblongCells,
    SmallCells,
    Hairline,
    ThickWalls,
    LightOnDark,
    Coloured,
    HandDrawn,
    RuledPaper,
    SquaredPaper,
    Title,
    Arrows,
    Markers,
    Cartoons,
    Digits,
    Framed,
    Several,
    Pencilled,
    OwnDots,
    Sparse,
    Styled,
    OddOpenings,
    Bystander,
    AtEdge,
    Compressed,
];
/// Those that are repeated are drawn more often: most real photos are tilted, and boards fit few sizes.
const OF_A_PHOTO: &[Condition] = &[
    Tilt, Tilt, Roll, Roll, Distant, Bent, Shadow, Vignette, Glare, Blur, Noise, Screen, Dim, DarkTable, Clutter,
    Board, Board, Board,
];
/// Those that are the camera's doing alone, and so suit any page.
const OF_THE_CAMERA: &[Condition] = &[Tilt, Roll, Bent, Shadow, Vignette, Blur, Noise, Clutter, Compressed];

/// Each condition, with those that cannot be in one picture with it.
const CLASHES: &[(Condition, &[Condition])] = &[
    (Hairline, &[ThickWalls]),
    (HandDrawn, &[ThickWalls]),
    (RuledPaper, &[SquaredPaper]),
    (Markers, &[Arrows, OwnDots]),
    (OwnDots, &[Pencilled, Digits]),
    (SmallCells, &[Digits]),
    (DarkTable, &[LightOnDark, Screen]),
    (Screen, &[Bent]),
    (Styled, &[HandDrawn, Board, SmallCells]),
    (OddOpenings, &[Arrows, Markers, Pencilled, OwnDots, AtEdge]),
    (Bystander, &[OwnDots, Digits, OddOpenings]),
    (Several, &[AtEdge]),
    (Closed, &[Arrows, OddOpenings, Strokes]),
    (Mapped, &[Board, Styled, HandDrawn, LightOnDark, Coloured, RuledPaper, SquaredPaper, Title, Cartoons, Digits]),
    (Mapped, &[Hairline, ThickWalls, Framed, Several, Arrows, Pencilled, SmallCells]),
    (Strokes, &[Arrows, OwnDots, Pencilled, Board, Digits, OddOpenings, Cartoons]),
    (AtEdge, &[Distant, Title, Arrows, Cartoons, Framed, Clutter, DarkTable]),
    (Board, &[Hairline, ThickWalls, LightOnDark, Coloured, HandDrawn, RuledPaper, SquaredPaper, Title, Cartoons]),
    (Board, &[Framed, Several, Pencilled, Bent, Screen, SmallCells, Digits]),
];

impl Condition {
    pub fn name(self) -> String {
        serde_json::to_value(self).unwrap().as_str().unwrap().to_owned()
    }

    /// The most cells a side at which people meet it.
    fn max_cells(self) -> usize {
        match self {
            Board | Digits | Sparse | Bystander => 32,
            HandDrawn | Several => 40,
            RuledPaper | SquaredPaper | Distant | Pencilled | Styled => 80,
            Markers | OwnDots => 120,
            _ => usize::MAX,
        }
    }

    fn clashes_with(self, other: Condition) -> bool {
        let listed = |a, b| CLASHES.iter().any(|(first, rest)| *first == a && rest.contains(&b));
        self == other || listed(self, other) || listed(other, self)
    }
}

#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Conditions(pub Vec<Condition>);

impl Conditions {
    /// One or two conditions for half of the mazes with this many cells a side, and three to six for the others.
    pub fn draw(dice: &mut Dice, cells: usize) -> Self {
        let count = if dice.chance(0.5) { 1 + dice.below(2) } else { 3 + dice.below(4) };
        let (start, mut pool) = match dice.chance(0.2) {
            true => (vec![Drawing], OF_ANY_PICTURE.to_vec()),
            false => (vec![], [OF_ANY_PICTURE, OF_A_PHOTO].concat()),
        };
        pool.retain(|condition| cells <= condition.max_cells());
        Self(start).and_some_of(dice, pool, count)
    }

    /// A drawing, or a photo with up to three conditions that suit any page.
    pub fn of_the_camera(dice: &mut Dice) -> Self {
        let count = dice.below(4);
        if dice.chance(0.25) {
            Self(vec![Drawing])
        } else {
            Self::default().and_some_of(dice, OF_THE_CAMERA.to_vec(), count)
        }
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.0.contains(&condition)
    }

    /// With this condition, and without any that clash with it.
    pub fn with(mut self, condition: Condition) -> Self {
        self.0.retain(|other| !other.clashes_with(condition));
        self.0.push(condition);
        self
    }

    fn and_some_of(mut self, dice: &mut Dice, mut pool: Vec<Condition>, count: usize) -> Self {
        for _ in 0..count {
            let condition = dice.pick(&pool);
            pool.retain(|other| !other.clashes_with(condition));
            self.0.push(condition);
        }
        self.0.sort();
        self
    }
}
