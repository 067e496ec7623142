//! Finds the servers that tests need, and makes scratch databases, projects and workbooks.
//!
//! Everything here is blocking and panics on failure, and may be called from async tests too.

mod certificates;
mod mongo;
mod pgbouncer;
mod postgres;
mod project;
pub mod workbooks;

pub use certificates::certificates;
pub use mongo::ScratchMongo;
pub use pgbouncer::{PgBouncer, PoolMode};
pub use postgres::ScratchPostgres;
pub use project::ScratchProject;

/// An OpenAI-compatible base URL, behind which a real small model runs.
pub fn model_url() -> String {
    server("QUERN_TEST_MODEL_URL")
}

pub fn postgres_url() -> String {
    server("QUERN_TEST_POSTGRES_URL")
}

pub fn mongo_url() -> String {
    server("QUERN_TEST_MONGO_URL")
}

fn server(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| {
        panic!("{variable} is not set; run scripts/test, or first: eval \"$(scripts/servers start)\"")
    })
}

fn scratch_name() -> String {
    format!("quern_test_{}", uuid::Uuid::new_v4().simple())
}

/// Runs on a thread of its own, since a runtime cannot be started inside another.
fn block_on<T: Send>(work: impl Future<Output = T> + Send) -> T {
    std::thread::scope(|scope| {
        let runtime =
            || tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        scope
            .spawn(move || runtime().block_on(work))
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
