//! The two forms of address.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Formal,
    Informal,
}
