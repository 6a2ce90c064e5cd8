//! What the rules change in a sentence whose noun gives way to another, and what they leave to the model.

use termweave::Gender::{self, Feminine, Masculine, Neuter};
use termweave::PartOfSpeech::Noun;
use termweave::language;
use termweave::language::analysis::Analyser;
use termweave::language::concord::{Change, Replacement, Tie};
use termweave::language::grammar::Grammar;
use termweave::language::lexicon::{Lexicon, LexiconWriter, Tag};

/// `nouns` have their gender, and `adjectives` are `masculine:feminine`.
fn lexicon(nouns: &[(&str, Gender)], adjectives: &str, verbs: &str) -> Lexicon {
    let mut writer = LexiconWriter::default();
    for &(noun, gender) in nouns {
        writer.add(noun, Tag::Noun(gender), &[]);
    }
    for (masculine, feminine) in adjectives.split(' ').filter_map(|pair| pair.split_once(':')) {
        writer.add(masculine, Tag::Adjective, &[]);
        writer.add(feminine, Tag::FeminineAdjective, &[]);
    }
    verbs.split(' ').for_each(|verb| writer.add(verb, Tag::Verb, &[]));
    Lexicon::parse(writer.finish("").into_bytes()).unwrap()
}

/// The sentence with `new` for the noun in braces, which is a plural after `{+`. A choice stands in brackets, and the
/// draft's own word comes first in it if that may stay.
fn replaced(tag: &str, lexicon: &Lexicon, marked: &str, new: &str) -> String {
    let (start, is_plural) = (marked.find('{').unwrap(), marked.contains("{+"));
    let text = marked.replace(['{', '+', '}'], "");
    let span = start..marked.find('}').unwrap() - 1 - usize::from(is_plural);
    let analyser = Analyser::new(language::of("en"), language::of(tag), Some(lexicon)).unwrap();
    let old = analyser.noun_readings(&text[span.clone()], is_plural, true);
    let new = analyser.paradigm("", new, Grammar::NONE, Noun).unwrap();
    let noun = Replacement {
        text: &text,
        span: span.clone(),
        kept: &Vec::from_iter(text.find("%d").map(|at| at..at + 2)),
        gender: old.first().and_then(|(own, _)| own.gender()),
        cells: &Vec::from_iter(old.iter().flat_map(|(_, cells)| cells).copied()),
        is_plural,
        may_have_pronoun: true,
        new: &new,
        dictionary: analyser.dictionary(),
    };
    let concord = analyser.morphology.concord(&noun).unwrap();
    let forms = concord.cells.iter().map(|&cell| new.cells[cell].text.value.clone()).collect();
    let mut changes = concord.changes;
    changes.push(Change { span, forms, tie: Tie::Certain });
    changes.sort_by_key(|change| (change.span.start, change.span.end));
    let mut revised = text.clone();
    for Change { span, mut forms, tie } in changes.into_iter().rev() {
        if tie == Tie::Open {
            forms.insert(0, text[span.clone()].to_owned());
        }
        forms.dedup();
        let space = if forms[0].ends_with(' ') { " " } else { "" };
        let choice =
            format!("[{}]{space}", Vec::from_iter(forms.iter().map(|form| form.trim_end())).join("|"));
        revised.replace_range(span, if forms.len() > 1 { &choice } else { &forms[0] });
    }
    revised
}

fn check(tag: &str, lexicon: &Lexicon, cases: &[(&str, &str, &str)]) {
    let found = Vec::from_iter(cases.iter().map(|(marked, new, _)| replaced(tag, lexicon, marked, new)));
    assert_eq!(found, Vec::from_iter(cases.iter().map(|case| case.2)));
}

#[test]
fn portuguese_words_beside_the_noun_change_and_those_of_another_noun_stay() {
    let nouns = [
        ("plano", Masculine),
        ("banco", Masculine),
        ("meta", Feminine),
        ("lei", Feminine),
        ("rol", Masculine),
    ];
    let lexicon = lexicon(&nouns, "claro:clara preciso:precisa antigo:antiga", "precisar");
    #[rustfmt::skip]
    check("pt", &lexicon, &[
        ("Todo o seu novo {plano} claro vem do banco antigo.", "meta", "Toda a sua nova meta clara vem do banco antigo."),
        ("Fale do {plano}.", "meta", "Fale da meta."),
        ("O {plano} de lei foi aprovado.", "meta", "A meta de lei foi [aprovado|aprovada]."),
        ("O {plano} tem mudado.", "meta", "A meta tem mudado."),
        ("A {lei} precisa de apoio.", "rol", "O rol [precisa|preciso] de apoio."),
        ("Veja os %d {+planos}.", "meta", "Veja as %d metas."),
        ("Leia um dos {+planos}.", "meta", "Leia [um|uma] das metas."),
        ("Pague a {banco} e feche-o.", "meta", "Pague a meta e feche-[o|a]."),
    ]);
}

#[test]
fn french_words_follow_the_gender_and_the_first_sound() {
    let nouns = [("film", Masculine), ("outil", Masculine), ("image", Feminine), ("lisière", Feminine)];
    let lexicon = lexicon(&nouns, "prochain:prochaine public:publique fait:faite", "faire");
    #[rustfmt::skip]
    check("fr", &lexicon, &[
        ("Près de l’{outil} public", "lisière", "Près de la lisière publique"),
        ("Du {film}", "image", "De l'image"),
        ("Voir son prochain {film} dans lequel", "image", "Voir sa prochaine image dans [lequel|laquelle]"),
        ("Voir ma {lisière}", "image", "Voir mon image"),
        ("Une liste d'{+images}", "lisière", "Une liste de lisières"),
        ("Le {film} fait rire", "lisière", "La lisière [fait|faite] rire"),
        ("Le {film} a changé", "lisière", "La lisière a changé"),
        ("Le {film} dure, s'il plaît", "lisière", "La lisière dure, [s'il|si elle] plaît"),
    ]);
}

#[test]
fn a_spanish_adjective_is_shortened_only_before_its_noun() {
    let lexicon = lexicon(&[("carpeta", Feminine), ("archivo", Masculine)], "bueno:buena", "");
    #[rustfmt::skip]
    check("es", &lexicon, &[
        ("Abra una buena {carpeta}", "archivo", "Abra un buen archivo"),
        ("Abra una {carpeta} buena", "archivo", "Abra un archivo bueno"),
    ]);
}

#[test]
fn german_words_keep_their_case() {
    let nouns = [("Karriere", Feminine), ("Weg", Masculine), ("Netz", Neuter), ("Zone", Feminine)];
    #[rustfmt::skip]
    check("de", &lexicon(&nouns, "", ""), &[
        ("Für seine lange {Karriere}", "Weg", "Für seinen langen Weg"),
        ("Sie hat ein großes {Netz}.", "Weg", "Sie hat [ein|einen] [großer|großen] Weg."),
        ("Er lebt in der {Zone}, in der es regnet.", "Netz", "Er lebt im Netz, in dem es regnet."),
        ("Mit großer {Karriere}", "Weg", "Mit großem Weg"),
        ("Zur {Zone}", "kurzer Weg", "Zum kurzen Weg"),
        ("Für das von den Firmen gebaute {Netz}", "Zone", "Für [das|die] von den Firmen gebaute Zone"),
        ("Das {Netz} ist alt, aber es hält.", "Zone", "Die Zone ist alt, aber [es|sie] hält."),
    ]);
}

#[test]
fn romanian_words_follow_the_article_and_the_case() {
    let nouns = [
        ("sistem", Neuter),
        ("metodă", Feminine),
        ("persoană", Feminine),
        ("individ", Masculine),
        ("act", Neuter),
    ];
    #[rustfmt::skip]
    check("ro", &lexicon(&nouns, "modern:modernă normativ:normativă", ""), &[
        ("Prețul unui {sistem} modern", "metodă", "Prețul unei metode moderne"),
        ("Vechiul {sistem} de lucru", "metodă", "Vechea metodă de lucru"),
        ("{Sistemul} firmei", "act normativ", "actul normativ al firmei"),
        ("{Sistemul} modern al firmei a căzut", "metodă", "metoda modernă a firmei a căzut"),
        ("Văd {persoana} pe care am iubit-o", "individ", "Văd individul pe care l-am iubit"),
    ]);
}

#[test]
fn a_german_compound_is_divided_between_two_listed_nouns() {
    let nouns = [
        ("Frieden", Masculine),
        ("Prozess", Masculine),
        ("Gas", Neuter),
        ("Preis", Masculine),
        ("Reis", Masculine),
    ];
    let lexicon = lexicon(&nouns, "", "");
    let analyser = Analyser::new(language::of("en"), language::of("de"), Some(&lexicon)).unwrap();
    let last =
        |word: &'static str| Some(&word[analyser.morphology.last_part(word, analyser.dictionary())?..]);
    assert_eq!(
        ["Friedensprozess", "Gaspreises", "Preis"].map(last),
        [Some("prozess"), Some("preises"), None]
    );
}
