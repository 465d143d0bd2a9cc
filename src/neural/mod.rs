//! One transformer encoder, small task heads, one training loop, and model files.
//!
//! A task writes one constructor for its heads, which takes [`Weights`], and uses it both to train and to load:
//!
//! 1. [`Encoder::start`] gives an encoder and weights, from which the task builds its heads. If they go on from a
//!    trained model with other labels, the task first calls [`Weights::carry_over`].
//! 2. [`train`] fits them to a [`Task`], and [`ModelFile::write`] turns them into bytes.
//! 3. [`ModelFile::open`] gives the encoder and the stored weights, from which the task builds the same heads.
//!
//! To run a model, split words into [`Pieces`], and give a batch of them to [`Encoder::encode`]. It returns one matrix
//! with a row for each word, without padding. With a loaded model, the heads here and the operations of [`ops`] give a
//! sentence the same numbers in any batch and on any number of threads. candle's `matmul` over a whole batch does not.

mod capitals;
pub(crate) mod container;
mod download;
mod encoder;
mod error;
mod file;
mod heads;
mod hub;
mod linear;
pub mod ops;
mod optimizer;
mod pieces;
mod train;
mod weights;

pub(crate) use candle_core::DType;
pub use candle_core::{D, Device, Tensor};

pub use container::Kind;
pub(crate) use encoder::Layers;
pub use encoder::{Encoder, Host, Shape, Start, Words};
pub use error::{Error, Result};
pub use file::ModelFile;
pub(crate) use heads::Mlp;
pub use heads::{Biaffine, Pass, binary_cross_entropy, cross_entropy};
pub use hub::{Download, Hub};
pub use linear::Linear;
pub use ops::Groups;
pub use pieces::Pieces;
pub use train::{Event, Schedule, Scores, Task, train};
pub use weights::{Init, Weights};

/// The device to train on: the first GPU if the `cuda` feature is on, and otherwise the CPU.
pub fn training_device() -> Result<Device> {
    #[cfg(feature = "cuda")]
    return Ok(ops::cuda::device()?);
    #[cfg(not(feature = "cuda"))]
    Ok(Device::Cpu)
}
