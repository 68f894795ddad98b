//! The values that a shader had when the fact came about.
//!
//! A constant with such a value stands in for all the code that computed it, where zero or one would lose the fact.

use triptych_interp::Snapshot;
use triptych_pipeline::Location;
use triptych_spirv::Scalar;

#[derive(Default)]
pub struct Observed {
    /// The index of the shader's file.
    file: u32,
    values: Vec<Value>,
}

/// A finite scalar, vector or matrix.
pub(crate) struct Value {
    pub instruction: u32,
    pub location: Option<Location>,
    pub scalar: Scalar,
    pub bits: Vec<u64>,
}

impl Observed {
    pub(crate) fn new(file: u32, snapshot: &Snapshot, source_map: &[Option<Location>]) -> Observed {
        let values = snapshot.executed.iter().filter_map(|executed| {
            let numbers = &executed.value.as_ref().filter(|value| value.is_finite)?.numbers;
            Some(Value {
                instruction: executed.instruction,
                location: source_map.get(executed.instruction as usize).copied().flatten(),
                scalar: numbers.first()?.0,
                bits: numbers.iter().map(|number| number.1).collect::<Option<_>>()?,
            })
        });
        Observed { file, values: values.collect() }
    }

    /// In the order of their instructions.
    pub(crate) fn in_file(&self, file: u32) -> &[Value] {
        if file == self.file { &self.values } else { &[] }
    }
}
