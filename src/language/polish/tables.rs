//! Polish adjectives, prepositions and stand-ins.

use super::rules::RULES;
use crate::language::WordList;
use crate::language::features::Animacy;
use crate::language::slavic::{AdjectiveClass, Tables, cases};

#[rustfmt::skip]
pub static TABLES: Tables = Tables {
    rules: RULES,
    adjectives: &[
        AdjectiveClass { after: "kg", endings: "i iego iemu im im a iej ą ą ie ie ich im imi" },
        AdjectiveClass { after: "bcnpswz", endings: "i iego iemu im im ia iej ią ią ie ie ich im imi" },
        AdjectiveClass { after: "", endings: "y ego emu ym ym a ej ą ą e e ych ym ymi" },
    ],
    animate_plural: Animacy::Personal,
    personal_plurals: &[
        ("ony", "eni"), ("sny", "śni"), ("ny", "ni"), ("wy", "wi"), ("my", "mi"), ("by", "bi"), ("py", "pi"),
        ("sty", "ści"), ("ty", "ci"), ("dy", "dzi"), ("ki", "cy"), ("gi", "dzy"), ("ry", "rzy"), ("ły", "li"),
        ("szy", "si"), ("chy", "si"), ("ży", "zi"),
    ],
    has_adjectives_after: true,
    has_paucal: false,
    prepositions: &[
        (WordList("bez dla do od ode oprócz obok podczas spoza sprzed spośród według wewnątrz wobec wokół wśród zamiast"),
            cases![Genitive]),
        (WordList("dzięki ku przeciw przeciwko wbrew"), cases![Dative]),
        (WordList("przez poprzez"), cases![Accusative]),
        (WordList("przy"), cases![Locative]),
        (WordList("w we na o po"), cases![Locative Accusative]),
        (WordList("z ze"), cases![Genitive Instrumental]),
        (WordList("między pomiędzy nad pod ponad poza przed"), cases![Instrumental Accusative]),
        (WordList("za"), cases![Instrumental Accusative Genitive]),
    ],
    determiners: WordList(
        "ta te tego temu tym tej tą tych tymi jedna jedne jednego jednym jednej jedną żadna żadne żadnego żadnym żadnej \
         żadnych każdy każda każde każdego każdemu każdym każdej każdą wszystkie wszystkich wszystkim wszystkimi \
         samego samym samej samą swojego swoim swojej swoją twojego twoim twojej twoją",
    ),
    conjunctions: WordList("i lub albo oraz ani czy bądź"),
    few: WordList("dwa dwie trzy cztery"),
    before_dative: WordList("przypis przydziel przyzna przekaz nada odpowiada podlega pozw zezw umożliw udostępn równ zapobie"),
    infinitive_endings: WordList("ać eć ić yć uć ąć"),
    stand_ins: &[
        ("system", "system"), ("program", "program"), ("document", "dokument"), ("project", "projekt"),
        ("method", "metoda"), ("platform", "platforma"), ("machine", "maszyna"), ("strategy", "strategia"),
        ("station", "stacja"), ("institution", "instytucja"), ("street", "ulica"), ("border", "granica"),
        ("city", "miasto"), ("word", "słowo"), ("device", "urządzenie"), ("museum", "muzeum"),
        ("student", "student"), ("customer", "klient"), ("author", "autor"), ("tiger", "tygrys"),
    ],
    adjective_stand_ins: &[("modern", "nowoczesny"), ("normal", "normalny"), ("special", "specjalny")],
};
