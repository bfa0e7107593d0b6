//! The commands and settings of the manual's recipes work, each on a Paper server of its own.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;

use tess_rtp::demo::Level;
use tess_rtp_rig::Serve;

use crate::harness::Sandbox;

fn server() -> Sandbox {
    let sandbox = Sandbox::with_meadow(16);
    Level::new(1).border(0.0, 0.0, 3000.0).write(sandbox.path("world")).unwrap();
    sandbox.write("server.properties", "level-name=world\n");
    sandbox.write("bukkit.yml", "settings: {}\n");
    sandbox.write("config/paper-global.yml", "_version: 29\n");
    sandbox.write("bases.csv", "0,0,15,15");
    sandbox
}

/// Each fenced block of a recipe, as its language and its lines.
fn blocks(recipe: &str) -> impl Iterator<Item = (&str, &str)> {
    recipe.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn run(sandbox: &Sandbox, arguments: &str) {
    match arguments.split(' ').next() {
        Some("serve") => {
            let mut command = sandbox.command(&format!("{arguments} --listen 0"));
            assert!(Serve::start(command.stderr(Stdio::null())).is_some(), "rtp {arguments}");
        }
        // A reader answers the question with yes.
        Some("setup") => drop(sandbox.rtp(&format!("{arguments} --yes")).exits(0)),
        _ => drop(sandbox.rtp(arguments).exits(0)),
    }
}

#[test]
fn every_recipe_runs() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/admin/recipes.md");
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let console = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = console.local_addr().unwrap().port();
    let mut commands = 0;
    for recipe in page.split("\n## ").skip(1) {
        let sandbox = server();
        if recipe.starts_with("Folia") {
            sandbox.write("config/paper-global.yml", "threaded-regions:\n  threads: 2\n");
            sandbox.write(
                "server.properties",
                format!("enable-rcon=true\nrcon.port={port}\nrcon.password=x\n"),
            );
        } else if recipe.contains("plugins/BetterRTP") {
            sandbox.write("plugins/BetterRTP/config.yml", "Default:\n  MaxRadius: 700\n");
        }
        for (language, lines) in blocks(recipe) {
            if language == "toml" {
                let section = if recipe.contains("under `[datapack]`") { "[datapack]" } else { "" };
                sandbox.write("added.toml", format!("{section}\n{lines}"));
                // It stops at the world that is not there, once the settings have passed.
                let run = sandbox.rtp("scan absent --config added.toml").exits(1);
                assert!(!run.err.contains("added.toml"), "{run}");
                continue;
            }
            for arguments in
                lines.lines().filter_map(|it| it.trim_start_matches(".\\").strip_prefix("rtp "))
            {
                run(&sandbox, arguments);
                commands += 1;
            }
        }
    }
    assert!(commands >= 14, "only {commands} commands were found");
}
