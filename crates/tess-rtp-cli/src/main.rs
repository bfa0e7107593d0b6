#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod args;
mod commands;
mod exit;
mod interrupt;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    output::terminal::show_log();
    match args::Command::try_parse() {
        Ok(command) => exit::code(commands::run(command)),
        Err(error) => output::usage::report(error),
    }
}
