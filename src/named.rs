//! Enums whose values have names, as the command line and JSON spell them.

/// Declares a public enum with `ALL`, `name`, `Display` and `FromStr`. `$what` names it in errors.
macro_rules! named_enum {
    ($(#[$meta:meta])* $enum:ident, $what:literal { $($(#[$doc:meta])* $value:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$doc])* $value,)+
        }

        impl $enum {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The name that the command line and JSON use.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name).ok_or_else(|| {
                    let known = [$($name),+].join(", ");
                    $crate::error::error!(InvalidArgument, "`{name}` is not a {}; choose from {known}", $what)
                })
            }
        }
    };
}

pub(crate) use named_enum;
