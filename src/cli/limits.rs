//! The flags that bound a search, with the clock, Ctrl-C and the progress line behind them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, Weak, mpsc};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};

use crate::search::{Limit, Limits, Progress};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static OUTDATED: AtomicBool = AtomicBool::new(false);
static RUNNING: Mutex<Weak<AtomicBool>> = Mutex::new(Weak::new());

#[derive(clap::Args)]
pub struct LimitArgs {
    /// How many threads may search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 700)]
    pub threads: Option<u16>,
    /// Stop each puzzle after this long: 500ms, 60s, 10m, 2h
    #[arg(long, value_name = "TIME", value_parser = parse_duration, display_order = 700)]
    pub timeout: Option<Duration>,
    /// Stop before using more memory than this: 500M, 8G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, display_order = 700)]
    pub max_memory: Option<usize>,
}

/// One search under way. Dropping it stops the clock and clears the progress line.
pub struct Running {
    pub limits: Limits,
    bar: ProgressBar,
    _clock: Option<mpsc::Sender<()>>,
}

impl LimitArgs {
    pub fn start(&self) -> Running {
        self.start_within(None)
    }

    /// With a time limit that holds where `--timeout` is not given.
    pub fn start_within(&self, default: Option<Duration>) -> Running {
        let stop = Arc::new(AtomicBool::new(false));
        stop_on_interrupt(&stop);
        // It draws only on a terminal.
        let bar = ProgressBar::new_spinner();
        if let Ok(style) = ProgressStyle::with_template("{elapsed} {wide_msg}") {
            bar.set_style(style);
        }
        let line = bar.clone();
        let progress = move |progress| show(&line, describe(progress));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let limits = Limits {
            stop,
            max_memory: self.max_memory.unwrap_or_else(half_of_memory),
            threads: self.threads.map_or_else(cores, usize::from),
            progress: Some(Arc::new(progress)),
        };
        let clock = self.timeout.or(default).map(|timeout| limits.stop_after(timeout));
        Running { limits, bar, _clock: clock }
    }
}

impl Running {
    /// Puts other words on the progress line.
    pub fn show(&self, words: String) {
        show(&self.bar, words);
    }
}

fn show(line: &ProgressBar, words: String) {
    if line.elapsed() > Duration::from_millis(300) {
        line.set_message(words);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Which limit was reached, in plain words.
pub fn limit_words(limit: Limit) -> &'static str {
    match limit {
        Limit::Stopped if INTERRUPTED.load(Ordering::Relaxed) => "interrupted",
        Limit::Stopped if OUTDATED.load(Ordering::Relaxed) => "the file changed",
        Limit::Stopped => "the time limit was reached",
        Limit::Memory => "the memory limit was reached",
        Limit::Disk => "the disk limit was reached",
    }
}

/// While the input is out of date, every search stops.
pub fn outdate(is_outdated: bool) {
    OUTDATED.store(is_outdated, Ordering::Relaxed);
    if let Some(stop) = running().filter(|_| is_outdated) {
        stop.store(true, Ordering::Relaxed);
    }
}

/// For a command that would otherwise go on after the search that Ctrl-C stopped.
pub fn exit_if_interrupted() {
    if INTERRUPTED.load(Ordering::Relaxed) {
        std::process::exit(3);
    }
}

fn running() -> Option<Arc<AtomicBool>> {
    RUNNING.lock().ok()?.upgrade()
}

/// Ctrl-C stops this search and all later ones. With no search under way, it ends the process.
fn stop_on_interrupt(stop: &Arc<AtomicBool>) {
    static HANDLER: Once = Once::new();
    if let Ok(mut running) = RUNNING.lock() {
        *running = Arc::downgrade(stop);
    }
    let is_unwanted = INTERRUPTED.load(Ordering::Relaxed) || OUTDATED.load(Ordering::Relaxed);
    stop.fetch_or(is_unwanted, Ordering::Relaxed);
    HANDLER.call_once(|| {
        let handler = || {
            INTERRUPTED.store(true, Ordering::Relaxed);
            match running() {
                Some(stop) => stop.store(true, Ordering::Relaxed),
                None => std::process::exit(3),
            }
        };
        // Without a handler Ctrl-C still ends the process, only with no lower bound.
        ctrlc::set_handler(handler).ok();
    });
}

fn describe(Progress { depth, positions, memory, best }: Progress) -> String {
    let best = best.map(|length| format!(", best so far {length}")).unwrap_or_default();
    format!(
        "depth {depth}, {} positions, {}{best}",
        HumanCount(positions),
        HumanBytes(memory as u64)
    )
}

fn half_of_memory() -> usize {
    static HALF: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *HALF.get_or_init(|| {
        let total = sysinfo::System::new().map_or(0, |mut system| {
            system.refresh_memory();
            system.cgroup_limits().map_or(system.total_memory(), |group| group.total_memory)
        });
        usize::try_from(total / 2).ok().filter(|&half| half > 0).unwrap_or(1 << 31)
    })
}

/// A number and the unit after it, in lower case.
pub fn quantity(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok()?;
    (number >= 0.0).then(|| (number, unit.trim().to_lowercase()))
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" | "sec" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        "d" => Some(number * 86400.0),
        _ => None,
    });
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or_else(|| "write a time such as 500ms, 60s, 10m or 2h".into())
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
        Some((number * 1024_f64.powi(power as i32)) as usize)
    });
    bytes.ok_or_else(|| "write a size such as 500M or 8G".into())
}
