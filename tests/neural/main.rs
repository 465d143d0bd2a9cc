#![cfg(feature = "neural")]

#[path = "../common/mod.rs"]
mod common;
mod downloads;
mod encoder;
mod files;
mod gradients;
mod tagger;
mod training;
