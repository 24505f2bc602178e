//! The files that `analyze` writes.

use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use crate::cli::{Console, Failure, files};
use crate::design::{Analysis, export};
use crate::model::{Metric, Puzzle};

const MOST_EXPORTED: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Outputs {
    /// Write the graph of positions as .dot or .json
    #[arg(long, value_name = "OUT", value_parser = graph_file)]
    graph: Option<GraphFile>,
    /// Write the region graph, of places and the slides between them, as .dot or .json
    #[arg(long, value_name = "OUT", value_parser = graph_file)]
    regions: Option<GraphFile>,
}

#[derive(Clone)]
struct GraphFile {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Dot,
    Json,
}

fn graph_file(name: &str) -> Result<GraphFile, String> {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
    let kind = match &*extension.to_lowercase() {
        "dot" | "gv" => Kind::Dot,
        "json" => Kind::Json,
        _ => return Err("name a file that ends in .dot or .json".into()),
    };
    Ok(GraphFile { path: name.into(), kind })
}

impl Outputs {
    /// The most positions that the graph may have: 0 if it is not wanted.
    pub fn prepare(&self, several: bool) -> Result<usize, Failure> {
        if several && (self.graph.is_some() || self.regions.is_some()) {
            let message = "a file can be written for only one puzzle at a time";
            return Err(Failure::usage(message, "pick one with `--puzzle`"));
        }
        Ok(self.graph.as_ref().map_or(0, |_| MOST_EXPORTED))
    }

    pub fn write_regions(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        let Some(GraphFile { path, kind }) = &self.regions else { return Ok(()) };
        let text = match kind {
            Kind::Dot => export::regions_dot(puzzle.model()),
            Kind::Json => export::regions_json(puzzle.model()),
        };
        files::write(path, text.as_bytes())
    }

    pub fn write_graph(
        &self,
        _: &Console,
        puzzle: &Puzzle,
        metric: Metric,
        analysis: &Analysis,
    ) -> Result<(), Failure> {
        let Some(GraphFile { path, kind }) = &self.graph else { return Ok(()) };
        let model = &puzzle.models[analysis.model];
        let Some(network) = &analysis.network else {
            let positions = HumanCount(analysis.choices[analysis.model].positions());
            return Err(Failure::usage(
                format!("a graph of {positions} positions is too large for {}", path.display()),
                format!("DOT and JSON take up to {}", HumanCount(MOST_EXPORTED as u64)),
            ));
        };
        let text = match kind {
            Kind::Dot => export::positions_dot(model, network),
            Kind::Json => export::positions_json(model, metric, network),
        };
        files::write(path, text.as_bytes())
    }
}
