//! Which French words change with the sound that follows them.

use crate::language::WordList;
use crate::language::morphology::Shape;

/// Words that begin like these take no elision.
const ASPIRATED: WordList = WordList(
    "hach hack haie hain hall halo halt hamac hamb hame hanch hand hang hant harc hard hare hari harn harp hasa hât \
     haub haus haut havr hayo hern héros héris hers hêtr heurt hib hiér hoch hock hold holl homa hong hont hoqu hord \
     hors hot hou hub huit hurl hutt onz oui",
);

pub fn shape(text: &str) -> Shape {
    let text = text.to_lowercase();
    let begins_with_vowel = text.starts_with(|c| "aàâeéèêiîoôœuh".contains(c))
        && !ASPIRATED.words().any(|beginning| text.starts_with(beginning));
    if begins_with_vowel { Shape::BeginsWithVowel } else { Shape::Plain }
}
