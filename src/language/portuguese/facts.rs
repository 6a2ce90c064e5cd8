//! Portuguese negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("não|nunca|jamais"),
    lone_negators: Words::new("nem|nenhum*|ninguém|nada"),
    opposites: Words::new("impossíve*|in(válid|visíve|disponíve|comum|corret)*"),
    negatives: Words::new(
        "nenhum*|nada|ninguém|nem|sem|i[nmlr]*(ve[il]s?|[ai]d[oa]s?|entes?|iv[oa]s?|et[oa]s?|a[il]s?|az|\
         dade)|des*|falh*|falt*|ausen*|ausên*|apenas|só|somente|mal|pouc*|exceto|vazi*|errad*|erro|recus*|\
         negad*|neg[ao][ur]?|proib*|imped*|evit*|ignor*|ocult*|deix*|vez|fora|\
         rar[oa]*",
    ),
    multipliers: Words::new("mil|[mb]ilh(ão|ões)|de|us"),
    afternoon: Words::new("tarde|noite"),
    has_24_hours: true,
    weighing: Words::new("pes[ao]*"),
    measures: &[
        (Dollar, "dólar"),
        (Euro, "euro. euros."),
        (Pound, "libra"),
        (Sterling, "esterlin"),
        (Yen, "iene yen"),
        (Mile, "milha. milhas."),
        (Kilometre, "quilômetr quilómetr"),
        (Foot, "pé. pés."),
        (Metre, "metro"),
        (Inch, "polegada"),
        (Centimetre, "centímetr"),
        (Millimetre, "milímetr"),
        (Kilogram, "quilo quilograma"),
        (Gram, "grama"),
        (Milligram, "miligrama"),
        (Gallon, "galão galões"),
        (Litre, "litro"),
        (Millilitre, "mililitro"),
        (Celsius, "celsius centígrad"),
        (Fahrenheit, "fahrenheit"),
    ],
};
