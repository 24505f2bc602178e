//! Runs taquin and other solvers side by side on the cases of `cases.toml`, checks their answers,
//! and prints a table of times, ratios and peak memory.

mod case;
#[path = "../measure/mod.rs"]
mod measure;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use clap::Parser;

use case::{Case, Run, TAQUIN};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Run only the cases whose names hold one of these
    names: Vec<String>,
    /// A TOML file of `name = "shell command"`; the command finds the case's file in $1
    #[arg(long, value_name = "FILE")]
    peers: Option<PathBuf>,
    /// Another build of taquin, to be run as a peer
    #[arg(long, value_name = "PROGRAM")]
    against: Option<PathBuf>,
    /// Each program runs this many times, by turns, and its fastest run counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// `cargo bench` passes this, and `cargo test` does not
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Outcome<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let args = Args::parse();
    let peers: BTreeMap<String, String> = match &args.peers {
        Some(file) => toml::from_str(&std::fs::read_to_string(file)?)?,
        None => BTreeMap::new(),
    };
    let cases = case::all()?.into_iter().filter(|case| case.is_picked(&args.names));
    let cases: Vec<Case> = cases.collect();
    if cases.is_empty() {
        return Err("no case has such a name".into());
    }
    println!("| case | program | time | CPU time | peak memory | solved | taquin is faster by |");
    println!("|---|---|---:|---:|---:|---:|---:|");
    for case in &cases {
        match case.path() {
            Some(_) => {
                let rivals = rivals(case, &peers, args.against.as_deref());
                compare(case, &rivals, if case.long { 1 } else { args.runs })?;
            }
            None => eprintln!("{} is left out: TAQUIN_OUTSIDE is not set", case.name),
        }
    }
    Ok(())
}

/// A name, and how to run it on the case.
type Rival<'a> = (&'a str, Box<dyn Fn() -> Outcome<Run> + 'a>);

fn rivals<'a>(
    case: &'a Case,
    peers: &'a BTreeMap<String, String>,
    build: Option<&'a Path>,
) -> Vec<Rival<'a>> {
    let mut rivals: Vec<Rival> = Vec::new();
    for (name, command) in case.peers.iter().filter_map(|name| peers.get_key_value(name)) {
        rivals.push((name, Box::new(|| case.run_peer(command))));
    }
    if let Some(build) = build.filter(|_| !case.library) {
        rivals.push(("the other build", Box::new(|| case.run_taquin(build))));
    }
    rivals
}

fn compare(case: &Case, peers: &[Rival], runs: u32) -> Outcome<()> {
    let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); peers.len()]);
    for _ in 0..runs {
        let own = case.run_taquin(TAQUIN.as_ref())?;
        for ((name, peer), runs) in peers.iter().zip(&mut theirs) {
            let run = peer()?;
            agree(case, &own, &run).map_err(|why| format!("{}, {name}: {why}", case.name))?;
            runs.push(run);
        }
        ours.push(own);
    }
    let fastest =
        |runs: Vec<Run>| runs.into_iter().min_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    let own = fastest(ours).ok_or("no run was made")?;
    println!("| {} | taquin | {} | |", case.name, figures(case, &own));
    for ((name, _), run) in peers.iter().zip(theirs.into_iter().filter_map(fastest)) {
        let ratio = format!("{:.1}", run.cost.seconds / own.cost.seconds);
        let ratio = if case.seconds.is_some() { "" } else { &ratio };
        println!("| | {name} | {} | {ratio} |", figures(case, &run));
    }
    Ok(())
}

/// A peer may give up on a puzzle, but may not differ on a length that is to be the least.
fn agree(case: &Case, own: &Run, peer: &Run) -> Result<(), String> {
    if own.lengths.len() != peer.lengths.len() {
        return Err(format!("{} answers for {} puzzles", peer.lengths.len(), own.lengths.len()));
    }
    let mut pairs = (1..).zip(own.lengths.iter().zip(&peer.lengths));
    pairs.try_for_each(|(number, pair)| match pair {
        (Some(own), Some(peer)) if own != peer && case.seconds.is_none() => {
            Err(format!("puzzle {number} takes {peer} moves, and with taquin {own}"))
        }
        _ => Ok(()),
    })
}

fn figures(case: &Case, run: &Run) -> String {
    let time = |seconds: f64| match seconds {
        ..0.1 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    };
    let usage =
        run.cost.usage.map(|(cpu, bytes)| format!("{} | {} MB", time(cpu), bytes / 1_000_000));
    let mut solved = run.lengths.iter().flatten().count().to_string();
    if case.seconds.is_some() {
        solved += &format!(", in {} moves", run.lengths.iter().flatten().sum::<u64>());
    }
    format!("{} | {} | {solved}", time(run.cost.seconds), usage.unwrap_or("|".into()))
}
