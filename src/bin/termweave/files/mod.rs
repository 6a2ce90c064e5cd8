//! What the commands for localization files share.

pub mod destination;
pub mod findings;
pub mod inputs;
pub mod names;
pub mod paths;
pub mod progress;
pub mod report;
pub mod results;
mod sarif;
pub mod stored;
