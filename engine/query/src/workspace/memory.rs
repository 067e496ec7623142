//! Shares the memory for all queries among those that run at once.

use std::sync::Arc;

use quern_config::Limits;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const MIB: u64 = 1 << 20;
/// With less, DuckDB fails where it would otherwise spill; a query waits for this much.
const SMALLEST_GRANT_MIB: u64 = 64;
const ASSUMED_MACHINE: u64 = 4096 * MIB;

/// One permit for each MiB.
pub(crate) struct MemoryPool {
    permits: Arc<Semaphore>,
    total_mib: u64,
}

pub(crate) struct Grant {
    pub(crate) bytes: u64,
    _permits: Option<OwnedSemaphorePermit>,
}

impl MemoryPool {
    pub(crate) fn new(limits: &Limits) -> Self {
        let total_mib = Self::total_mib(limits);
        Self { permits: Arc::new(Semaphore::new(total_mib as usize)), total_mib }
    }

    pub(crate) fn is_sized_for(&self, limits: &Limits) -> bool {
        self.total_mib == Self::total_mib(limits)
    }

    fn total_mib(limits: &Limits) -> u64 {
        static MACHINE: std::sync::LazyLock<u64> = std::sync::LazyLock::new(machine_memory);
        (limits.total_memory.map_or(*MACHINE / 2, |size| size.0) / MIB).clamp(1, u64::from(u32::MAX))
    }

    /// A query takes at most half of what is free, so that the next one need not wait.
    pub(crate) async fn grant(&self, limits: &Limits) -> Grant {
        let half_free = self.permits.available_permits() as u64 / 2;
        let wanted = (limits.query_memory.0 / MIB).clamp(1, self.total_mib);
        let mib = half_free.max(SMALLEST_GRANT_MIB).min(wanted);
        Grant { bytes: mib * MIB, _permits: self.permits.clone().acquire_many_owned(mib as u32).await.ok() }
    }
}

/// The least of the machine's memory and its container's limit.
fn machine_memory() -> u64 {
    let read = |path| std::fs::read_to_string(path).ok();
    let machine = read("/proc/meminfo").and_then(|text| text.split_whitespace().nth(1)?.parse::<u64>().ok());
    let container = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let container = container.into_iter().filter_map(|path| read(path)?.trim().parse().ok());
    container.chain([machine.map_or(ASSUMED_MACHINE, |kib| kib * 1024)]).min().unwrap_or(ASSUMED_MACHINE)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use quern_config::ByteSize;

    use super::*;

    #[test]
    fn grants_together_never_pass_the_total() {
        let limits = Limits { total_memory: Some(ByteSize::mib(256)), ..Limits::default() };
        let pool = MemoryPool::new(&limits);
        let grants: Vec<Grant> = std::iter::from_fn(|| pool.grant(&limits).now_or_never()).collect();
        assert_eq!(grants.iter().map(|grant| grant.bytes / MIB).collect::<Vec<_>>(), [128, 64, 64]);
    }
}
