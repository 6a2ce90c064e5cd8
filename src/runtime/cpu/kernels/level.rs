//! The sets of vector instructions that the kernels are written for, chosen at run time.

use crate::options::Kernels;

/// A set of instructions. Only `Level::of` makes one, so a value shows that this processor has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(Kernels);

impl Level {
    /// The level that `kernels` names, if the processor has it.
    pub fn of(kernels: Kernels) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt)+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        #[cfg(not(target_arch = "x86_64"))]
        macro_rules! has {
            ($($feature:tt)+) => {
                false
            };
        }
        let is_there = match kernels {
            Kernels::Best => return Self::all().next(),
            Kernels::Avx512 => {
                has!("avx2" "fma" "f16c" "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vnni")
            }
            Kernels::AvxVnni => has!("avx2" "fma" "f16c" "avxvnni"),
            Kernels::Avx2 => has!("avx2" "fma" "f16c"),
            Kernels::Portable | Kernels::None => true,
        };
        is_there.then_some(Self(kernels))
    }

    pub fn best() -> Self {
        Self::of(Kernels::Best).unwrap_or(Self(Kernels::Portable))
    }

    /// Those that the processor has, best first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Kernels::Avx512, Kernels::AvxVnni, Kernels::Avx2, Kernels::Portable].into_iter().filter_map(Self::of)
    }

    pub fn kernels(self) -> Kernels {
        self.0
    }

    /// Runs `work` with this level's vectors. `work` and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,fma,f16c,avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")]
            fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            #[target_feature(enable = "avx2,fma,f16c")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            match self.0 {
                // SAFETY: the processor has this level's instructions.
                Kernels::Avx512 => return unsafe { with_avx512(work) },
                // SAFETY: as above.
                Kernels::AvxVnni | Kernels::Avx2 => return unsafe { with_avx2(work) },
                _ => {}
            }
        }
        work()
    }
}
