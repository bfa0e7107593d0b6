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
    let command = args::Command::try_parse();
    match command {
        Ok(args::Command::Serve(_)) => output::terminal::show_timed_log(),
        _ => output::terminal::show_log(),
    }
    match command {
        Ok(command) => exit::code(commands::run(command)),
        Err(error) => output::usage::report(error),
    }
}
