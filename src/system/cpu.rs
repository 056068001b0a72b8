//! The dispatcher: finds the instruction sets of this CPU, and compiles hot loops for each.

use std::sync::LazyLock;

/// An instruction set that this CPU has. Only detection can make the proofs that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::HasAvx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::HasAvx512),
}

impl Isa {
    /// Every instruction set of this CPU, the fastest last.
    pub fn available() -> Vec<Isa> {
        let detected = [
            Some(Isa::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::HasAvx2::detect().map(Isa::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::HasAvx512::detect().map(Isa::Avx512),
        ];
        detected.into_iter().flatten().collect()
    }

    /// The instruction set that `REVLIST_KERNEL` names, or else the fastest.
    pub fn chosen() -> crate::Result<Isa> {
        let (all, wanted) = (Isa::available(), std::env::var("REVLIST_KERNEL").unwrap_or_default());
        let is_wanted =
            |isa: &&Isa| wanted.is_empty() || isa.name().eq_ignore_ascii_case(wanted.trim());
        let Some(&isa) = all.iter().rfind(is_wanted) else {
            let names: Vec<&str> = all.iter().map(|isa| isa.name()).collect();
            crate::refuse!(
                "REVLIST_KERNEL is '{wanted}', and this CPU has only {}",
                names.join(", ")
            );
        };
        Ok(isa)
    }

    /// As [`Isa::chosen`], where a name that this CPU lacks gives the portable one.
    pub fn best() -> Isa {
        static BEST: LazyLock<Isa> = LazyLock::new(|| Isa::chosen().unwrap_or(Isa::Portable));
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Isa::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => "avx512",
        }
    }

    /// Runs `work` compiled for this instruction set. That holds for whatever is inlined into it,
    /// so the closure and its hot callees are marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Isa::Portable => portable(work),
            // SAFETY: the proof shows that the CPU has these features.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => unsafe { x86::with_avx2(work) },
            // SAFETY: the proof shows that the CPU has these features.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => unsafe { x86::with_avx512(work) },
        }
    }
}

/// Inlined, it would put a copy of each loop into every caller, for each instruction set.
#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Asks for the cache line of `address`, which is about to be read.
#[inline(always)]
#[allow(clippy::not_unsafe_ptr_arg_deref)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// As [`prefetch`], for a few lines.
#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    const LINE_BYTES: usize = 64;
    for line in 0..size_of_val(items).div_ceil(LINE_BYTES) {
        prefetch(items.as_ptr().wrapping_byte_add(line * LINE_BYTES));
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::is_x86_feature_detected as has;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct HasAvx2(());

    impl HasAvx2 {
        pub fn detect() -> Option<Self> {
            (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"))
                .then_some(Self(()))
        }
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct HasAvx512(HasAvx2);

    impl HasAvx512 {
        pub fn detect() -> Option<Self> {
            let has_all =
                has!("avx512f") && has!("avx512vl") && has!("avx512bw") && has!("avx512vpopcntdq");
            HasAvx2::detect().filter(|_| has_all).map(Self)
        }

        #[inline(always)]
        pub fn avx2(self) -> HasAvx2 {
            self.0
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(
        enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512vpopcntdq"
    )]
    pub(super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
