//! The options of the wasm-bindgen command that wasm-pack passes in this project.
//!
//! The full command has six times the dependencies, for a test runner that is not used here.

use std::path::PathBuf;

use clap::Parser;
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
#[command(name = "wasm-bindgen", version)]
struct Arguments {
    input: PathBuf,
    #[arg(long)]
    out_dir: PathBuf,
    #[arg(long)]
    out_name: String,
    #[arg(long, value_parser = ["web"])]
    target: String,
    #[arg(long)]
    typescript: bool,
    #[arg(long)]
    omit_default_module_path: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    Bindgen::new()
        .input_path(arguments.input)
        .out_name(&arguments.out_name)
        .web(true)?
        .typescript(arguments.typescript)
        .omit_default_module_path(arguments.omit_default_module_path)
        .generate(arguments.out_dir)
}
