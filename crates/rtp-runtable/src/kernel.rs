//! The searches that lookups and marks are made of, in a portable form and in vector code.
//!
//! Every function on the way from [`with_kernel`] to a search is `#[inline(always)]`: only code
//! that is inlined there is compiled for the chosen CPU features.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2;
mod contract;

use core::hint::select_unpredictable;

pub(crate) use contract::{Kernel, LANES, TOP_BIT};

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
    step(step(step(step(lane, 8), 4), 2), 1)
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
    fn count_u32(self, lanes: &[u32; LANES], limit: u32) -> usize {
        bisect(LANES, |count| lanes[count - 1] <= limit)
    }

    #[inline(always)]
    fn count_sums(self, lanes: &[u32; LANES], limit: u32) -> usize {
        bisect(LANES, |count| (lanes[count - 1] >> 16) + (lanes[count - 1] & 0xffff) <= limit)
    }
}

/// `LANES` masks that are `before` up to lane `split`, and its complement from there on.
///
/// A loop that masks every lane becomes vector code, and has no exit to mispredict.
macro_rules! masks {
    ($lane:ty, $before:expr, $split:expr) => {{
        use $crate::kernel::LANES;
        static MASKS: [[$lane; LANES]; 2] = [[$before; LANES], [!$before; LANES]];
        // A copy: the compiler would fear that stores change a borrowed table, and stay scalar.
        let masks: [$lane; LANES] =
            *MASKS.as_flattened()[LANES - $split..].first_chunk().expect("a lane");
        masks
    }};
}
pub(crate) use masks;
