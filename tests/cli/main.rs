//! The command, through the real binary.
#![cfg(feature = "cli")]

mod books;
mod check;
mod folders;
mod generate;
mod library;
mod outputs;
mod pictures;
mod released;
mod safety;
mod sandbox;
mod text;
