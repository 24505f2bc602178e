mod list;

pub use list::List;

use super::{Console, Failure, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &Console) -> Result<Status, Failure> {
    Err(Failure::usage("`check` is not built yet", "see `taquin --help`"))
}
