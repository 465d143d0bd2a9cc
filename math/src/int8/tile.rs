//! The innermost loop: six rows of unsigned bytes times a panel of signed ones.

#![allow(clippy::needless_range_loop, reason = "the indices name registers")]

use crate::Instructions;

pub const ROWS: usize = 6;
pub const COLUMNS: usize = 64;

/// The weights of four neighbouring inputs, for each output of a panel in turn.
pub type Quad = [u8; 4 * COLUMNS];

#[repr(align(64))]
pub struct Tile(pub [[i32; COLUMNS]; ROWS]);

pub fn best() -> fn(&mut Tile, &[u32], &[Quad]) {
    // SAFETY: the processor has the instructions that `best` names.
    match Instructions::best() {
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx512 => |out, rows, quads| unsafe { x86::avx512(out, rows, quads) },
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 => |out, rows, quads| unsafe { x86::avx2(out, rows, quads) },
        #[cfg(target_arch = "aarch64")]
        Instructions::Neon => |out, rows, quads| unsafe { arm::neon(out, rows, quads) },
        _ => portable,
    }
}

fn portable(out: &mut Tile, rows: &[u32], quads: &[Quad]) {
    for (sums, row) in out.0.iter_mut().zip(rows.chunks_exact(quads.len())) {
        *sums = [0; COLUMNS];
        for (four, quad) in row.iter().zip(quads) {
            let x = four.to_ne_bytes().map(i16::from);
            for (sum, weights) in sums.iter_mut().zip(quad.as_chunks::<4>().0) {
                let w = weights.map(|weight| i16::from(weight as i8));
                *sum += i32::from(x[0] * w[0] + x[1] * w[1]) + i32::from(x[2] * w[2] + x[3] * w[3]);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{COLUMNS, Quad, ROWS, Tile};

    #[target_feature(enable = "avx512vnni")]
    pub fn avx512(out: &mut Tile, rows: &[u32], quads: &[Quad]) {
        assert_eq!(rows.len(), ROWS * quads.len());
        let mut sums = [[_mm512_setzero_si512(); 4]; ROWS];
        for (index, quad) in quads.iter().enumerate() {
            // SAFETY: a quad is four vectors long, and the rows' length was checked.
            unsafe {
                let weights = quad.as_ptr().cast::<[__m512i; 4]>().read_unaligned();
                for row in 0..ROWS {
                    let four = _mm512_set1_epi32(*rows.get_unchecked(row * quads.len() + index) as i32);
                    for vector in 0..4 {
                        sums[row][vector] = _mm512_dpbusd_epi32(sums[row][vector], four, weights[vector]);
                    }
                }
            }
        }
        // SAFETY: both are the same number of plain integers.
        out.0 = unsafe { std::mem::transmute::<[[__m512i; 4]; ROWS], [[i32; COLUMNS]; ROWS]>(sums) };
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2(out: &mut Tile, rows: &[u32], quads: &[Quad]) {
        assert_eq!(rows.len(), ROWS * quads.len());
        for first in (0..COLUMNS).step_by(16) {
            let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
            for (index, quad) in quads.iter().enumerate() {
                // SAFETY: sixteen columns of a quad are two vectors long, and the rows' length was checked.
                unsafe {
                    let weights = quad.as_ptr().add(4 * first).cast::<[__m256i; 2]>().read_unaligned();
                    for row in 0..ROWS {
                        let four = _mm256_set1_epi32(*rows.get_unchecked(row * quads.len() + index) as i32);
                        for vector in 0..2 {
                            let pairs = _mm256_maddubs_epi16(four, weights[vector]);
                            let total = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                            sums[row][vector] = _mm256_add_epi32(sums[row][vector], total);
                        }
                    }
                }
            }
            for row in 0..ROWS {
                // SAFETY: as above.
                unsafe { out.0[row].as_mut_ptr().add(first).cast::<[__m256i; 2]>().write_unaligned(sums[row]) };
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;
    use std::arch::asm;

    use super::{COLUMNS, Quad, ROWS, Tile};

    /// The instruction wants both sides unsigned. So 128 is added to each weight, and taken off the sums again.
    #[target_feature(enable = "dotprod")]
    pub fn neon(out: &mut Tile, rows: &[u32], quads: &[Quad]) {
        assert_eq!(rows.len(), ROWS * quads.len());
        let rows: [&[u32]; ROWS] = std::array::from_fn(|row| &rows[row * quads.len()..][..quads.len()]);
        let total = |row: &[u32]| bytemuck::cast_slice::<u32, u8>(row).iter().map(|&byte| u32::from(byte)).sum::<u32>();
        let starts = rows.map(|row| total(row).wrapping_mul(128).wrapping_neg());
        for first in (0..COLUMNS).step_by(16) {
            let mut sums = starts.map(|start| [vdupq_n_u32(start); 4]);
            for (index, quad) in quads.iter().enumerate() {
                // SAFETY: sixteen columns of a quad are four vectors long.
                let signed = unsafe { quad.as_ptr().add(4 * first).cast::<[uint8x16_t; 4]>().read_unaligned() };
                let weights = signed.map(|vector| veorq_u8(vector, vdupq_n_u8(0x80)));
                for row in 0..ROWS {
                    let four = vdupq_n_u32(rows[row][index]);
                    for vector in 0..4 {
                        sums[row][vector] = add_dot_products(sums[row][vector], four, weights[vector]);
                    }
                }
            }
            for row in 0..ROWS {
                // SAFETY: as above.
                unsafe { out.0[row].as_mut_ptr().add(first).cast::<[uint32x4_t; 4]>().write_unaligned(sums[row]) };
            }
        }
    }

    /// Rust's own function for this instruction is not stable yet.
    #[inline]
    #[target_feature(enable = "dotprod")]
    fn add_dot_products(mut sums: uint32x4_t, fours: uint32x4_t, weights: uint8x16_t) -> uint32x4_t {
        // SAFETY: it touches only its registers, and the processor has it.
        unsafe {
            asm!(
                "udot {:v}.4s, {:v}.16b, {:v}.16b",
                inout(vreg) sums,
                in(vreg) fours,
                in(vreg) weights,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sums
    }
}
