//! How ink is told from everything else, and what to change when a reading fails.

use super::fault::Fault;
use super::passes::Pass;
use super::strokes::Strokes;
use super::verdict::Verdict;
use crate::geometry::Quad;
use crate::vision::grayscale::Channel;
use crate::vision::planes::scale_of;

/// Cells narrower than this get a second attempt in a larger view, if the first one nearly worked.
const AMPLE_PITCH_PX: f32 = 14.0;

/// One way of seeing ink.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub channel: Channel,
    pub level: u32,
    /// The widest stroke that counts as ink, in pixels of the full picture.
    pub widest_stroke_px: f32,
    pub long_strokes_only: bool,
}

impl Sight {
    /// The first way in which a pass sees an outline.
    pub fn of(pass: &Pass, level: u32, outline: Quad) -> Self {
        let widest_stroke_px = 1.7 * outline.size().0.max(outline.size().1) / pass.strokes_a_side as f32;
        Self { channel: pass.channel, level, widest_stroke_px, long_strokes_only: false }
    }

    /// Another way to see the same outline, where these strokes and verdicts suggest one.
    pub fn better(
        self,
        strokes: &[Strokes; 2],
        pitch_px: f32,
        is_regular: bool,
        is_too_fine: bool,
        verdicts: &[Verdict],
    ) -> Option<Self> {
        let scale = scale_of(self.level);
        // Strokes wider than the gaps between them are the corridors.
        let is_negative = strokes.iter().all(|strokes| strokes.width(0.5) > 0.58 * pitch_px);
        if is_negative && is_regular && self.channel == Channel::Dark {
            return Some(Self { channel: Channel::Light, ..self });
        }
        // Thin strokes among broad ones are the tops of standing walls, between their sides and their shadows.
        let [thin, broad] = [0.3, 0.9].map(|share| strokes[0].width(share).min(strokes[1].width(share)));
        let tops_px = (3.0 * thin).max(0.14 * pitch_px) * scale;
        if !verdicts.is_empty() && thin < 0.1 * pitch_px && broad > 2.0 * thin && self.widest_stroke_px > 1.6 * tops_px
        {
            // Wood is dark in blue, so dark tops stand out from it best by their brightest channel.
            let channel = if self.channel == Channel::Dark { Channel::Black } else { self.channel };
            return Some(Self { widest_stroke_px: tops_px, channel, ..self });
        }
        // Digits in every cell outvote the walls, but their strokes are short.
        let is_outvoted =
            |verdict: &Verdict| verdict.fault == Some(Fault::OffLattice) && verdict.undecided_share < 0.05;
        if !self.long_strokes_only && !verdicts.is_empty() && verdicts.iter().all(is_outvoted) {
            return Some(Self { long_strokes_only: true, ..self });
        }
        let is_blurred = |verdict: &Verdict| verdict.convincing && !matches!(verdict.fault, Some(Fault::CutOff(_)));
        let level = self.level.checked_sub(1).filter(|_| {
            (is_too_fine && is_regular) || (pitch_px < AMPLE_PITCH_PX && verdicts.last().is_some_and(is_blurred))
        })?;
        Some(Self { level, widest_stroke_px: self.widest_stroke_px.min(3.0 * pitch_px * scale), ..self })
    }

    /// Whether the two would see much the same.
    pub fn is_like(self, other: Self) -> bool {
        let widths = self.widest_stroke_px / other.widest_stroke_px;
        (self.channel, self.level, self.long_strokes_only) == (other.channel, other.level, other.long_strokes_only)
            && (0.6..1.7).contains(&widths)
    }
}
