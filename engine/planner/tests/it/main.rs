//! The planner on a schema of its own. The suites in `eval/suites` run its SQL on real stores.

mod cases;
mod fuzz;
mod library;
