//! How a fused operation runs on either device and joins candle's graph.

use std::sync::Mutex;

use candle_core::op::BackpropOp;
use candle_core::{CpuStorage, CudaStorage, CustomOp3, Device, Layout, Result, Shape, Storage, Tensor, bail};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;
use treeform_math::{View, add_thin_product};

/// A call of a function in `kernels.cu`. Its arguments are the output, the inputs, `indices` if there are any,
/// `n_threads` and `numbers`.
#[derive(Default)]
#[cfg_attr(not(feature = "cuda"), expect(dead_code))]
pub struct Launch<'a> {
    pub name: &'static str,
    pub n_threads: usize,
    pub indices: Option<&'a Tensor>,
    /// Integers, and the bits of floats.
    pub numbers: &'a [u32],
    /// Known when the kernel is compiled, so that a head fits in registers.
    pub head_width: Option<usize>,
}

/// A result that is not yet a tensor, and so can still be written to.
pub struct Value {
    storage: Storage,
    shape: Shape,
}

impl Value {
    pub fn zeros(shape: impl Into<Shape>, device: &Device) -> Result<Self> {
        let shape = shape.into();
        let storage = match device {
            Device::Cpu => Storage::Cpu(CpuStorage::F32(vec![0.0; shape.elem_count()])),
            #[cfg(feature = "cuda")]
            Device::Cuda(device) => Storage::Cuda(super::cuda::zeros(shape.elem_count(), device)?),
            _ => bail!("models run on a CPU or a CUDA device"),
        };
        Ok(Self { storage, shape })
    }

    /// Fills zeros of the given shape by `on_cpu`, or by `on_gpu`.
    pub fn compute<const N: usize>(
        shape: impl Into<Shape>,
        inputs: [&Tensor; N],
        on_gpu: Launch,
        on_cpu: impl FnOnce(&mut [f32], [&[f32]; N]),
    ) -> Result<Self> {
        let mut value = Self::zeros(shape, inputs[0].device())?;
        let inputs = inputs.into_iter().map(Tensor::contiguous).collect::<Result<Vec<_>>>()?;
        match &mut value.storage {
            _ if value.shape.elem_count() == 0 => {}
            Storage::Cpu(CpuStorage::F32(out)) => {
                let guards: Vec<_> = inputs.iter().map(Tensor::storage_and_layout).collect();
                let mut slices = [&[][..]; N];
                for (slice, (storage, layout)) in slices.iter_mut().zip(&guards) {
                    *slice = &floats(storage, layout)?[..layout.shape().elem_count()];
                }
                on_cpu(out, slices);
            }
            #[cfg(feature = "cuda")]
            Storage::Cuda(out) => super::cuda::launch(out, &inputs, &on_gpu)?,
            _ => bail!("{} cannot run on this device", on_gpu.name),
        }
        Ok(value)
    }

    /// Adds the product of two matrices, each of which is contiguous or the transpose of a contiguous one.
    pub fn plus_product(mut self, left: &Tensor, right: &Tensor) -> Result<Self> {
        const THIN: usize = 32;
        let ((n_rows, depth), (right_depth, n_columns)) = (left.dims2()?, right.dims2()?);
        if depth != right_depth || self.shape.dims() != [n_rows, n_columns] {
            bail!("cannot add the product of {:?} and {:?} to {:?}", left.shape(), right.shape(), self.shape);
        }
        match &mut self.storage {
            _ if n_rows * depth * n_columns == 0 => {}
            Storage::Cpu(CpuStorage::F32(out)) if n_rows.min(depth).min(n_columns) <= THIN => {
                let (left, right) = (left.storage_and_layout(), right.storage_and_layout());
                add_thin_product(out, view(&left.0, left.1)?, view(&right.0, right.1)?);
            }
            Storage::Cpu(CpuStorage::F32(out)) => {
                let (left, right) = (left.storage_and_layout(), right.storage_and_layout());
                let left = GemmInputA::Unpacked(matrix(&left.0, left.1)?);
                let right = GemmInputB::Unpacked(matrix(&right.0, right.1)?);
                let options = GemmOptions { beta: 1.0, ..Default::default() };
                GemmExecutor::<f32>::new().gemm(out, left, right, options).map_err(candle_core::Error::debug)?;
            }
            #[cfg(feature = "cuda")]
            Storage::Cuda(out) => super::cuda::add_product(out, left, right)?,
            _ => bail!("matrices cannot be multiplied on this device"),
        }
        Ok(self)
    }

    /// A tensor through which no gradient flows.
    pub fn constant(self) -> Tensor {
        Tensor::from_storage(self.storage, self.shape, BackpropOp::none(), false)
    }

    /// A tensor that is a function of up to three inputs. `gradients` takes the inputs, the result and the result's
    /// gradient, and gives the inputs' gradients.
    pub fn function_of<const N: usize>(
        self,
        inputs: [&Tensor; N],
        gradients: impl Fn([&Tensor; N], &Tensor, &Tensor) -> Result<[Tensor; N]> + Send + Sync + 'static,
    ) -> Result<Tensor> {
        let [first, second, third] = [0, 1, 2].map(|index| inputs[index.min(N - 1)]);
        first.apply_op3(second, third, Node { value: Mutex::new(Some(self)), gradients: Box::new(gradients) })
    }
}

fn floats<'a>(storage: &'a Storage, layout: &Layout) -> Result<&'a [f32]> {
    match storage {
        Storage::Cpu(storage) => Ok(&storage.as_slice()?[layout.start_offset()..]),
        _ => bail!("the inputs of an operation are on different devices"),
    }
}

fn view<'a>(storage: &'a Storage, layout: &Layout) -> Result<View<'a>> {
    let (values, (n_rows, n_columns)) = (floats(storage, layout)?, layout.shape().dims2()?);
    Ok(match layout.is_contiguous() {
        true => View::new(values, n_rows, n_columns, n_columns),
        false => View::new(values, n_columns, n_rows, n_rows).transposed(),
    })
}

fn matrix<'a>(storage: &'a Storage, layout: &Layout) -> Result<Matrix<'a, f32>> {
    let (shape, strides) = ([layout.dims()[0], layout.dims()[1]], [layout.stride()[0], layout.stride()[1]]);
    Matrix::from_slice_with_strides(shape, floats(storage, layout)?, strides).map_err(candle_core::Error::debug)
}

type Gradients<const N: usize> = dyn Fn([&Tensor; N], &Tensor, &Tensor) -> Result<[Tensor; N]> + Send + Sync;

/// A custom operation whose forward step has already been taken.
struct Node<const N: usize> {
    value: Mutex<Option<Value>>,
    gradients: Box<Gradients<N>>,
}

impl<const N: usize> Node<N> {
    fn take(&self) -> Option<Value> {
        self.value.lock().ok()?.take()
    }
}

impl<const N: usize> CustomOp3 for Node<N> {
    fn name(&self) -> &'static str {
        "fused operation"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let Some(Value { storage: Storage::Cpu(storage), shape }) = self.take() else { bail!("no value on the CPU") };
        Ok((storage, shape))
    }

    fn cuda_fwd(
        &self,
        _: &CudaStorage,
        _: &Layout,
        _: &CudaStorage,
        _: &Layout,
        _: &CudaStorage,
        _: &Layout,
    ) -> Result<(CudaStorage, Shape)> {
        let Some(Value { storage: Storage::Cuda(storage), shape }) = self.take() else { bail!("no value on the GPU") };
        Ok((storage, shape))
    }

    fn bwd(
        &self,
        first: &Tensor,
        second: &Tensor,
        third: &Tensor,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let inputs = std::array::from_fn(|index| [first, second, third][index]);
        let mut gradients = (self.gradients)(inputs, result, &gradient.contiguous()?)?.into_iter();
        Ok((gradients.next(), gradients.next(), gradients.next()))
    }
}
