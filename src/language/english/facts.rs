//! English negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("not|cannot|never|no|nothing|nobody|*n't"),
    negatives: Words::new(
        "un[a-ce-hj-z]*|und[^e]*|unde[^r]*|unin*|unid*|unim*|non*|*less|i[nmlr]*(ble|bly|ate|ent|ant|ive|lid|\
         ect|ete|gal|lar|ure|per|ity)|dis*|mis*|without|none|neither|nor|nowhere|fail*|lack*|absen*|only|\
         until|few|little|hardly|barely|scarcely|yet|still|off|out|empty|free|den[iy]*|refus*|reject*|\
         declin*|prevent*|avoid*|stop*|ceas*|ignor*|omit*|skip*|hid*|block*|forbid*|prohibit*|ban|banned|\
         wrong*|bad*|poor*|except*|exclu*|rather|instead|regardless|whatever|however|but|too|before|ever|\
         lest|error*|problem*|trouble|doubt*|struggl*|short|far|zero|always|any*|keep|remain*|elusive|idle|\
         silent|intact|lost|gone|obsolete|expired|deprecated|optional|differ*",
    ),
    multipliers: Words::new("thousands?|[mb]illions?|trillions?|m|bn|of|us"),
    measures: &[
        (Dollar, "dollar buck. bucks."),
        (Euro, "euro. euros."),
        (Pound, "pound sterling"),
        (Yen, "yen"),
        (Mile, "mile. miles."),
        (Kilometre, "kilomet"),
        (Foot, "foot. feet."),
        (Metre, "metre meter"),
        (Inch, "inch. inches."),
        (Centimetre, "centimet"),
        (Millimetre, "millimet"),
        (Kilogram, "kilo kilogram"),
        (Gram, "gram. grams. gramme"),
        (Milligram, "milligram"),
        (Gallon, "gallon"),
        (Litre, "litre liter. liters."),
        (Millilitre, "millilit"),
        (Celsius, "celsius centigrade"),
        (Fahrenheit, "fahrenheit"),
    ],
};
