//! Reads gettext's compiled catalogues.

use super::loader::Loader;
use super::po;
use crate::Result;
use crate::error::{ensure, error};
use crate::text::encoding::decode;
use crate::text::po::{Entry, Field, Keyword, charset};

const MAGIC: u32 = 0x9504_12DE;
/// It parts a message's context from its text.
const CONTEXT_END: char = '\u{4}';

struct Catalogue<'b> {
    bytes: &'b [u8],
    number_from: fn([u8; 4]) -> u32,
}

impl<'b> Catalogue<'b> {
    fn new(bytes: &'b [u8]) -> Option<Self> {
        let mut orders = [u32::from_le_bytes, u32::from_be_bytes].into_iter();
        let start = *bytes.first_chunk()?;
        Some(Self { bytes, number_from: orders.find(|order| order(start) == MAGIC)? })
    }

    fn number(&self, at: usize) -> Option<usize> {
        Some((self.number_from)(*self.bytes.get(at..)?.first_chunk()?) as usize)
    }

    /// The source and the translation of a message.
    fn message(&self, nth: usize) -> Option<[&'b [u8]; 2]> {
        let string = |table: usize| {
            let row = self.number(table)? + 8 * nth;
            self.bytes.get(self.number(row + 4)?..)?.get(..self.number(row)?)
        };
        Some([string(12)?, string(16)?])
    }
}

pub fn is_mo(bytes: &[u8]) -> bool {
    Catalogue::new(bytes).is_some()
}

pub fn read(bytes: &[u8], loader: &mut Loader) -> Result<()> {
    let cut_off = || error!(InvalidData, "the compiled catalogue is cut off or damaged");
    let catalogue = Catalogue::new(bytes).ok_or_else(cut_off)?;
    let (mut encoding, mut header, mut total) = (loader.options.encoding.clone(), po::Header::default(), 0);
    for nth in 0..catalogue.number(8).ok_or_else(cut_off)? {
        let [source, translation] = catalogue.message(nth).ok_or_else(cut_off)?;
        // Strings that overlap could make a small file take any time.
        total += source.len() + translation.len();
        ensure!(total <= bytes.len(), InvalidData, "the compiled catalogue is damaged: its strings overlap");
        if source.is_empty() && encoding.is_none() {
            let quoted = translation.split(|&byte| byte == b'\n').map(|line| [b"\"", line].concat());
            encoding = quoted.into_iter().find_map(|line| charset(&line).map(str::to_owned));
        }
        let forms = |string: &[u8]| {
            let decoded = string
                .split(|&byte| byte == 0)
                .map(|form| decode(form, encoding.as_deref().or(Some("UTF-8")), &[]));
            decoded.map(|form| Ok(form?.text.into_owned())).collect::<Result<Vec<_>>>()
        };
        let entry = forms(source).and_then(|sources| Ok(entry(sources, forms(translation)?)));
        po::add(&entry.map_err(|cause| cause.at(format_args!("message {}", nth + 1)))?, &mut header, loader)?;
    }
    Ok(())
}

fn entry(sources: Vec<String>, translations: Vec<String>) -> Entry<'static> {
    let (context, singular) = sources[0]
        .split_once(CONTEXT_END)
        .map_or((None, &*sources[0]), |(context, text)| (Some(context), text));
    let sources = [
        (Keyword::Context, context),
        (Keyword::Singular, Some(singular)),
        (Keyword::Plural, sources.get(1).map(|own| &**own)),
    ];
    let sources = sources.into_iter().filter_map(|(keyword, text)| Some((keyword, text?.to_owned())));
    let fields = sources.chain(translations.into_iter().map(|text| (Keyword::Translation, text)));
    Entry {
        comments: Vec::new(),
        fields: fields.map(|(keyword, text)| Field { keyword, text, span: 0..0 }).collect(),
    }
}
