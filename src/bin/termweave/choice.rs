//! Flags whose values are named.

/// A parser for one of the library's named enums, which lists the names in `--help`.
macro_rules! choice {
    ($enum:ty) => {
        clap::builder::TypedValueParser::try_map(
            clap::builder::PossibleValuesParser::new(<$enum>::ALL.iter().map(|value| value.name())),
            |name| name.parse::<$enum>(),
        )
    };
}
pub(crate) use choice;
