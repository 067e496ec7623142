//! All that concerns models: their clients and prompts, the tool loop with its look-ups and repairs, a small
//! model's part in `hybrid` mode, and row functions.
//!
//! It does not decide when a model is consulted, and knows nothing of sessions or of what is stored.

mod agent;
mod consultation;
mod dataset_choice;
mod drafts;
mod grounded;
mod hybrid;
mod look_ups;
mod model;
mod prompts;
mod repair;
mod rows;
pub mod schema_text;
pub mod sql_text;
mod tool_loop;

pub use agent::Agent;
pub use consultation::Consultation;
pub use drafts::Draft;
pub use grounded::check_names;
pub use hybrid::Rewording;
pub use look_ups::{DataTool, Toolbox, data_tools};
pub use model::Budget;
pub use prompts::{PastTurn, Prompt};
pub use repair::{Fix, relink};
pub use tool_loop::{LoopEnd, plainly};
