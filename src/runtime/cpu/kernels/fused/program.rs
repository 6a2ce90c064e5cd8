//! What one fused operator does, and where its values lie.

use ort::{Error, Result};

use crate::runtime::cpu::kernels::{KERNELS, Kernel};

/// Values are numbered: first the operator's inputs, and then the results of each step in turn.
pub struct Program {
    pub steps: Vec<Step>,
    pub inputs: usize,
    /// Of each result.
    pub homes: Vec<Home>,
    pub buffers: usize,
}

pub struct Step {
    pub kernel: &'static Kernel,
    pub inputs: Vec<usize>,
    pub first_result: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
    /// This output of the operator.
    Output(usize),
    /// A buffer that no other value has from the step that writes this one to the last that reads it.
    Buffer { number: usize, is_read: bool },
}

impl Program {
    /// `calls` has, for each step, the number of its kernel and then those of its inputs. `outputs` names values.
    pub fn new(inputs: usize, mut calls: &[usize], outputs: &[usize]) -> Result<Self> {
        let corrupt = || Error::new("a fused operator's steps do not fit together");
        let (mut steps, mut last_readers) = (Vec::new(), vec![None; inputs]);
        while let Some(&kernel) = calls.split_off_first() {
            let kernel = KERNELS.get(kernel).ok_or_else(corrupt)?;
            let read = calls.split_off(..kernel.inputs).ok_or_else(corrupt)?;
            for &value in read {
                *last_readers.get_mut(value).ok_or_else(corrupt)? = Some(steps.len());
            }
            steps.push(Step { kernel, inputs: read.to_vec(), first_result: last_readers.len() });
            last_readers.extend(kernel.outputs.iter().map(|_| None));
        }

        // For each buffer, the last step that needs what it holds.
        let (mut homes, mut needed_until) = (Vec::new(), Vec::new());
        for (now, step) in steps.iter().enumerate() {
            for (value, reader) in
                last_readers.iter().enumerate().skip(step.first_result).take(step.kernel.outputs.len())
            {
                if let Some(output) = outputs.iter().position(|&output| output == value) {
                    homes.push(Home::Output(output));
                    continue;
                }
                let number = needed_until.iter().position(|&last| last < now).unwrap_or(needed_until.len());
                needed_until.resize(needed_until.len().max(number + 1), now);
                needed_until[number] = reader.unwrap_or(now);
                homes.push(Home::Buffer { number, is_read: reader.is_some() });
            }
        }
        Ok(Self { steps, inputs, homes, buffers: needed_until.len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_is_used_again_only_after_its_last_reader() {
        let norm = KERNELS.iter().position(|kernel| kernel.name == "RmsNorm").unwrap();
        // Value 1 is read by the third step, so only value 4 can have its buffer.
        let calls = [[norm, 0, 0, 0], [norm, 1, 0, 0], [norm, 2, 1, 0], [norm, 3, 0, 0], [norm, 4, 0, 0]];
        let program = Program::new(1, calls.as_flattened(), &[5]).unwrap();
        let buffer = |number| Home::Buffer { number, is_read: true };
        assert_eq!(program.homes, [buffer(0), buffer(1), buffer(2), buffer(0), Home::Output(0)]);
        for corrupt in [&[norm, 0, 0][..], &[norm, 0, 0, 1], &[KERNELS.len()]] {
            assert!(Program::new(1, corrupt, &[]).is_err(), "{corrupt:?}");
        }
    }
}
