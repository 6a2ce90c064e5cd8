//! Romanian negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("nu|n"),
    negatives: Words::new(
        "nici*|nimic|nimeni|nicăieri|deloc|fără|fara|ne[a-z]{4}*|non*|i[nmlr]*(bil|[iî]t|at|ent|iv|id|ect|et|\
         al)*|dez*|e[șşs](u|ec)*|lips*|absen*|doar|numai|abia|pu[țţt]in*|gre[șşs]*|go(l|al)*|refuz*|interzi*|\
         împiedic*|evit*|ignor*|exclu*|eroare|ascun*",
    ),
    multipliers: Words::new("mi[ei]|milio(n|ane)|miliarde?|de"),
    measures: &[
        (Dollar, "dolar"),
        (Euro, "euro."),
        (Pound, "lir"),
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
