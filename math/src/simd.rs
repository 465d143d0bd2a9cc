//! Loops written once and compiled for each instruction set.

use std::sync::LazyLock;

pub const LANES: usize = 16;

/// The instruction sets that have code of their own, from slowest to fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    Portable,
    /// With the dot products of Armv8.2, which all of Apple's laptops have.
    Neon,
    Avx2,
    Avx512,
}

impl Instructions {
    /// The fastest set that this processor has, unless `TREEFORM_SIMD` names a slower one.
    pub fn best() -> Self {
        static BEST: LazyLock<Instructions> = LazyLock::new(|| match std::env::var("TREEFORM_SIMD").as_deref() {
            Ok("portable") => Instructions::Portable,
            Ok("avx2") => Instructions::detect().min(Instructions::Avx2),
            _ => Instructions::detect(),
        });
        *BEST
    }

    fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx512vnni") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl") {
                return Self::Avx512;
            } else if has!("avx2") && has!("fma") {
                return Self::Avx2;
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("dotprod") {
            return Self::Neon;
        }
        Self::Portable
    }
}

/// Defines a function that is compiled for each instruction set and runs as the best.
macro_rules! vectorized {
    ($(#[$doc:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block) => {
        $(#[$doc])*
        $visibility fn $name($($argument: $type),*) {
            #[inline(always)]
            fn portable($($argument: $type),*) $body
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,fma")]
            fn avx2($($argument: $type),*) { portable($($argument),*) }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512bw,avx512dq,avx512vl")]
            fn avx512($($argument: $type),*) { portable($($argument),*) }

            // SAFETY: the processor has the instructions that `best` names.
            match $crate::Instructions::best() {
                #[cfg(target_arch = "x86_64")]
                $crate::Instructions::Avx512 => unsafe { avx512($($argument),*) },
                #[cfg(target_arch = "x86_64")]
                $crate::Instructions::Avx2 => unsafe { avx2($($argument),*) },
                _ => portable($($argument),*),
            }
        }
    };
}

/// Makes the compiler treat the lanes as one vector, where it would split them up or vectorise the loop around them.
#[inline(always)]
pub fn opaque(lanes: [f32; LANES]) -> [f32; LANES] {
    std::hint::black_box(lanes)
}

/// Combines `term` of each value, lane by lane and then across the lanes.
#[inline(always)]
pub fn reduce(values: &[f32], start: f32, term: impl Fn(f32) -> f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], term(chunk[lane]));
        }
    }
    let mut lanes = opaque(lanes);
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            lanes[lane] = combine(lanes[lane], lanes[lane + width]);
        }
    }
    rest.iter().fold(lanes[0], |total, &value| combine(total, term(value)))
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    reduce(values, 0.0, |value| value, |a, b| a + b)
}

/// Unlike `f32::max`, one instruction.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn max(values: &[f32]) -> f32 {
    reduce(values, f32::MIN, |value| value, larger)
}

/// Adding this rounds a small number to an integer, which is left in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// The exponential of a number that is not positive. It stays far above the subnormal numbers, which are slow.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let x = larger(x, -40.0);
    let rounded = x.mul_add(std::f32::consts::LOG2_E, ROUNDER);
    let rest = (rounded - ROUNDER).mul_add(-std::f32::consts::LN_2, x);
    let series = polynomial(rest, [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0]);
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
pub fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut value = coefficients[N - 1];
    for power in (0..N - 1).rev() {
        value = value.mul_add(x, coefficients[power]);
    }
    value
}
