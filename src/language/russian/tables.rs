//! Russian adjectives, prepositions and stand-ins.

use super::rules::RULES;
use crate::language::WordList;
use crate::language::features::Animacy;
use crate::language::slavic::{AdjectiveClass, Tables, cases};

#[rustfmt::skip]
pub static TABLES: Tables = Tables {
    rules: RULES,
    adjectives: &[
        AdjectiveClass { after: "гкхжш", endings: "ой ого ому им ом ая ой ую ой ое ие их им ими" },
        AdjectiveClass { after: "гкх", endings: "ий ого ому им ом ая ой ую ой ое ие их им ими" },
        AdjectiveClass { after: "жчшщ", endings: "ий его ему им ем ая ей ую ей ее ие их им ими" },
        AdjectiveClass { after: "шщ", endings: "ийся егося емуся имся емся аяся ейся уюся ейся ееся иеся ихся имся имися" },
        AdjectiveClass { after: "н", endings: "ий его ему им ем яя ей юю ей ее ие их им ими" },
        AdjectiveClass { after: "", endings: "ый ого ому ым ом ая ой ую ой ое ые ых ым ыми" },
        AdjectiveClass { after: "", endings: "ой ого ому ым ом ая ой ую ой ое ые ых ым ыми" },
    ],
    animate_plural: Animacy::Animate,
    personal_plurals: &[],
    has_adjectives_after: false,
    has_paucal: true,
    prepositions: &[
        (WordList("без вместо вне внутри вокруг для до из кроме около от после против среди у"), cases![Genitive]),
        (WordList("к ко благодаря согласно"), cases![Dative]),
        (WordList("через про сквозь"), cases![Accusative]),
        (WordList("над перед"), cases![Instrumental]),
        (WordList("при"), cases![Locative]),
        (WordList("в во на о об"), cases![Locative Accusative]),
        (WordList("с со"), cases![Instrumental Genitive]),
        (WordList("между"), cases![Instrumental Genitive]),
        (WordList("под"), cases![Instrumental Accusative]),
        // The genitive is that of `из-за`.
        (WordList("за"), cases![Instrumental Accusative Genitive]),
        (WordList("по"), cases![Dative Locative Accusative]),
    ],
    determiners: WordList(
        "этого этому этом этой того тому том той одного одному одном одной своего своему своем своей вашего вашему \
         вашем вашей всего всему всем всей",
    ),
    conjunctions: WordList("и или либо ни"),
    few: WordList("два две три четыре оба обе"),
    before_dative: WordList("присв назнач переда принадлеж соответств позвол разреш запре равн равен подлеж"),
    infinitive_endings: WordList("ать еть ить уть ыть ять ться"),
    stand_ins: &[
        ("document", "документ"), ("project", "проект"), ("product", "продукт"), ("method", "метод"),
        ("system", "система"), ("program", "программа"), ("machine", "машина"), ("strategy", "стратегия"),
        ("device", "устройство"), ("property", "свойство"), ("solution", "решение"),
        ("student", "студент"), ("programmer", "программист"), ("author", "автор"),
        ("woman", "женщина"), ("actress", "актриса"),
    ],
    adjective_stand_ins: &[("modern", "современный"), ("normal", "нормальный"), ("special", "специальный")],
};
