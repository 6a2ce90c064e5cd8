//! French negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("pas|jamais|*aucune?|rien"),
    lone_negators: Words::new("ni"),
    opposites: Words::new("impossibles?|in(valide|connu|visible|disponible|habituel)*"),
    negatives: Words::new(
        "ne|n'*|non|ni|nul*|personne|guère|sans|(*')?i[nmlr]*(bles?|ée?s?|ue?s?|ifs?|ives?|[ae]nte?s?|ides?|\
         ecte?s?|ets?|ètes?|ale?s?|aux|ité)|dés*|mal|mauvais*|mé[cf]*|(*')?éch[eo]*|manqu*|(*')?absen*|faute|\
         peu|seul*|sauf|hors|vides?|refus*|(*')?interdi*|(*')?empêch*|(*')?évit*|(*')?ignor*|(*')?exclu*|\
         masqu*|cess*|(*')?erreur*|plutôt|lieu|\
         rare*",
    ),
    multipliers: Words::new("mille|[mb]illions?|milliards?|de|d"),
    afternoon: Words::new("midi|*soir*|nuit"),
    has_24_hours: true,
    weighing: Words::new("p[eè]s(e|ai|an|é)*|poids|lourd*"),
    measures: &[
        (Dollar, "dollar"),
        (Euro, "euro. euros."),
        (Pound, "livre"),
        (Sterling, "sterling"),
        (Yen, "yen"),
        (Mile, "mile. miles. milles."),
        (Kilometre, "kilomètre"),
        (Foot, "pied. pieds."),
        (Metre, "mètre"),
        (Inch, "pouce"),
        (Centimetre, "centimètre"),
        (Millimetre, "millimètre"),
        (Kilogram, "kilo kilogram"),
        (Gram, "gramme"),
        (Milligram, "milligramme"),
        (Gallon, "gallon"),
        (Litre, "litre"),
        (Millilitre, "millilitre"),
        (Celsius, "celsius"),
        (Fahrenheit, "fahrenheit"),
    ],
};
