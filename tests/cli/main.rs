//! The command, through the real binary.
#![cfg(feature = "cli")]

mod books;
mod check;
mod folders;
mod frames;
mod generate;
mod library;
mod outputs;
mod photographed;
mod pictures;
mod released;
mod robots;
mod safety;
mod sandbox;
mod saved;
mod scenes;
mod text;
