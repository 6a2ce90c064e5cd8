//! A remedy is a file with a [`Remedy`], and a line in the table below. They are asked in the table's order.

mod remedy;

use self::remedy::Remedy;
pub use self::remedy::{Comparison, Next};

macro_rules! remedies {
    ($($file:ident::$remedy:ident,)+) => {
        $(mod $file;)+
        /// Each with its name in the trace.
        pub const REMEDIES: &[(&str, &dyn Remedy)] = &[$((stringify!($file), &$file::$remedy)),+];
    };
}

remedies! {
    impose_terms::ImposeTerms,
    cover_omissions::CoverOmissions,
    doubt_match::DoubtMatch,
    drop_examples::DropExamples,
    shorten::Shorten,
    keep_facts::KeepFacts,
    add_full_stop::AddFullStop,
    ban_unknown_token::BanUnknownToken,
    avoid_evasions::AvoidEvasions,
    avoid_address::AvoidAddress,
    avoid_words::AvoidWords,
    show_targets::ShowTargets,
    curb_repeats::CurbRepeats,
    cut::Cut,
    relink_terms::RelinkTerms,
}
