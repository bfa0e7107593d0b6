#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bench_scale;
mod check_packs;
mod ci;
mod codegen;
mod dist;
mod fuzz;
mod playtest;
mod shell;
mod soak;

use std::{env, process::ExitCode};

/// A subcommand. `run` gets the arguments that follow its name.
struct Task {
    name: &'static str,
    arguments: &'static str,
    about: &'static str,
    run: fn(&[String]) -> anyhow::Result<()>,
}

const TASKS: &[Task] = &[
    Task {
        name: "bench-scale",
        arguments: "[--quick] [--check] [--plots DIR] [SUITE]...",
        about: "Run the benchmarks, and print each ratio with its target",
        run: bench_scale::run,
    },
    Task {
        name: "check-packs",
        arguments: "[RELEASE]...",
        about: "Check generated datapacks with mecha and Spyglass",
        run: check_packs::run,
    },
    Task {
        name: "ci",
        arguments: "[STEP]...",
        about: "Run every check that a change must pass, or the named ones",
        run: ci::run,
    },
    Task {
        name: "codegen",
        arguments: "[--check]",
        about: "Write the generated files, or check that they are current",
        run: codegen::run,
    },
    Task {
        name: "dist",
        arguments: "[--target TRIPLE]",
        about: "Build the archive of a release, and try the binary that it holds",
        run: dist::run,
    },
    Task {
        name: "fuzz",
        arguments: "[TARGET]... [--seconds N]",
        about: "Fuzz the parsers, or the named ones, for five minutes each",
        run: fuzz::run,
    },
    Task {
        name: "playtest",
        arguments: "WORLD [-n N] [--clients N] [-- FLAGS OF PICK]",
        about: "Send a game client to spots of a world, and have it walk out",
        run: playtest::run,
    },
    Task {
        name: "playtest-host",
        arguments: "FOLDER [--dimension NAME] [-n N] [--clients N] [--seed N] [--unreported]",
        about: "Have clients type /rtp on a server that embeds the engine, while blocks change",
        run: playtest::run_host,
    },
    Task {
        name: "soak",
        arguments: "[--kills N] [--seed N]",
        about: "Kill three services and their Redis at random, and check every spot",
        run: soak::run,
    },
];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let name = args.first().map_or("help", String::as_str);
    if matches!(name, "help" | "--help" | "-h") {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    let Some(task) = TASKS.iter().find(|task| task.name == name) else {
        eprint!("error: there is no task `{name}`\n\n{}", usage());
        return ExitCode::from(2);
    };
    match (task.run)(&args[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn usage() -> String {
    let mut text = String::from("Usage: cargo xtask TASK\n\n");
    for Task { name, arguments, about, .. } in TASKS {
        text += &format!("  {name} {arguments}\n      {about}\n");
    }
    text
}
