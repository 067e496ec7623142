//! Registers a [`ScalarFunction`] with DuckDB.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error as StdError;
use std::sync::{Arc, Weak};

use arrow::array::ArrayRef;
use duckdb::core::DataChunkHandle;
use duckdb::vscalar::{ScalarFunctionSignature, VScalar};
use duckdb::vtab::arrow::{
    WritableVector, data_chunk_to_arrow, to_duckdb_logical_type, write_arrow_array_to_vector,
};
use itertools::Itertools;
use parking_lot::Mutex;
use quern_core::{DataType, Error, Result};
use quern_sources::arrow_type;

use super::{Shared, Workspace};

/// A SQL function that works on a batch of rows at a time.
#[derive(Clone)]
pub struct ScalarFunction {
    pub(crate) name: String,
    declaration: Declaration,
    compute: Arc<Compute>,
}

/// Each accepted list of argument types, and the type that is returned.
type Declaration = (Vec<Vec<DataType>>, DataType);
type Compute = dyn Fn(&[ArrayRef]) -> Result<ArrayRef> + Send + Sync;

impl ScalarFunction {
    /// `name` is in lower case. Booleans, integers, doubles, text, dates, timestamps and lists of those are
    /// supported. `compute` gives one value for each row, and runs outside the async runtime, so it may block.
    /// Its error becomes the query's, code and hint included.
    pub fn new(
        name: &str,
        signatures: Vec<Vec<DataType>>,
        returns: DataType,
        compute: impl Fn(&[ArrayRef]) -> Result<ArrayRef> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), declaration: (signatures, returns), compute: Arc::new(compute) }
    }
}

thread_local! {
    /// The DuckDB crate asks a type, not a value, for its signatures, during the call that registers it.
    static SIGNATURES: RefCell<Vec<ScalarFunctionSignature>> = const { RefCell::new(Vec::new()) };
}

/// DuckDB cannot forget a function, so it is given only a name, which each query fills with its own.
#[derive(Default)]
pub(super) struct Registry {
    pub(super) query: Mutex<Weak<Shared>>,
    declared: Mutex<HashMap<String, Declaration>>,
}

#[derive(Clone)]
struct Registered {
    name: String,
    registry: Arc<Registry>,
}

impl VScalar for Registered {
    type State = Self;

    fn invoke(
        state: &Self,
        input: &mut DataChunkHandle,
        output: &mut dyn WritableVector,
    ) -> Result<(), Box<dyn StdError>> {
        let (name, query) = (&state.name, state.registry.query.lock().upgrade());
        let function = query.as_ref().and_then(|query| query.functions.lock().get(name).cloned());
        let (query, ScalarFunction { declaration: (_, returns), compute, .. }) =
            query.zip(function).ok_or_else(|| format!("there is no function `{name}`"))?;
        let values = compute(data_chunk_to_arrow(input)?.columns()).map_err(|error| query.remember(error))?;
        if values.len() != input.len() || !values.data_type().equals_datatype(&arrow_type(&returns)) {
            return Err(query.remember(Error::internal(format!("`{name}` returned a misshapen batch"))));
        }
        write_arrow_array_to_vector(&values, output)
    }

    fn signatures() -> Vec<ScalarFunctionSignature> {
        SIGNATURES.take()
    }
}

impl Workspace {
    pub(crate) fn register(&self, function: ScalarFunction) -> Result<()> {
        let ScalarFunction { name, declaration, .. } = function.clone();
        self.shared.functions.lock().insert(name.clone(), function);
        let registry = &self.lease.registry;
        match registry.declared.lock().get(&name) {
            Some(known) if *known == declaration => return Ok(()),
            Some(_) => {
                self.lease.spend();
                return Err(Error::internal(format!("`{name}` was declared with other types before")));
            }
            None => {}
        }
        let logical =
            |data_type: &DataType| to_duckdb_logical_type(&arrow_type(data_type)).map_err(Error::internal);
        let (signatures, returns) = &declaration;
        let signature = |parameters: &Vec<DataType>| -> Result<_> {
            let parameters = parameters.iter().map(logical).try_collect()?;
            Ok(ScalarFunctionSignature::exact(parameters, logical(returns)?))
        };
        SIGNATURES.set(signatures.iter().map(signature).try_collect()?);
        let state = Registered { name: name.clone(), registry: registry.clone() };
        let registered = self.connection.register_scalar_function_with_state::<Registered>(&name, &state);
        registered.map_err(|cause| Error::internal(format!("`{name}` cannot be registered: {cause}")))?;
        registry.declared.lock().insert(name, declaration);
        Ok(())
    }
}
