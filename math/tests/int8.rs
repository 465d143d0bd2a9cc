//! The eight-bit product, on whichever processor runs the test.

use treeform_math::Instructions;
use treeform_math::int8::{Layout, multiply, pack};

#[test]
fn the_product_is_close_and_has_the_same_bits_on_every_processor() {
    let (n_rows, n_inputs, n_outputs) = (13, 203, 150);
    let numbers =
        |count: usize, step: usize| Vec::from_iter((0..count).map(|at| (at * step % 1009) as f32 / 504.0 - 1.0));
    let (x, weights, biases) =
        (numbers(n_rows * n_inputs, 389), numbers(n_outputs * n_inputs, 613), numbers(n_outputs, 7));
    let layout = Layout { n_outputs, n_inputs, outliers: vec![5] };
    let (mut packed, mut out) = (vec![0u32; layout.n_bytes() / 4], vec![0.0; n_rows * n_outputs]);
    pack(bytemuck::cast_slice_mut(&mut packed), &weights, &biases, &layout);
    multiply(&mut out, &x, bytemuck::cast_slice(&packed), &layout);

    for (row, values) in x.chunks(n_inputs).zip(out.chunks(n_outputs)) {
        for ((own_weights, bias), value) in weights.chunks(n_inputs).zip(&biases).zip(values) {
            let exact = bias + row.iter().zip(own_weights).map(|(x, weight)| x * weight).sum::<f32>();
            assert!((value - exact).abs() < 0.3, "{value} for {exact}");
        }
    }
    let checksum = out.iter().fold(0u32, |sum, value| sum.wrapping_mul(31).wrapping_add(value.to_bits()));
    assert_eq!(checksum, 2_129_650_395, "{:?}", Instructions::best());
}
