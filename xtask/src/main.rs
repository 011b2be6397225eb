//! Every developer task: `cargo xtask --help`.

mod api;
mod bench;
mod conformance;
mod design;
mod dist;
mod fuzzing;
mod goldens;
mod juicy;
mod pictures;
mod players;
mod site;
mod strength;
mod wasm;
mod workspace;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Developer tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run a folder of test data through the real binary
    Conformance {
        /// The folder that holds puyo/, match3/ and maid/
        data: PathBuf,
        /// Only the checks whose name holds this text
        #[arg(long, default_value = "")]
        only: String,
    },
    /// List the public APIs of the Rust, C, C# and Swift libraries
    Api {
        /// Change nothing, and fail if a listing is out of date
        #[arg(long)]
        check: bool,
    },
    /// Measure speed beside the plain array yardsticks; `--help` lists the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the libraries for a target, and lay out the packages of the bindings
    Dist(dist::Dist),
    /// Write the workbench as static files, for any host
    Site {
        /// A new or empty folder, or one that this wrote before [default: target/site]
        out: Option<PathBuf>,
        #[command(flatten)]
        small: wasm::Small,
    },
    #[command(flatten)]
    Design(design::Task),
    #[command(flatten)]
    Fuzzing(fuzzing::Task),
    #[command(flatten)]
    Goldens(goldens::Task),
    #[command(flatten)]
    Juicy(juicy::Task),
    #[command(flatten)]
    Pictures(pictures::Task),
    #[command(flatten)]
    Players(players::Task),
    #[command(flatten)]
    Strength(strength::Task),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Conformance { data, only } => conformance::run(&data, &only),
        Task::Api { check } => api::list(check),
        Task::Bench { arguments } => bench::run(&arguments),
        Task::Design(task) => task.run(),
        Task::Dist(task) => task.run(),
        Task::Site { out, small } => site::write(out, small.aim()),
        Task::Fuzzing(task) => task.run(),
        Task::Goldens(task) => task.run(),
        Task::Juicy(task) => task.run(),
        Task::Pictures(task) => task.run(),
        Task::Players(task) => task.run(),
        Task::Strength(task) => task.run(),
    }
}
