//! Limits on how many requests run at once, and on how fast one caller may send them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quern_core::{Error, ErrorCode};

use crate::reply::{Failure, Reply};

const MINUTE: Duration = Duration::from_secs(60);

/// The limits are arguments, not fields, so that a reload changes them at once.
#[derive(Default)]
pub(crate) struct Admission {
    running: Arc<AtomicUsize>,
    allowances: Mutex<HashMap<String, Allowance>>,
}

/// A token bucket that holds a minute's requests.
struct Allowance {
    left: f64,
    counted_at: Instant,
}

pub(crate) struct Slot(Arc<AtomicUsize>);

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Admission {
    pub(crate) fn running(&self) -> usize {
        self.running.load(Ordering::Relaxed)
    }

    pub(crate) fn take_slot(&self, limit: usize) -> Reply<Slot> {
        let before = self.running.fetch_add(1, Ordering::Relaxed);
        let slot = Slot(self.running.clone());
        if before < limit {
            return Ok(slot);
        }
        let error =
            Error::new(ErrorCode::Busy, format!("the server is at its limit of {limit} requests at once"));
        Err(error.with_hint("try again shortly, or raise `limits.concurrent_requests`").into())
    }

    pub(crate) fn spend(&self, caller: &str, per_minute: u32, now: Instant) -> Reply<()> {
        let full = f64::from(per_minute.max(1));
        let per_second = full / MINUTE.as_secs_f64();
        let mut allowances = self.allowances.lock();
        if allowances.len() == allowances.capacity() {
            allowances.retain(|_, allowance| now.duration_since(allowance.counted_at) < MINUTE);
        }
        let allowance =
            allowances.entry(caller.to_owned()).or_insert(Allowance { left: full, counted_at: now });
        let earned = now.duration_since(allowance.counted_at).as_secs_f64() * per_second;
        *allowance = Allowance { left: full.min(allowance.left + earned), counted_at: now };
        if allowance.left >= 1.0 {
            allowance.left -= 1.0;
            return Ok(());
        }
        let error =
            Error::new(ErrorCode::RateLimited, format!("`{caller}` passed {per_minute} requests a minute"))
                .with_hint("wait as long as Retry-After says, or raise `limits.requests_per_minute`");
        let retry_after = Some(Duration::from_secs_f64((1.0 - allowance.left) / per_second));
        Err(Failure { retry_after, ..error.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_request_takes_no_slot() {
        let admission = Admission::default();
        let first = admission.take_slot(1).unwrap();
        assert!(admission.take_slot(1).is_err());
        drop(first);
        assert!(admission.take_slot(1).is_ok());
        assert_eq!(admission.running(), 0);
    }

    #[test]
    fn each_caller_earns_its_own_allowance_back() {
        let (admission, start) = (Admission::default(), Instant::now());
        admission.spend("a", 2, start).unwrap();
        admission.spend("a", 2, start).unwrap();
        let wait = admission.spend("a", 2, start).unwrap_err().retry_after.unwrap();
        assert_eq!(wait.as_secs_f64().round(), 30.0);
        admission.spend("b", 2, start).unwrap();
        admission.spend("a", 2, start + Duration::from_secs(31)).unwrap();
    }
}
