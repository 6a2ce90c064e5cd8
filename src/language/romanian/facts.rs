//! Romanian negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("nu|n"),
    lone_negators: Words::new("nici*|nimic|nimeni"),
    opposites: Words::new("imposibil*|in(valid|vizibil|disponibil|corect)*"),
    negatives: Words::new(
        "nici*|nimic|nimeni|nicăieri|deloc|fără|fara|ne[a-z]{4}*|non*|i[nmlr]*(bil|[iî]t|at|ent|iv|id|ect|et|\
         al)*|dez*|e[șşs](u|ec)*|lips*|absen*|doar|numai|abia|pu[țţt]in*|gre[șşs]*|go(l|al)*|refuz*|interzi*|\
         împiedic*|evit*|ignor*|exclu*|eroare|ascun*|\
         rar[eăi]?",
    ),
    multipliers: Words::new("mi[ei]|milio(n|ane)|miliarde?|de"),
    afternoon: Words::new("amiaz*|seara|seară|serii|noapte*"),
    has_24_hours: true,
    weighing: Words::new("cântăr*|greutat*"),
    measures: &[
        (Dollar, "dolar"),
        (Euro, "euro."),
        (Sterling, "lir sterlin"),
        (PoundOfWeight, "livre. livră. pfun"),
        (Yen, "yen"),
        (Mile, "mile. milă."),
        (Kilometre, "kilometr"),
        (Foot, "picioare"),
        (Metre, "metr"),
        (Inch, "inch inci. țoli ţoli"),
        (Centimetre, "centimetr"),
        (Millimetre, "milimetr"),
        (Kilogram, "kilo kilogram"),
        (Gram, "gram"),
        (Milligram, "miligram"),
        (Gallon, "galo"),
        (Litre, "litr"),
        (Millilitre, "mililitr"),
        (Celsius, "celsius"),
        (Fahrenheit, "fahrenheit"),
    ],
};
