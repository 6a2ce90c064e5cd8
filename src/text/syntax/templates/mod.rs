//! The languages of templates in pages.
