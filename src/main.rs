use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // The only way to keep candle from adding large tensors on spinning threads of its own, behind one lock.
    // SAFETY: no other thread has started.
    unsafe { std::env::set_var("CANDLE_NUM_THREADS", "1") };
    ExitCode::from(treeform::cli::main(std::env::args_os()))
}
