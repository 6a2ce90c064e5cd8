//! English negations, currencies and units.

use crate::language::facts::Measure::*;
use crate::language::facts::{FactWords, Words};

pub static WORDS: FactWords = FactWords {
    negators: Words::new("not|cannot|never|no|nothing|nobody|*n't"),
    lone_negators: Words::new("nor|neither|none|nowhere"),
    opposites: Words::new(
        "un([a-ce-hj-z]|d[^e]|de[^r]|i[nm])*([ai]ble|ful|al|ant|ent|ly|ous|ary|ive|ar)|un(common|safe|true|known|fair|happy|\
         aware|sure|clear|like|used|limited|related|expected|supported)|im(possible|probable|practical)|\
         in(visible|valid|correct|active|accurate|complete|secure)|in(access|compat|suffic|signific|frequen|consist)*|\
         illegal|irrelevant|disabled",
    ),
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
    afternoon: Words::new("afternoons?|evenings?|nights?|tonight"),
    has_24_hours: false,
    weighing: Words::new("weigh*|heavy|heavier|ounces?|overweight|lighter|fat|kg|kilo*"),
    measures: &[
        (Dollar, "dollar buck. bucks."),
        (Euro, "euro. euros."),
        (Pound, "pound"),
        (Sterling, "sterling"),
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
