//! The searches that lookups and marks are made of, in a portable form and in vector code.
//!
//! Every function on the way from [`with_kernel`] to a search is `#[inline(always)]`: only code
//! that is inlined there is compiled for the chosen CPU features.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2;
mod contract;

use core::hint::select_unpredictable;

pub(crate) use contract::{FEW_LANES, Kernel, LANES, Marked, TOP_BIT};

use crate::{masks::masks, part::Part};

/// Evaluates `$body` with the best [`Kernel`] for this CPU.
macro_rules! with_kernel {
    (|$kernel:ident| $body:expr) => {
        'chosen: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some($kernel) = $crate::kernel::avx2::Avx2::detect() {
                break 'chosen $kernel.enable(
                    #[inline(always)]
                    move || $body,
                );
            }
            let $kernel = $crate::kernel::Portable;
            break 'chosen $kernel.enable(move || $body);
        }
    };
}
pub(crate) use with_kernel;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Portable {
    /// Keeps this kernel's code out of the way where another is likely to run.
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    pub(crate) fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// The last of `len` lanes that passes `test`, or else 0. Later lanes fail it.
#[inline(always)]
fn bisect(len: usize, test: impl Fn(usize) -> bool) -> usize {
    let step = |lane, by| select_unpredictable(test(lane + by), lane + by, lane);
    let lane = if len > LANES / 2 { step(0, 16) } else { 0 };
    let lane = if len > FEW_LANES { step(lane, 8) } else { 0 };
    step(step(step(lane, 4), 2), 1)
}

impl Kernel for Portable {
    #[inline(always)]
    fn last_u64(self, lanes: &[u64; LANES], flip: u64, len: usize, limit: u64) -> usize {
        bisect(len, |lane| lanes[lane] ^ flip <= limit)
    }

    #[inline(always)]
    fn last_u16(self, lanes: &[u16; LANES], limit: u16) -> usize {
        bisect(LANES, |lane| lanes[lane] <= limit)
    }

    #[inline(always)]
    fn covered_to_level(self, parts: &[u16; LANES], len: usize, level: u32) -> u32 {
        // In 16 bits throughout, so that it becomes whatever vector code the target has.
        let counted = |(&part, listed): (&u16, u16)| {
            let passes = Part(part).level() as u16 <= level as u16;
            Part(part).len() as u16 & listed & u16::from(passes).wrapping_neg()
        };
        parts.iter().zip(masks!([u16; LANES], !0, len)).map(counted).sum::<u16>().into()
    }

    #[inline(always)]
    fn parts_before(self, parts: &[u16; LANES], len: usize, key: u32) -> (usize, u32) {
        let mut covered = 0;
        for (index, part) in parts[..len].iter().map(|&part| Part(part)).enumerate() {
            if part.level() + covered + part.len() > key {
                return (index, covered);
            }
            covered += part.len();
        }
        (len, covered)
    }
}
