//! Work shared among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The result of `job` for each index below `count`, in order.
pub fn in_parallel<T: Send>(
    threads: usize,
    count: usize,
    job: &(dyn Fn(usize) -> T + Sync),
) -> Vec<T> {
    let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    let next = AtomicUsize::new(0);
    on_threads(threads.min(count), &|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(Ok(mut result)) = results.get(index).map(Mutex::lock) else { break };
            *result = Some(job(index));
        }
    });
    results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
}

/// Runs `work` on this thread, and on as many more as the system grants.
pub fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
}
