//! Buffered standard output.

use std::io::{self, BufWriter, Write};

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    write(&mut output)?;
    Ok(output.flush()?)
}
