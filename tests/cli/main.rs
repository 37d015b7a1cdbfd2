//! The command, through the real binary.
#![cfg(feature = "cli")]

mod check;
mod folders;
mod generate;
mod library;
mod pictures;
mod safety;
mod sandbox;
mod text;
