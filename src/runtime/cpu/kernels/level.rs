//! The sets of vector instructions that the kernels are written for, chosen at run time.

use crate::options::Kernels;

/// A set of instructions. Only `Level::of` makes one, so a value shows that this processor has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    kernels: Kernels,
    /// Whether int8 weights may overflow AVX2's 16-bit sums, which those that import has rounded cannot.
    has_full_range: bool,
}

impl Level {
    /// The level that `kernels` names, if the processor has it.
    pub fn of(kernels: Kernels) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt)+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        let is_there = match kernels {
            Kernels::Best => return Self::all().next(),
            Kernels::Amx => Self::of(Kernels::Avx512).is_some() && may_use_amx(),
            #[cfg(target_arch = "x86_64")]
            Kernels::Avx512 => {
                has!("avx2" "fma" "f16c" "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vnni")
            }
            #[cfg(target_arch = "x86_64")]
            Kernels::AvxVnni => has!("avx2" "fma" "f16c" "avxvnni"),
            #[cfg(target_arch = "x86_64")]
            Kernels::Avx2 => has!("avx2" "fma" "f16c"),
            #[cfg(target_arch = "aarch64")]
            Kernels::NeonDot => std::arch::is_aarch64_feature_detected!("dotprod"),
            #[cfg(target_arch = "aarch64")]
            Kernels::Neon => true,
            Kernels::Portable | Kernels::None => true,
            _ => false,
        };
        is_there.then_some(Self { kernels, has_full_range: false })
    }

    pub fn best() -> Self {
        Self::of(Kernels::Best).unwrap_or(Self { kernels: Kernels::Portable, has_full_range: false })
    }

    /// Those that the processor has, best first.
    pub fn all() -> impl Iterator<Item = Self> {
        use Kernels::{Amx, Avx2, Avx512, AvxVnni, Neon, NeonDot, Portable};
        [Amx, Avx512, AvxVnni, Avx2, NeonDot, Neon, Portable].into_iter().filter_map(Self::of)
    }

    pub fn kernels(self) -> Kernels {
        self.kernels
    }

    pub fn for_full_range(self, has_full_range: bool) -> Self {
        Self { has_full_range, ..self }
    }

    /// The steps that a product's inputs are spread over. AVX2 adds four products in 16 bits, which the weights
    /// that import has rounded cannot overflow. With other weights, inputs of 7 bits make two products fit, and
    /// four are cut off only where all eight factors are near their largest.
    pub fn input_steps(self) -> u8 {
        if self.kernels == Kernels::Avx2 && self.has_full_range { u8::MAX / 2 } else { u8::MAX }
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
            match self.kernels {
                // SAFETY: the processor has this level's instructions.
                Kernels::Amx | Kernels::Avx512 => return unsafe { with_avx512(work) },
                // SAFETY: as above.
                Kernels::AvxVnni | Kernels::Avx2 => return unsafe { with_avx2(work) },
                _ => {}
            }
        }
        work()
    }
}

/// Linux lets a process use the matrix unit once it has asked. ONNX Runtime asks too, so the host sees nothing new.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn may_use_amx() -> bool {
    const TILE_AND_INT8: u32 = 0b11 << 24;
    const REQUEST_PERMISSION: libc::c_long = 0x1023;
    const TILE_DATA: libc::c_long = 18;
    std::arch::x86_64::__cpuid_count(7, 0).edx & TILE_AND_INT8 == TILE_AND_INT8
        // SAFETY: this request takes no pointer, and only fails where it is not known or cannot be granted.
        && unsafe { libc::syscall(libc::SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA) } == 0
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn may_use_amx() -> bool {
    false
}
