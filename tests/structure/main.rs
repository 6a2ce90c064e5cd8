//! What must stay true of the source tree itself.

mod header;
mod imports;
