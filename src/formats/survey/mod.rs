//! Where each text of a translation stands, without translating any.
