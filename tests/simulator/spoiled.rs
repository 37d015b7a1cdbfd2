//! Pictures of a maze that nobody could give the array of, and that must be refused as unreadable.

use super::cover::Cover;
use super::scene::Scene;
use super::{Area, Condition, Conditions, Design, Dice, Recipe, Shot};

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spoiled {
    CutOff,
    Bridges,
    Thumb,
    Arm,
    Robot,
    Patch,
    Glare,
}

impl Spoiled {
    pub const ALL: [Self; 7] =
        [Self::CutOff, Self::Bridges, Self::Thumb, Self::Arm, Self::Robot, Self::Patch, Self::Glare];

    pub fn stage(self, seed: u64) -> Scene {
        let mut dice = Dice::new(!seed ^ (self as u64) << 32);
        let (side, mut conditions) = (dice.log_between(3.0, 31.0) as usize, Conditions::of_the_camera(&mut dice));
        let cover = (self as usize).checked_sub(Self::Thumb as usize).map(|index| Cover::ALL[index]);
        conditions.0.retain(|&condition| cover.is_none() || condition != Condition::Drawing);
        let design = if matches!(self, Self::Bridges) { Design::Woven } else { Design::Grid };
        let mut scene = Recipe { design, ..Recipe::new(dice.0.u64(..), side, side, &conditions.0) }.stage();
        if let Some(cover) = cover {
            // Wide enough to hide an edge from post to post.
            let width = (side as f32 * dice.between(0.1, 0.2)).max(2.0);
            cover.lay(&mut dice, &mut scene.page, scene.layout.figures[0].area, width, 0.0);
        } else if design == Design::Grid {
            scene.cut_off();
        }
        scene
    }

    pub fn shoot(self, seed: u64) -> Shot {
        self.stage(seed).shoot().shot
    }
}

impl Scene {
    /// The frame loses 15 to 40% of the maze's width or height.
    pub fn cut_off(&mut self) {
        let maze = self.camera.maze_px();
        let mut kept = Area::new(0.0, 0.0, self.camera.size.0 as f32, self.camera.size.1 as f32);
        let lost = maze.size() * self.dice.between(0.15, 0.4);
        match self.dice.below(4) {
            0 => kept.min.x = maze.min.x + lost.x,
            1 => kept.min.y = maze.min.y + lost.y,
            2 => kept.max.x = maze.max.x - lost.x,
            _ => kept.max.y = maze.max.y - lost.y,
        }
        self.camera.crop(kept);
    }
}
