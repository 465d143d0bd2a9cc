//! Gradients against finite differences, values against candle's own operations, and the GPU against the CPU.

use candle_core::Result;
use treeform::neural::ops::{self, Groups, Heads};
use treeform::neural::{
    D, Device, Init, Pass, Start, Task, Tensor, Weights, binary_cross_entropy, cross_entropy, training_device,
};

use crate::common::Scratch;
use crate::tagger::{Tagger, error, pretrained, small, values};

fn random(shape: &[usize], seed: u64, device: &Device) -> Tensor {
    Weights::fresh(seed, device).get("x", shape, Init::Random(1.0)).unwrap().detach()
}

/// Compares each weight's gradient with the loss's slope along it and along a random direction.
#[track_caller]
fn check_loss(build: impl Fn(&Device) -> (Weights, Box<dyn Fn() -> Tensor>)) {
    let (weights, loss) = build(&Device::Cpu);
    let gradients = loss().backward().unwrap();
    let (other_weights, other_loss) = build(&training_device().unwrap());
    let other_gradients = other_loss().backward().unwrap();
    assert!(error(&values(&other_loss()), &values(&loss())) < 5e-3);
    for ((name, variable), (_, other)) in weights.variables().iter().zip(other_weights.variables()) {
        let (start, gradient) = (variable.copy().unwrap().detach(), gradients.get(variable).expect(name).detach());
        assert!(error(&values(other_gradients.get(other).unwrap()), &values(&gradient)) < 0.02, "{name}");
        let length = |x: &Tensor| f64::from(values(x).iter().map(|value| value * value).sum::<f32>().sqrt());
        for direction in [gradient.clone(), random(variable.dims(), 7, &Device::Cpu)] {
            let direction = (&direction / length(&direction)).unwrap();
            let at = |step: f64| {
                variable.set(&(&start + (&direction * step).unwrap()).unwrap()).unwrap();
                f64::from(values(&loss())[0])
            };
            let (slope, _) = ((at(0.02) - at(-0.02)) / 0.04, at(0.0));
            let expected = f64::from(values(&(&gradient * &direction).unwrap()).iter().sum::<f32>());
            assert!((slope - expected).abs() < 0.01 * length(&gradient) + 2e-5, "{name}: {slope} against {expected}");
        }
    }
}

#[track_caller]
fn check(shapes: &[&[usize]], operation: fn(&[Tensor]) -> Result<Tensor>, reference: fn(&[Tensor]) -> Result<Tensor>) {
    let inputs = |device: &Device| {
        let mut weights = Weights::fresh(1, device);
        let input =
            |(index, shape): (usize, &&[usize])| weights.get(&index.to_string(), shape, Init::Random(1.5)).unwrap();
        (shapes.iter().enumerate().map(input).collect::<Vec<_>>(), weights)
    };
    let expected = values(&reference(&inputs(&Device::Cpu).0).unwrap());
    assert!(error(&values(&operation(&inputs(&Device::Cpu).0).unwrap()), &expected) < 1e-4);
    assert!(error(&values(&operation(&inputs(&training_device().unwrap()).0).unwrap()), &expected) < 2e-3);
    check_loss(|device| {
        let (inputs, weights) = inputs(device);
        let loss = move || {
            let result = operation(&inputs).unwrap();
            (random(result.dims(), 3, result.device()) * result).unwrap().sum_all().unwrap()
        };
        (weights, Box::new(loss))
    });
}

fn softmax(x: &Tensor) -> Result<Tensor> {
    x.exp()?.broadcast_div(&x.exp()?.sum_keepdim(D::Minus1)?)
}

#[test]
fn affine() {
    for [n_rows, n_inputs, n_outputs] in [[37, 20, 9], [1, 20, 1], [41, 35, 33], [9, 1100, 17], [37, 5, 530]] {
        let shapes: [&[usize]; 3] = [&[n_rows, n_inputs], &[n_outputs, n_inputs], &[n_outputs]];
        check(&shapes, |x| ops::affine(&x[0], &x[1], &x[2]), |x| x[0].matmul(&x[1].t()?)?.broadcast_add(&x[2]));
    }
}

#[test]
fn gelu() {
    check(&[&[7, 31]], |x| ops::gelu(&(&x[0] * 2.0)?), |x| (&x[0] * 2.0)?.gelu_erf());
}

#[test]
fn dropout() {
    let share_kept = |x: &[Tensor]| ops::dropout(&x[0].ones_like()?, 0.25, 5)? * &x[0];
    check(&[&[9, 50]], |x| ops::dropout(&x[0], 0.25, 5), share_kept);
    let ones = Tensor::new(&[1f32; 10_000], &Device::Cpu).unwrap();
    let mean = values(&ops::dropout(&ones, 0.25, 5).unwrap().mean_all().unwrap())[0];
    assert!((mean - 1.0).abs() < 0.02);
}

#[test]
fn layer_norm() {
    check(
        &[&[5, 40], &[5, 40], &[2, 40]],
        |x| ops::layer_norm(&x[0], &x[1], &x[2], 1e-5),
        |x| candle_nn::ops::layer_norm_slow(&(&x[0] + &x[1])?, &x[2].get(0)?, &x[2].get(1)?, 1e-5),
    );
}

#[test]
fn log_softmax() {
    check(&[&[3, 2, 37]], |x| ops::log_softmax(&x[0]), |x| softmax(&x[0])?.log());
}

#[test]
fn means() {
    check(
        &[&[6, 5]],
        |x| ops::means(&x[0], [1..4, 3..4, 2..2]),
        |x| Tensor::stack(&[x[0].narrow(0, 1, 3)?.mean(0)?, x[0].get(3)?, x[0].get(0)?.zeros_like()?], 0),
    );
}

const LENGTHS: [usize; 3] = [3, 19, 1];

fn groups(x: &Tensor) -> Groups {
    Groups::new(LENGTHS, x.device()).unwrap()
}

fn attention<const WIDTH: usize>() {
    check(
        &[&[23, 6 * WIDTH]],
        |x| ops::attend(&x[0], &groups(&x[0]), Heads { n_heads: 2, head_width: WIDTH }),
        |x| {
            let attend = |rows: std::ops::Range<usize>| {
                let parts = x[0].narrow(0, rows.start, rows.len())?.reshape(((), 3, 2, WIDTH))?;
                let parts = parts.permute((1, 2, 0, 3))?.contiguous()?;
                let scores = (parts.get(0)?.matmul(&parts.get(1)?.t()?)? / (WIDTH as f64).sqrt())?;
                softmax(&scores)?.matmul(&parts.get(2)?)?.transpose(0, 1)?.flatten_from(1)
            };
            Tensor::cat(&groups(&x[0]).ranges().map(attend).collect::<Result<Vec<_>>>()?, 0)
        },
    );
}

#[test]
fn attention_at_each_width() {
    attention::<8>();
    attention::<32>();
    attention::<64>();
}

#[test]
fn rotation() {
    check(
        &[&[23, 96]],
        |x| {
            ops::rotate(
                &x[0],
                &random(&[19, 16], 2, x[0].device()),
                &groups(&x[0]),
                Heads { n_heads: 2, head_width: 16 },
            )
        },
        |x| {
            let places = LENGTHS.into_iter().flat_map(|length| 0..length);
            let angles = ops::select(&random(&[19, 16], 2, &Device::Cpu), places)?.chunk(2, 1)?;
            let (cosines, sines) = (angles[0].contiguous()?, angles[1].contiguous()?);
            let heads = x[0].narrow(1, 0, 64)?.reshape((1, 23, 4, 16))?;
            let turned = candle_nn::rotary_emb::rope_thd(&heads, &cosines, &sines)?.reshape((23, 64))?;
            Tensor::cat(&[turned, x[0].narrow(1, 64, 32)?], 1)
        },
    );
}

#[test]
fn pairs() {
    check(
        &[&[23, 40], &[23, 20]],
        |x| ops::pairs(&x[0], &x[1], &groups(&x[0]))?.maximum(-100.0),
        |x| {
            let table = |rows: std::ops::Range<usize>| {
                let left = x[0].narrow(0, rows.start, rows.len())?.reshape(((), 20))?;
                let table = left.matmul(&x[1].narrow(0, rows.start, rows.len())?.t()?)?;
                (table + 100.0)?.pad_with_zeros(1, 0, 19 - rows.len())? - 100.0
            };
            Tensor::cat(&groups(&x[0]).ranges().map(table).collect::<Result<Vec<_>>>()?, 0)
        },
    );
}

#[test]
fn losses() {
    check(
        &[&[3, 4]],
        |x| Ok(cross_entropy(&x[0], &[Some(2), None, Some(0)]).unwrap()),
        |x| (softmax(&x[0].get(0)?)?.get(2)? * softmax(&x[0].get(2)?)?.get(0)?)?.log()? * -0.5,
    );
    check(
        &[&[3, 4]],
        |x| Ok(binary_cross_entropy(&x[0], &x[0].ones_like()?).unwrap()),
        |x| (x[0].neg()?.exp()? + 1.0)?.log()?.mean_all(),
    );
}

fn nudged(start: &Start, device: &Device) -> (Weights, Box<dyn Fn() -> Tensor>) {
    let (tagger, weights) = Tagger::start(start, device);
    // Weights that start at zero would hide the gradients behind them.
    for (_, variable) in weights.variables() {
        variable.set(&(variable.as_tensor() + (random(variable.dims(), 4, device) * 0.05).unwrap()).unwrap()).unwrap();
    }
    let examples = tagger.examples(3, 1);
    (weights, Box::new(move || tagger.loss(&examples.iter().collect::<Vec<_>>(), &Pass::training(0.1, 1)).unwrap()))
}

#[test]
fn every_weight_of_every_kind_of_encoder() {
    let scratch = Scratch::default();
    let encoder = pretrained(&scratch, 32, 1);
    let lent = Start::Small { shape: "1x32x48x8".parse().unwrap(), lender: Some(encoder.clone()) };
    let [whole, adapted] = [0, 4].map(|rank| Start::Pretrained { encoder: encoder.clone(), rank });
    for start in [small(), lent, whole, adapted] {
        check_loss(|device| nudged(&start, device));
    }
}

#[test]
fn packed_frozen_layers_pass_on_nearly_the_exact_gradient() {
    let scratch = Scratch::default();
    let encoder = pretrained(&scratch, 256, 1);
    let [exact, packed] = [0, 4].map(|rank| {
        let (tagger, weights) = Tagger::start(&Start::Pretrained { encoder: encoder.clone(), rank }, &Device::Cpu);
        let words = tagger.encoder.encode([&tagger.examples(1, 1)[0].pieces], &Pass::training(0.0, 1)).unwrap().vectors;
        let gradients = (random(words.dims(), 1, &Device::Cpu) * words).unwrap().sum_all().unwrap().backward().unwrap();
        let (_, first_norm) = weights.variables().iter().find(|(name, _)| name == "encoder.norm.0").unwrap();
        values(gradients.get(first_norm).unwrap())
    });
    assert!(error(&packed, &exact) < 0.02 && packed != exact);
}
