//! What one fused operator does, and where its values lie.

use std::ops::Range;

/// Values are numbered: first the operator's inputs, and then the results of each step in turn.
pub struct Program {
    pub steps: Vec<Step>,
    pub inputs: usize,
    /// Of each result.
    pub homes: Vec<Home>,
    pub buffers: usize,
}

pub struct Step {
    pub kernel: usize,
    pub inputs: Vec<usize>,
    pub results: Range<usize>,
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
    /// `arities` has the number of each kernel's inputs and results.
    pub fn new(
        arities: &[[usize; 2]],
        inputs: usize,
        mut calls: &[usize],
        outputs: &[usize],
    ) -> Option<Self> {
        let (mut steps, mut last_readers) = (Vec::new(), vec![None; inputs]);
        while let Some(&kernel) = calls.split_off_first() {
            let &[reads, results] = arities.get(kernel)?;
            let read = calls.split_off(..reads)?;
            for &value in read {
                *last_readers.get_mut(value)? = Some(steps.len());
            }
            let results = last_readers.len()..last_readers.len() + results;
            last_readers.resize(results.end, None);
            steps.push(Step { kernel, inputs: read.to_vec(), results });
        }

        // For each buffer, the last step that needs what it holds.
        let (mut homes, mut needed_until) = (Vec::new(), Vec::new());
        for (now, step) in steps.iter().enumerate() {
            for (value, reader) in step.results.clone().zip(&last_readers[step.results.clone()]) {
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
        Some(Self { steps, inputs, homes, buffers: needed_until.len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_is_used_again_only_after_its_last_reader() {
        // Value 1 is read by the third step, so only value 4 can have its buffer.
        let calls = [[0, 0, 0], [0, 1, 0], [0, 2, 1], [0, 3, 0], [0, 4, 0]];
        let program = Program::new(&[[2, 1]], 1, calls.as_flattened(), &[5]).unwrap();
        let buffer = |number| Home::Buffer { number, is_read: true };
        assert_eq!(program.homes, [buffer(0), buffer(1), buffer(2), buffer(0), Home::Output(0)]);
        for corrupt in [&[0, 0][..], &[0, 0, 1], &[1, 0, 0]] {
            assert!(Program::new(&[[2, 1]], 1, corrupt, &[]).is_none(), "{corrupt:?}");
        }
    }
}
