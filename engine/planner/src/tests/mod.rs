mod cases;
mod examples;
mod fuzz;
mod library;
