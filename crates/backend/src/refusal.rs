use serde::{Deserialize, Serialize};
use triptych_lower::ErrorKind;

/// Why there is no picture from the GPU, or none at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// One line for the user.
    pub message: String,
    /// The index of the instruction at fault.
    pub instruction: Option<u32>,
    pub remedy: Remedy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    /// Nothing can draw it.
    None,
    Cpu,
    /// The CPU draws, but the driver is still building the shader and may yet succeed.
    CpuMeanwhile,
}

impl Refusal {
    /// Whatever goes wrong with the GPU, the CPU takes over.
    pub fn of_gpu(message: impl Into<String>) -> Refusal {
        Refusal { message: message.into(), instruction: None, remedy: Remedy::Cpu }
    }

    pub fn of_cpu(message: impl Into<String>, instruction: Option<u32>) -> Refusal {
        Refusal { message: message.into(), instruction, remedy: Remedy::None }
    }

    /// Names the pass at fault, if there are others.
    pub fn in_pass(self, name: &str, pass_count: usize) -> Refusal {
        if pass_count > 1 { Refusal { message: format!("{name}: {}", sentence(&self.message)), ..self } } else { self }
    }

    /// The GPU's refusal, when the CPU has refused as well.
    pub fn and(&self, cpu: &Refusal) -> Refusal {
        if sentence(&self.message) == sentence(&cpu.message) {
            return cpu.clone();
        }
        let message = format!("{} The CPU cannot draw it either. {}", sentence(&self.message), sentence(&cpu.message));
        Refusal::of_cpu(message, self.instruction.or(cpu.instruction))
    }
}

impl From<triptych_lower::Error> for Refusal {
    fn from(error: triptych_lower::Error) -> Refusal {
        let remedy = if error.kind == ErrorKind::Lacks { Remedy::Cpu } else { Remedy::None };
        Refusal { message: error.message, instruction: error.instruction.map(|at| at as u32), remedy }
    }
}

/// A message with a capital and a full stop, so that another can follow it.
pub fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().map(|first| format!("{}{}.", first.to_ascii_uppercase(), letters.as_str())).unwrap_or_default()
}
