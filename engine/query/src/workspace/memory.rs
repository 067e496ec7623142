//! Shares `limits.total_memory` among the requests that run at once.
//!
//! An eighth is for the queries' threads, an eighth for small answers, and the rest for DuckDB's work and
//! large answers. The first two are set apart so that heavy queries cannot starve light requests of them.

use std::sync::Arc;

use quern_config::Limits;
use quern_core::{Error, ErrorCode, Reservation, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
/// With less, DuckDB fails where it would otherwise spill; a query waits for this much.
const SMALLEST_GRANT: u64 = 64 * MIB;
const LEAST_FOR_ANSWERS: u64 = 16 * MIB;
/// What a thread and the DuckDB in which it parses keep resident.
const SEAT: u64 = 8 * MIB;
const FEWEST_SEATS: u64 = 2;
/// A statement that may nest more deeply than this stack allows takes several seats.
const STACK_FOR_A_SEAT: usize = 32 << 20;

pub(crate) struct MemoryPool {
    /// `limits.total_memory`, in bytes.
    setting: Option<u64>,
    seats: Share,
    work: Share,
    answers: Share,
}

struct Share {
    size: u64,
    /// One for each KiB.
    permits: Arc<Semaphore>,
}

pub(crate) struct Grant {
    pub(crate) bytes: u64,
    _permits: Option<OwnedSemaphorePermit>,
}

impl Share {
    fn new(size: u64) -> Self {
        Self { size, permits: Arc::new(Semaphore::new((size / KIB) as usize)) }
    }

    fn free(&self) -> u64 {
        self.permits.available_permits() as u64 * KIB
    }

    async fn take(&self, bytes: u64) -> Grant {
        let bytes = bytes.min(self.size);
        Grant { bytes, _permits: self.permits.clone().acquire_many_owned((bytes / KIB) as u32).await.ok() }
    }

    fn try_take(&self, kib: u64) -> Option<OwnedSemaphorePermit> {
        self.permits.clone().try_acquire_many_owned(kib.try_into().ok()?).ok()
    }
}

impl MemoryPool {
    pub(crate) fn new(limits: &Limits) -> Self {
        let setting = limits.total_memory.map(|size| size.0);
        let mib = setting.unwrap_or_else(|| quern_config::machine::memory() / 2) / MIB;
        let total = mib.clamp(1, u64::from(u32::MAX) / KIB) * MIB;
        Self {
            setting,
            seats: Share::new((total / 8).max(FEWEST_SEATS * SEAT)),
            work: Share::new((total / 4 * 3).max(total.min(SMALLEST_GRANT))),
            answers: Share::new((total / 8).max(LEAST_FOR_ANSWERS)),
        }
    }

    pub(crate) fn is_sized_for(&self, limits: &Limits) -> bool {
        self.setting == limits.total_memory.map(|size| size.0)
    }

    /// Room for a query's thread. Whoever waits for it has no thread yet.
    pub(crate) async fn seat(&self, stack: usize) -> Grant {
        self.seats.take(stack.div_ceil(STACK_FOR_A_SEAT) as u64 * SEAT).await
    }

    pub(crate) async fn grant(&self, limits: &Limits) -> Grant {
        self.work.take(self.grant_from(self.work.free(), limits)).await
    }

    /// A query takes at most half of what is free, so that the next one need not wait.
    fn grant_from(&self, free: u64, limits: &Limits) -> u64 {
        let bytes = (free / 2).max(SMALLEST_GRANT).min(limits.query_memory.0).min(self.work.size);
        (bytes / MIB).max(1) * MIB
    }

    /// What a request can reserve beside its own query, when it is alone.
    pub(crate) fn largest_reservation(&self, limits: &Limits) -> u64 {
        (self.work.size - self.grant_from(self.work.size, limits)).max(self.largest_small_answer())
    }

    fn largest_small_answer(&self) -> u64 {
        self.answers.size / 2
    }

    /// Grows a reservation to `bytes`. It never waits, since two that each held a part could wait for ever.
    pub(crate) fn reserve(&self, bytes: u64, held: &Reservation) -> Result<()> {
        let more = (bytes / KIB).saturating_sub(held.kib());
        if more == 0 {
            return Ok(());
        }
        let as_small = (bytes <= self.largest_small_answer()).then(|| self.answers.try_take(more)).flatten();
        held.add(as_small.or_else(|| self.work.try_take(more)).ok_or_else(busy)?);
        Ok(())
    }
}

pub(crate) fn busy() -> Error {
    Error::new(ErrorCode::Busy, "other requests are using all of `limits.total_memory`")
        .with_hint("try again shortly, or raise the limit")
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use quern_config::ByteSize;

    use super::*;

    fn pool_of(mib: u64) -> (MemoryPool, Limits) {
        let limits = Limits { total_memory: Some(ByteSize::mib(mib)), ..Limits::default() };
        (MemoryPool::new(&limits), limits)
    }

    #[test]
    fn all_that_is_handed_out_never_passes_the_total() {
        let (pool, limits) = pool_of(512);
        let grants: Vec<Grant> = std::iter::from_fn(|| pool.grant(&limits).now_or_never()).collect();
        assert_eq!(grants.iter().map(|grant| grant.bytes / MIB).collect::<Vec<_>>(), [192, 96, 64]);
        let seats: Vec<Grant> = std::iter::from_fn(|| pool.seat(1).now_or_never()).collect();
        let reserve = || Some(Reservation::default()).filter(|held| pool.reserve(MIB, held).is_ok());
        let answers: Vec<Reservation> = std::iter::from_fn(reserve).collect();
        let granted: u64 = grants.iter().chain(&seats).map(|grant| grant.bytes).sum();
        assert_eq!(granted + answers.len() as u64 * MIB, 512 * MIB);
    }

    #[test]
    fn a_large_answer_shuts_out_another_until_it_is_sent_and_never_a_small_one() {
        let (pool, limits) = pool_of(512);
        let (_query, largest) = (pool.grant(&limits).now_or_never(), pool.largest_reservation(&limits));
        let (first, second) = (Reservation::default(), Reservation::default());
        pool.reserve(largest, &first).unwrap();
        assert_eq!(pool.reserve(largest / 2, &second).unwrap_err().code, ErrorCode::Busy);
        pool.reserve(MIB, &Reservation::default()).unwrap();
        first.shrink_to(largest / 2);
        pool.reserve(largest / 2, &second).unwrap();
    }
}
