//! One contender of `bench/normaliser`: `normaliser native|plugin KEYS`.
//!
//! Prints the seconds that one warm pass over the keys takes, and a hash of its result.

#[path = "../../../plugins/strip-prefix/src/label.rs"]
mod label;

use std::time::Instant;
use std::{env, error::Error};

use arrow::array::{Array, StringArray, StringBuilder};
use quern_config::PluginUse;
use quern_host::Plugins;
use sha2::{Digest, Sha256};

fn native(keys: &StringArray) -> StringArray {
    let mut canonical = StringBuilder::with_capacity(keys.len(), keys.value_data().len());
    keys.iter().for_each(|key| canonical.append_option(key.map(label::without_label)));
    canonical.finish()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, contender, count] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: normaliser native|plugin KEYS".into());
    };
    let keys =
        StringArray::from_iter_values((0..count.parse::<u32>()?).map(|number| format!("shopref_{number}")));
    let plugins = Plugins::builtin();
    let pass = || match contender.as_str() {
        "native" => Ok(native(&keys)),
        _ => plugins.normalize(&[PluginUse::named("strip-prefix")], &keys),
    };
    pass()?;
    let started = Instant::now();
    let canonical = pass()?;
    let seconds = started.elapsed().as_secs_f64();
    let mut hash = Sha256::new();
    canonical.iter().for_each(|key| hash.update(format!("{key:?}")));
    println!("{seconds} {}", hex::encode(hash.finalize()));
    Ok(())
}
