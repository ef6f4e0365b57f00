//! Prints the grid's benchmarks: all of them, or those whose names are given.

use std::process::ExitCode;
use std::time::Instant;

use noisebox_bench::BENCHMARKS;

fn main() -> ExitCode {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names = BENCHMARKS.map(|benchmark| benchmark.0);
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no benchmark named {unknown}. There are: {}.", names.join(", "));
        return ExitCode::from(2);
    }
    let start = Instant::now();
    for (name, run) in BENCHMARKS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("{}", run(&|| start.elapsed().as_secs_f64() * 1000.0));
        }
    }
    ExitCode::SUCCESS
}
