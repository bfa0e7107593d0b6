//! The world border, in whole columns.

use rtp_curve::ColumnPos;

use crate::Damage;
use crate::nbt::Compound;

/// The game clamps every border to this distance from the origin.
const REACH: i32 = 29_999_984;

/// The columns that lie wholly inside a world border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Border {
    min: ColumnPos,
    max: ColumnPos,
}

impl Border {
    /// The border of a world that sets none: 29,999,984 blocks each way from the origin.
    pub const WIDEST: Self =
        Self { min: ColumnPos::new(-REACH, -REACH), max: ColumnPos::new(REACH - 1, REACH - 1) };

    /// The north-west column inside.
    pub fn min(&self) -> ColumnPos {
        self.min
    }

    /// The south-east column inside.
    pub fn max(&self) -> ColumnPos {
        self.max
    }

    /// Whether no whole column fits, so that [`min`](Self::min) lies past [`max`](Self::max).
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x || self.min.z > self.max.z
    }

    /// Whether a column lies inside.
    pub fn contains(&self, column: ColumnPos) -> bool {
        (self.min.x..=self.max.x).contains(&column.x)
            && (self.min.z..=self.max.z).contains(&column.z)
    }

    /// The border of `max-world-size`, which the game holds within the same limits.
    pub(super) fn around_origin(radius: i32) -> Self {
        let radius = radius.clamp(1, REACH);
        Self { min: ColumnPos::new(-radius, -radius), max: ColumnPos::new(radius - 1, radius - 1) }
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self {
            min: ColumnPos::new(self.min.x.max(other.min.x), self.min.z.max(other.min.z)),
            max: ColumnPos::new(self.max.x.min(other.max.x), self.max.z.min(other.max.z)),
        }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Border {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Border {
            min: ColumnPos,
            max: ColumnPos,
        }
        let Border { min, max } = Border::deserialize(deserializer)?;
        let border = Self { min, max };
        if border.intersection(Self::WIDEST) != border {
            let limit = format!("a border ends at most {REACH} blocks from the origin");
            return Err(serde::de::Error::custom(limit));
        }
        Ok(border)
    }
}

/// The names under which a border is stored.
pub(super) struct Keys {
    center: [&'static str; 2],
    pub(super) size: &'static str,
    target: &'static str,
    time_left: &'static str,
}

impl Keys {
    pub(super) const UNTIL_1_21_8: Self = Self {
        center: ["BorderCenterX", "BorderCenterZ"],
        size: "BorderSize",
        target: "BorderSizeLerpTarget",
        time_left: "BorderSizeLerpTime",
    };
    pub(super) const SINCE_1_21_9: Self = Self {
        center: ["center_x", "center_z"],
        size: "size",
        target: "lerp_target",
        time_left: "lerp_time",
    };

    /// Reads a border, with its centre divided by `scale`. What is absent has the game's default.
    pub(super) fn read(&self, fields: Compound<'_>, scale: f64) -> Result<Border, Damage> {
        let width = |key| match fields.number(key)? {
            Some(width) if width < 0.0 => Err(Damage::BadTag(key)),
            width => Ok(width.unwrap_or(f64::from(2 * REACH))),
        };
        let mut size = width(self.size)?;
        if fields.number(self.time_left)?.is_some_and(|time| time > 0.0) {
            size = size.min(width(self.target)?);
        }
        let x = fields.number(self.center[0])?.unwrap_or(0.0) / scale;
        let z = fields.number(self.center[1])?.unwrap_or(0.0) / scale;
        let first = |center: f64| (center - size / 2.0).ceil() as i32;
        let last = |center: f64| ((center + size / 2.0).floor() - 1.0) as i32;
        let (min, max) = (ColumnPos::new(first(x), first(z)), ColumnPos::new(last(x), last(z)));
        Ok(Border { min, max }.intersection(Border::WIDEST))
    }
}
