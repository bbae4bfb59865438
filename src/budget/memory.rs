//! The one guard against running out of memory.
//!
//! A failed allocation aborts the process, so the guard looks ahead. Work can fill only so much
//! memory in a few milliseconds, and so it is enough to look that often, and before a huge copy.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use super::Stop;

/// The most memory that the process may fill.
const MAX_BYTES: u64 = 4 << 30;

/// What one step may take without asking: a copy of the longest list or text.
const LARGEST_STEP: usize = 1_250 << 20;

const CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// How many calls of [`MemoryGuard::check_if_due`] pass between two readings of the clock.
const CALLS_PER_CLOCK_READING: u8 = 8;

static CONTAINER_LIMIT: LazyLock<Option<usize>> = LazyLock::new(|| {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    cgroup_limit(&groups, Path::new("/sys/fs/cgroup"))
});

/// Watches the memory of the whole process.
#[derive(Clone, Debug)]
pub(super) struct MemoryGuard {
    calls: Cell<u8>,
    last_check: Cell<Instant>,
    used: Cell<usize>,
    /// A limit of its own, below those of the system.
    cap: Option<usize>,
}

impl MemoryGuard {
    pub fn new(cap: Option<usize>) -> Self {
        Self {
            calls: Cell::new(0),
            last_check: Cell::new(Instant::now()),
            used: Cell::new(0),
            cap,
        }
    }

    pub fn has_cap(&self) -> bool {
        self.cap.is_some()
    }

    /// Checks the memory if that is due. Between short pieces of work it seldom even reads the clock.
    pub fn check_if_due(&self, is_short: bool) -> Result<(), Stop> {
        self.calls
            .set((self.calls.get() + 1) % CALLS_PER_CLOCK_READING);
        if is_short && self.calls.get() > 0 || self.last_check.get().elapsed() < CHECK_INTERVAL {
            return Ok(());
        }
        self.check(0)
    }

    /// Whether there is room for `wanted` more bytes, and for whatever is held to double.
    pub fn check(&self, wanted: usize) -> Result<(), Stop> {
        self.last_check.set(Instant::now());
        let used = used_bytes();
        // What a refused line has freed may still count as used, so only growth is refused.
        let (needed, before) = (used.saturating_add(wanted), self.used.replace(used));
        if needed as u64 > MAX_BYTES && needed > before {
            return Err(Stop::MemoryLimit);
        }
        // Past a container's limit no allocation fails: the process is killed.
        let step = wanted.max(used.min(LARGEST_STEP));
        let mut limits = self.cap.into_iter().chain(*CONTAINER_LIMIT);
        if limits.any(|limit| used.saturating_add(step) > limit) && needed > before {
            return Err(Stop::OutOfMemory);
        }
        // Memory that is never touched costs nothing, but a cap such as `ulimit -v` refuses it.
        let mut trial = Vec::<u8>::new();
        let outcome = trial.try_reserve_exact(step);
        std::hint::black_box(&trial);
        outcome.map_err(|_| Stop::OutOfMemory)
    }
}

/// How much memory the process holds.
fn used_bytes() -> usize {
    static UNUSED_AT_FIRST: OnceLock<usize> = OnceLock::new();
    let Some(memory) = memory_stats::memory_stats() else {
        return 0;
    };
    if cfg!(target_os = "linux") {
        return memory.physical_mem;
    }
    // macOS and Windows compress pages, which then leave the resident size but not the virtual one.
    let unused =
        UNUSED_AT_FIRST.get_or_init(|| memory.virtual_mem.saturating_sub(memory.physical_mem));
    memory
        .physical_mem
        .max(memory.virtual_mem.saturating_sub(*unused))
}

/// The lowest memory limit on the control groups that `groups` lists, or on those above them.
/// The formats of both versions are in cgroups(7).
fn cgroup_limit(groups: &str, root: &Path) -> Option<usize> {
    let lowest = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_path_buf(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group| fs::read_to_string(root.join(group).join(file)).ok();
        let limits = Path::new(group).ancestors().filter_map(read);
        limits.filter_map(|limit| limit.trim().parse().ok()).min()
    };
    groups.lines().filter_map(lowest).min()
}

#[test]
fn the_lowest_limit_above_the_process_counts() {
    let root = tempfile::tempdir().unwrap();
    for (file, limit) in [
        ("a/b/memory.max", "max\n"),
        ("a/memory.max", "3000\n"),
        ("memory.max", "5000\n"),
        ("memory/memory.limit_in_bytes", "2000\n"),
    ] {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, limit).unwrap();
    }
    let limit = |groups| cgroup_limit(groups, root.path());
    assert_eq!(limit("0::/a/b\n"), Some(3000));
    assert_eq!(limit("0::/\n"), Some(5000));
    assert_eq!(limit("3:cpu:/a\n2:memory:/docker/1f\n"), Some(2000));
    assert_eq!(limit("3:cpu:/a\n"), None);
}
