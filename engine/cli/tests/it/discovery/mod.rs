//! Datasets, `quern profile` and `quern add`.

mod add;
mod declarations;
mod links;
mod lists;
mod profiles;
