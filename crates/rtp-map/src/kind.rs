//! What a chunk is shown as, and in which colour.

use embedded_graphics::prelude::Point;
use rtp_landing::Cause;
use rtp_survey::Outcome;

use crate::canvas::{Canvas, Ink};
use crate::picture::{Rgba, with_opacity};

/// The least side, in pixels, of a black spot with a white rim.
pub(crate) const MARK: i32 = 7;

/// What a chunk is shown as. Related causes share a kind, because no more colours can be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It has a landing.
    Safe,
    /// It is in the record.
    Given,
    /// Its biome is denied.
    DeniedBiome,
    /// It is under water.
    Water,
    /// Lava or another harmful block is in the way.
    Harmful,
    /// It has no fit ground, or no room.
    NoFooting,
    /// It has a block that the rule does not know.
    UnknownBlock,
    /// It has a structure, is in use, or is too high or too low.
    OverLimit,
    /// It is damaged.
    Unreadable,
    /// The game has not finished it.
    Unfinished,
    /// It is in a claim or near a home.
    Claimed,
    /// It is in an exclusion.
    Excluded,
    /// It is outside the area, or beyond a border.
    Outside,
}

impl Kind {
    /// Every kind, in the order of a legend.
    pub const ALL: &[Self] = &Self::LISTED;

    pub(crate) const LISTED: [Self; 13] = [
        Self::Safe,
        Self::Given,
        Self::DeniedBiome,
        Self::Water,
        Self::Harmful,
        Self::NoFooting,
        Self::UnknownBlock,
        Self::OverLimit,
        Self::Unreadable,
        Self::Unfinished,
        Self::Claimed,
        Self::Excluded,
        Self::Outside,
    ];

    /// The kind of a chunk that was read.
    pub(crate) fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Safe(_) => Self::Safe,
            Outcome::Refused(refusal) => Self::of_cause(refusal.cause),
            Outcome::Unfinished => Self::Unfinished,
            _ => Self::Unreadable,
        }
    }

    fn of_cause(cause: Cause) -> Self {
        match cause {
            Cause::Unfinished => Self::Unfinished,
            Cause::Inhabited | Cause::Built | Cause::Height | Cause::Structure => Self::OverLimit,
            Cause::DeniedBiome => Self::DeniedBiome,
            Cause::Water => Self::Water,
            Cause::Lava | Cause::Hazard => Self::Harmful,
            Cause::UnknownBlock => Self::UnknownBlock,
            // All that the area leaves of the chunk is a sliver.
            Cause::ChunkEdge => Self::Outside,
            _ => Self::NoFooting,
        }
    }

    /// What a legend calls it, in at most 22 letters.
    pub fn label(self) -> &'static str {
        match self {
            Self::Safe => "Safe to land",
            Self::Given => "Spot given out",
            Self::DeniedBiome => "Denied biome",
            Self::Water => "Water",
            Self::Harmful => "Lava or other harm",
            Self::NoFooting => "No footing or room",
            Self::UnknownBlock => "Unknown block",
            Self::OverLimit => "Structure, used, or Y",
            Self::Unreadable => "Damaged chunk",
            Self::Unfinished => "Not fully generated",
            Self::Claimed => "Claim or home",
            Self::Excluded => "Excluded",
            Self::Outside => "Outside area or border",
        }
    }

    /// Its colour over terrain, at a pixel of the picture. Each kind has a pattern of its own, which
    /// repeats after 8 pixels.
    #[inline]
    pub fn overlay(self, x: i32, y: i32) -> Rgba {
        let (x, y) = (x & 7, y & 7);
        let (rising, falling) = ((x + y) & 7, (x - y) & 7);
        let (ground, opacity, pattern, is_in_pattern) = match self {
            Self::Safe => return with_opacity([0x3c, 0xe6, 0x8c], 22),
            Self::Given => (Ink::White, 130, Ink::Black, x & 3 >= 2 && x >> 1 == y >> 1),
            Self::DeniedBiome => (Ink::Blue, 90, Ink::Blue, rising < 2),
            Self::Water => (Ink::Sky, 70, Ink::Sky, y & 3 == 1 && (x + y) & 7 < 4),
            Self::Harmful => (Ink::Vermilion, 130, Ink::Yellow, rising == 0 || falling == 0),
            Self::NoFooting => (Ink::Orange, 80, Ink::Orange, falling < 2),
            Self::UnknownBlock => (Ink::Yellow, 130, Ink::Black, y & 3 == 0),
            Self::OverLimit => (Ink::Pink, 120, Ink::Pink, x & 3 == 0),
            Self::Unreadable => (Ink::Wine, 255, Ink::Pink, (x ^ y) & 4 == 0),
            Self::Unfinished => (Ink::Pale, 36, Ink::Grey, x & 3 == 1 && y & 3 == 1),
            Self::Claimed => (Ink::Wine, 70, Ink::Yellow, x == 0 || y == 0),
            Self::Excluded => (Ink::White, 110, Ink::Wine, rising == 0 || falling == 0),
            Self::Outside => (Ink::White, 140, Ink::White, rising & 3 == 0),
        };
        match is_in_pattern {
            true => with_opacity(pattern.rgb(), 215),
            false => with_opacity(ground.rgb(), opacity),
        }
    }

    /// Land that was not judged is hatched, which needs no colour of its own.
    fn is_hatched(self) -> bool {
        matches!(self, Self::Claimed | Self::Excluded | Self::Outside)
    }

    pub(crate) fn ink_at(self, x: i32, y: i32) -> Ink {
        match self {
            Self::Safe => Ink::Green,
            Self::Given => Ink::Black,
            Self::DeniedBiome => Ink::Blue,
            Self::Water => Ink::Sky,
            Self::Harmful => Ink::Vermilion,
            Self::NoFooting => Ink::Orange,
            Self::UnknownBlock => Ink::Yellow,
            Self::OverLimit => Ink::Pink,
            Self::Unreadable => Ink::Wine,
            Self::Unfinished => Ink::Pale,
            Self::Claimed if x & 3 == 0 || y & 3 == 0 => Ink::Wine,
            Self::Claimed => Ink::Yellow,
            Self::Excluded if (x + y) & 3 == 0 || (x - y) & 3 == 0 => Ink::Wine,
            Self::Outside if (x + y) & 3 == 0 => Ink::Grey,
            Self::Excluded | Self::Outside => Ink::White,
        }
    }
}

/// Whether kinds are drawn over terrain, or in flat colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Flat,
    OverTerrain,
}

pub(crate) fn draw_cell(canvas: &mut Canvas, at: Point, side: i32, kind: Kind, style: Style) {
    if kind == Kind::Given && side >= MARK {
        let rim = side / 5;
        canvas.fill(at, side, side, Ink::White);
        canvas.fill(at + Point::new(rim, rim), side - 2 * rim, side - 2 * rim, Ink::Black);
    } else if style == Style::OverTerrain {
        canvas.overlay(at, side, side, |x, y| kind.overlay(x, y));
    } else if kind.is_hatched() {
        canvas.paint(at, side, side, |x, y| kind.ink_at(x, y));
    } else {
        canvas.fill(at, side, side, kind.ink_at(0, 0));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_kinds_of_a_judged_chunk_differ_in_colour_alone() {
        let judged = Kind::ALL.iter().filter(|kind| !kind.is_hatched());
        let pattern = |kind: &Kind| -> Vec<bool> {
            (0..64).map(|n| kind.overlay(n % 8, n / 8) == kind.overlay(0, 0)).collect()
        };
        assert_eq!(judged.clone().map(pattern).collect::<HashSet<_>>().len(), judged.count());
    }
}
