#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod portable;
pub mod processor;
pub mod stack;
