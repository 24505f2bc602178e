//! Tables built side by side.

use crate::search::Limit;
use crate::search::crew::{self, Tasks};

/// The result of `job` for each index below `count`, in order.
pub fn in_parallel<T: Send>(
    threads: usize,
    count: usize,
    job: impl Fn(usize) -> Result<T, Limit> + Sync,
) -> Result<Vec<T>, Limit> {
    let tasks = Tasks::new(count);
    let mut workers: Vec<Vec<(usize, T)>> =
        (0..threads.min(count).max(1)).map(|_| vec![]).collect();
    crew::each(&mut workers, |done| {
        while let Some(index) = tasks.take() {
            done.push((index, job(index)?));
        }
        Ok(())
    })?;
    let mut done: Vec<_> = workers.into_iter().flatten().collect();
    done.sort_by_key(|result| result.0);
    Ok(done.into_iter().map(|result| result.1).collect())
}
