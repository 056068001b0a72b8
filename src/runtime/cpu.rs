//! The one dispatcher: hot loops are written once and compiled for each instruction set.

use std::sync::LazyLock;

/// An instruction set that this CPU is known to have. Only detection can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    /// Every instruction set of this CPU, the fastest last.
    pub fn available() -> Vec<Isa> {
        let detected = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, x86::has_avx512()),
        ];
        detected.into_iter().filter(|&(_, found)| found).map(|(level, _)| Isa(level)).collect()
    }

    /// The fastest instruction set, or the available one that `REVLIST_KERNEL` names.
    pub fn best() -> Isa {
        static BEST: LazyLock<Isa> = LazyLock::new(|| {
            let all = Isa::available();
            let wanted = std::env::var("REVLIST_KERNEL").unwrap_or_default();
            *all.iter().find(|isa| isa.name() == wanted).unwrap_or(&all[all.len() - 1])
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn is_avx2(self) -> bool {
        self.0 == Level::Avx2
    }

    #[cfg(target_arch = "x86_64")]
    pub fn is_avx512(self) -> bool {
        self.0 == Level::Avx512
    }

    /// Runs `work` compiled for this instruction set. That holds for whatever is inlined into it,
    /// so the closure and its hot callees are marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: this level exists only after `has_avx2` found its features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: this level exists only after `has_avx512` found its features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }
}

/// Asks for the cache line of `value`, which is about to be read.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;

    pub fn has_avx2() -> bool {
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2()
            && has!("avx512f")
            && has!("avx512vl")
            && has!("avx512bw")
            && has!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(
        enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512vpopcntdq"
    )]
    pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
