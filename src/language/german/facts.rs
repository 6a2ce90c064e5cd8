//! German negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("nicht|nichts|kein*|nie|niemals|niemand*"),
    lone_negators: Words::new("weder"),
    opposites: Words::new("un(möglich|gültig|bekannt|sicher|sichtbar|wahrscheinlich|gewöhnlich)*"),
    negatives: Words::new(
        "un[a-ce-rv-z]*|und[a-z]+*|uns[^e]*|unt[^e]*|*los|*lose*|*frei*|*fehl*|miss*|nicht*|in[aekotv]*(iv|\
         ent|bel|ekt|al)*|il(leg)*|irr*|de(aktiv|s)*|ohne|weder|nirgend*|nein|kaum|erst|nur|*wenig*|außer*|\
         statt|anstatt|falsch*|leer*|*scheiter*|verweiger*|weiger*|ablehn*|abgelehnt|lehn*|verbot*|verbiet*|\
         verhinder*|vermeid*|ausgeschlossen|ausblend*|ausgeblendet|ignorier*|mangel*|egal|zwar|\
         selten*|geschweige|schweigen",
    ),
    multipliers: Words::new("tausend|million(en)?|milliarden?|billion(en)?|mio|mrd|us"),
    afternoon: Words::new("*nachmittag*|*abend*|*nacht|*nachts"),
    has_24_hours: true,
    weighing: Words::new("wieg*|wog*|*gewicht*|schwer*"),
    measures: &[
        (Dollar, "dollar"),
        (Euro, "euro. euros."),
        (Pound, "pfund"),
        (Yen, "yen"),
        (Mile, "meile"),
        (Kilometre, "kilometer stundenkilometer"),
        (Foot, "fuß."),
        (Metre, "meter"),
        (Inch, "zoll. inch"),
        (Centimetre, "zentimeter"),
        (Millimetre, "millimeter"),
        (Kilogram, "kilo kilogram"),
        (Gram, "gramm"),
        (Milligram, "milligramm"),
        (Gallon, "gallone"),
        (Litre, "liter. litern."),
        (Millilitre, "milliliter"),
        (Celsius, "celsius"),
        (Fahrenheit, "fahrenheit"),
    ],
};
