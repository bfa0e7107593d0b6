//! What a chunk is shown as, and in which colour.

use embedded_graphics::prelude::Point;
use rtp_landing::Cause;

use crate::canvas::{Canvas, Ink};

/// The least side, in pixels, of a black spot with a white rim.
pub(crate) const MARK: i32 = 7;

/// Related causes share a kind, because no more colours than these can be told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Safe,
    Given,
    DeniedBiome,
    Water,
    Harmful,
    NoFooting,
    UnknownBlock,
    OverLimit,
    Unreadable,
    Unfinished,
    Claimed,
    Excluded,
    Outside,
}

impl Kind {
    pub(crate) const ALL: [Self; 13] = [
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

    pub(crate) fn of(cause: Cause) -> Self {
        match cause {
            Cause::Unfinished => Self::Unfinished,
            Cause::Inhabited | Cause::Height | Cause::Structure => Self::OverLimit,
            Cause::DeniedBiome => Self::DeniedBiome,
            Cause::Water => Self::Water,
            Cause::Lava | Cause::Hazard => Self::Harmful,
            Cause::UnknownBlock => Self::UnknownBlock,
            // All that the area leaves of the chunk is a sliver.
            Cause::ChunkEdge => Self::Outside,
            _ => Self::NoFooting,
        }
    }

    pub(crate) fn label(self) -> &'static str {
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
            Self::Claimed if x & 3 == 0 || y & 3 == 0 => Ink::Blue,
            Self::Excluded if (x + y) & 3 == 0 || (x - y) & 3 == 0 => Ink::Wine,
            Self::Outside if (x + y) & 3 == 0 => Ink::Grey,
            Self::Claimed | Self::Excluded | Self::Outside => Ink::White,
        }
    }
}

pub(crate) fn draw_cell(canvas: &mut Canvas, at: Point, side: i32, kind: Kind) {
    if kind == Kind::Given && side >= MARK {
        let rim = side / 5;
        canvas.fill(at, side, side, Ink::White);
        canvas.fill(at + Point::new(rim, rim), side - 2 * rim, side - 2 * rim, Ink::Black);
    } else if kind.is_hatched() {
        canvas.paint(at, side, side, |x, y| kind.ink_at(x, y));
    } else {
        canvas.fill(at, side, side, kind.ink_at(0, 0));
    }
}
