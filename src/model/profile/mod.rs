//! All that was fitted to a model, or works around it.
//!
//! The default of each part is the neutral profile, which an unknown model gets. It has no confidence and no
//! workaround. The thresholds that no search can do without are in nats and shares of attention, which mean the same
//! in any model. They were chosen on t5-small.

mod confidence;
mod doubt;
mod file;
mod guided;
mod memory;
mod parts;
mod review;
mod search;
mod workarounds;

pub use self::confidence::{Confidence, FEATURES};
pub use self::doubt::{Doubt, SIGNS};
pub use self::file::PROFILE;
pub use self::guided::Weights;
pub use self::memory::{Following, PIECE_FEATURES};
pub use self::parts::Profile;
pub use self::review::Review;
pub use self::search::Search;
pub use self::workarounds::Workarounds;
