//! The numbers that kernels are summed in: `f64`, or where that would overflow, one with a wider exponent.

use std::ops::{Add, Mul};

/// A number that is never negative.
pub(super) trait Number: Copy + Send + Sync + From<f64> + Add<Output = Self> + Mul<Output = Self> {
    fn to_f64(self) -> f64;

    /// One over the square root, and 0 for 0.
    fn inverse_root(self) -> Self;
}

impl Number for f64 {
    #[inline]
    fn to_f64(self) -> f64 {
        self
    }

    fn inverse_root(self) -> f64 {
        if self == 0.0 { 0.0 } else { self.sqrt().recip() }
    }
}

/// `digits` × [`BASE`] to the power of `exponent`, with `digits` 0 or from 1 up to `BASE`.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    digits: f64,
    exponent: i32,
}

/// 2 to the power of 256, so that scaling by it is exact.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

impl Wide {
    fn new(mut digits: f64, mut exponent: i32) -> Self {
        if digits == 0.0 {
            return Self { digits, exponent: i32::MIN / 4 };
        }
        while digits >= BASE {
            (digits, exponent) = (digits / BASE, exponent + 1);
        }
        while digits < 1.0 {
            (digits, exponent) = (digits * BASE, exponent - 1);
        }
        Self { digits, exponent }
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        match large.exponent - small.exponent {
            0 => Self::new(large.digits + small.digits, large.exponent),
            1 => Self::new(large.digits + small.digits / BASE, large.exponent),
            _ => large,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Number for Wide {
    fn to_f64(self) -> f64 {
        let half = self.exponent / 2;
        self.digits * BASE.powi(half) * BASE.powi(self.exponent - half)
    }

    fn inverse_root(self) -> Self {
        let digits = self.digits * BASE.powi(self.exponent.rem_euclid(2));
        Self::new(digits.inverse_root(), -self.exponent.div_euclid(2))
    }
}
