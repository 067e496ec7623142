//! The host against real components.

mod builtins;
mod cases;
mod fuzz;
mod loading;
mod misbehaviour;
mod project;
mod released;
