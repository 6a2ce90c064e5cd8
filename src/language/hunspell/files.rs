//! A dictionary's two files.

use std::borrow::Cow;
use std::ops::Deref;

use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;
use regex::Regex;

use crate::Result;
use crate::error::error;

/// No word is longer, and the search for compounds is slow on endless ones. In bytes.
pub(super) const LONGEST_WORD: usize = 100;
/// Hunspell lets flags be numbered from 0, as the Turkish ones are, and the library does not. That one becomes this.
const SPARE_FLAG: u16 = 65_000;

pub struct Files {
    pub(super) affixes: String,
    /// As the file has them.
    pub(super) stems: Box<dyn Deref<Target = [u8]> + Send + Sync>,
    pub(super) encoding: &'static Encoding,
    flag_zero: Option<Regex>,
}

impl Files {
    /// The affix file names the encoding of both.
    pub fn new(affixes: &[u8], stems: impl Deref<Target = [u8]> + Send + Sync + 'static) -> Result<Self> {
        let label = affixes.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET"));
        let label = label.map(|label| String::from_utf8_lossy(label).trim().replace("microsoft-", ""));
        let encoding = match &label {
            Some(label) => Encoding::for_label(label.as_bytes())
                .ok_or_else(|| error!(Unsupported, "its encoding `{label:.20}` is not known"))?,
            None => UTF_8,
        };
        let has_flag_zero =
            ["FLAG num", "\nSFX 0 "].iter().all(|own| memmem::find(affixes, own.as_bytes()).is_some());
        let flag_zero = has_flag_zero.then(|| Regex::new(r"(/|,|\nSFX )0(?-u:\b)").expect("it is valid"));
        let files = Self { affixes: String::new(), stems: Box::new(stems), encoding, flag_zero };
        Ok(Self { affixes: files.decode(affixes).into_owned(), ..files })
    }

    /// Some lines of either file, as the library can read them.
    pub(super) fn decode<'b>(&self, lines: &'b [u8]) -> Cow<'b, str> {
        let text = self.encoding.decode(lines).0;
        match &self.flag_zero {
            Some(zero) => zero.replace_all(&text, format!("${{1}}{SPARE_FLAG}")).into_owned().into(),
            None => text,
        }
    }

    /// A checker that knows only the affixes.
    pub(super) fn without_entries(&self) -> Result<spellbook::Dictionary> {
        spellbook::Dictionary::new(&self.affixes, "1\n")
            .map_err(|cause| error!(InvalidData, "it is no Hunspell dictionary: {cause}"))
    }
}
