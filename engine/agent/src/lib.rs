//! Model clients, prompts, the tool loop and repair.
//!
//! It knows nothing of transports, nor of where conversations and corrections are stored.

mod agent;
mod context;
mod conversation;
mod grounded;
mod hybrid;
mod inquiry;
mod investigation;
mod lessons;
mod model;
pub mod planned;
mod prompts;
mod repair;
mod routing;
mod rows;
mod sql_text;
mod tools;
mod wording;

pub use agent::Agent;
pub use conversation::Exchange;
pub use inquiry::{Asked, Concluded};
pub use lessons::{Definition, Learned, Lesson, corrected, recalled};
pub use model::Budget;
pub use prompts::Prompt;
use quern_core::{Error, Result};
pub use routing::{Routed, Unrouted};
pub use tools::{DataTool, NativeBounds, Toolbox, data_tools};

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
