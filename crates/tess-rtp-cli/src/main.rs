#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod args;
mod claims;
mod commands;
mod config;
mod dimension;
mod dragon;
mod exit;
mod import;
mod input;
mod interrupt;
mod job;
mod keys;
mod modded;
mod output;
mod packs;
mod settings;
mod shared_record;
mod state;
mod threads;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match args::Command::try_parse() {
        Ok(command) => exit::code(commands::run(command)),
        Err(error) => output::usage::report(error),
    }
}
