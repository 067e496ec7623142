//! Wraps a core module as a component, for `scripts/build-plugins`: `componentize MODULE COMPONENT`.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, component] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: componentize MODULE COMPONENT".into());
    };
    Ok(fs::write(component, quern_host::authoring::componentize(&fs::read(module)?)?)?)
}
