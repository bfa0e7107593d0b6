//! The orders in which an area's chunks are drawn.

use std::fmt;
use std::str::FromStr;

/// The order in which an area's chunks are drawn: the even one, or one of a [`Sampler`](rtp_sampler::Sampler)'s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Order {
    /// Each spot lies far from all chunks given out before, and there is no grid to guess. See
    /// [`EvenSampler`](rtp_sampler::EvenSampler).
    #[default]
    Even,
    /// See [`rtp_sampler::Order::Accumulate`].
    Accumulate,
    /// See [`rtp_sampler::Order::Reject`].
    Reject,
    /// See [`rtp_sampler::Order::Lattice`].
    Lattice,
}

/// The error of parsing an [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the order must be even, accumulate, reject or lattice")]
#[non_exhaustive]
pub struct UnknownOrder;

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Even, Self::Accumulate, Self::Reject, Self::Lattice];

    /// The name in lower case, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.shuffle().map_or("even", rtp_sampler::Order::name)
    }

    /// `None` for the even order, which is no shuffle.
    pub(crate) fn shuffle(self) -> Option<rtp_sampler::Order> {
        match self {
            Self::Even => None,
            Self::Accumulate => Some(rtp_sampler::Order::Accumulate),
            Self::Reject => Some(rtp_sampler::Order::Reject),
            Self::Lattice => Some(rtp_sampler::Order::Lattice),
        }
    }
}

impl From<rtp_sampler::Order> for Order {
    fn from(shuffle: rtp_sampler::Order) -> Self {
        let same = Self::ALL.iter().find(|order| order.shuffle() == Some(shuffle));
        *same.expect("every shuffle is an order")
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Order {
    type Err = UnknownOrder;

    fn from_str(name: &str) -> Result<Self, UnknownOrder> {
        let named = Self::ALL.iter().find(|order| order.name().eq_ignore_ascii_case(name));
        named.copied().ok_or(UnknownOrder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shuffle_is_the_order_of_its_name() {
        for shuffle in rtp_sampler::Order::ALL {
            assert_eq!(shuffle.name().parse(), Ok(Order::from(*shuffle)));
        }
        assert_eq!("Even".parse(), Ok(Order::default()));
    }
}
