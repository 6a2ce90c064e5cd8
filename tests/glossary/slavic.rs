//! Polish and Russian: paradigms, and the case that a sentence gives a form which serves for several.

use termweave::Gender::{Feminine, Masculine};
use termweave::PartOfSpeech::{Adjective, Noun};
use termweave::language::analysis::Analyser;
use termweave::language::features::Animacy;
use termweave::language::grammar::Grammar;
use termweave::language::lexicon::{Lexicon, LexiconWriter, Tag};
use termweave::{Term, language};

use crate::paradigms::{assert_has, paradigm};

fn lexicon() -> Lexicon {
    let (mut writer, thing, man) =
        (LexiconWriter::default(), Tag::Noun(Masculine), Tag::AnimateNoun(Masculine));
    for (tag, forms) in [
        (thing, "plik pliku plikowi plik plikiem pliku pliki plików plikom pliki plikami plikach"),
        (
            thing,
            "pilot pilota pilotowi pilot pilotem pilocie piloty pilotów pilotom piloty pilotami pilotach",
        ),
        (
            man,
            "pilot pilota pilotowi pilota pilotem pilocie piloci pilotów pilotom pilotów pilotami pilotach",
        ),
        (
            man,
            "trener trenera trenerowi trenera trenerem trenerze trenerzy trenerów trenerom trenerów trenerami trenerach",
        ),
        (Tag::Noun(Feminine), "opcja opcji opcji opcję opcją opcji opcje opcji opcjom opcje opcjami opcjach"),
        (thing, "файл файла файлу файл файлом файле файлы файлов файлам файлы файлами файлах"),
        (thing, "счёт счёта счёту счёт счётом счёте счета счетов счетам счета счетами счетах"),
    ] {
        let forms = Vec::from_iter(forms.split(' '));
        writer.add(forms[0], tag, &forms[1..]);
    }
    Lexicon::parse(writer.finish("Written for this test.").into_bytes()).unwrap()
}

#[test]
fn rules_decline_a_phrase_with_its_adjectives() {
    for (tag, text, wanted) in [
        (
            "pl",
            "karta sieciowa",
            "locative: karcie sieciowej; accusative: kartę sieciową; genitive plural: kart sieciowych",
        ),
        ("pl", "niski przycisk", "instrumental: niskim przyciskiem; plural: niskie przyciski"),
        ("pl", "użytkownik lokalny", "accusative: użytkownika lokalnego; plural: użytkownicy lokalni"),
        ("pl", "dostęp do sieci", "locative: dostępie do sieci"),
        ("pl", "adres IP", "genitive: adresu IP"),
        ("ru", "учётная запись", "instrumental: учётной записью; after two: учётные записи"),
        ("ru", "жёсткий диск", "genitive: жёсткого диска; after two: жёстких диска; plural: жёсткие диски"),
        (
            "ru",
            "новый пользователь",
            "accusative: нового пользователя; accusative plural: новых пользователей",
        ),
        ("ru", "папка", "accusative: папку; genitive plural: папок"),
        ("ru", "тип переменной", "dative: типу переменной"),
        ("ru", "IP-адрес", "locative: IP-адресе"),
    ] {
        assert_has(&paradigm(tag, text, Noun, Grammar::NONE, None), wanted);
    }
}

#[test]
fn an_adjective_has_a_form_for_each_gender_and_case() {
    for (tag, text, wanted) in [
        (
            "pl",
            "szybki",
            "feminine: szybka; neuter: szybkie; feminine genitive: szybkiej; animate plural: szybcy",
        ),
        ("ru", "внешняя", "singular: внешний; feminine accusative: внешнюю; animate accusative: внешнего"),
    ] {
        assert_has(&paradigm(tag, text, Adjective, Grammar::NONE, None), wanted);
    }
}

#[test]
fn animacy_comes_from_the_lexicon_or_from_the_users_forms() {
    let lexicon = lexicon();
    let animacy = |text, forms: &[(&str, &str)]| {
        let forms = forms.iter().map(|&(name, form)| (name.into(), form.into())).collect();
        paradigm("pl", text, Noun, &Grammar { forms, ..Grammar::default() }, Some(&lexicon)).animacy.unwrap()
    };
    assert_eq!(animacy("pilot", &[]), Animacy::Inanimate);
    assert_eq!(animacy("pilot", &[("plural", "piloci")]), Animacy::Personal);
    assert_eq!(animacy("kontener", &[]), Animacy::Inanimate);
    assert_eq!(animacy("supertrener", &[]), Animacy::Personal);
    assert_eq!(animacy("bot", &[("accusative", "bota")]), Animacy::Animate);
}

#[test]
fn a_target_in_the_plural_stays_there_and_may_be_spelled_without_dots() {
    let lexicon = lexicon();
    let plural = paradigm("pl", "opcje", Noun, Grammar::NONE, Some(&lexicon));
    assert!(plural.cells.iter().all(|cell| cell.is_plural()));
    assert_has(&plural, "locative plural: opcjach");
    assert_has(
        &paradigm("ru", "счёт", Noun, Grammar::NONE, Some(&lexicon)),
        "genitive: счёта; plural: счета",
    );
    assert_has(
        &paradigm("ru", "счет", Noun, Grammar::NONE, Some(&lexicon)),
        "genitive: счета; plural: счета",
    );
}

#[test]
fn the_words_before_a_form_tell_which_of_its_cases_is_meant() {
    let lexicon = lexicon();
    for (tag, text, is_plural, wanted) in [
        ("pl", "Błąd w pliku", false, "locative"),
        ("pl", "Błąd w nazwie pliku", false, "genitive"),
        ("pl", "Zapisz w tym nowym pliku", false, "locative"),
        ("pl", "Błąd w nazwie lub pliku", false, "genitive, locative"),
        ("pl", "Lista dostępnych opcji", false, "genitive plural"),
        ("pl", "Dzięki opcji", false, "dative"),
        ("pl", "Przypisz wartość opcji", false, "genitive, dative"),
        ("pl", "Wybrano 7 opcji", true, "genitive plural"),
        ("ru", "Удалено 3 файла", true, "after two"),
        ("ru", "Строка 3 файла", false, "genitive"),
    ] {
        let analyser = Analyser::new(language::of("en"), language::of(tag), Some(&lexicon)).unwrap();
        let (before, word) = text.split_at(text.rfind(' ').unwrap() + 1);
        let readings = analyser.noun_readings_after(before, word, is_plural, true);
        let names = Vec::from_iter(readings.iter().flat_map(|(_, cells)| cells).map(|cell| cell.name()));
        assert_eq!(names.join(", "), wanted, "{text}");
    }
}

#[test]
fn a_form_that_cannot_follow_its_preposition_is_put_right() {
    let noun = paradigm("pl", "karta", Noun, Grammar::NONE, None);
    for (before, form, wanted) in [
        ("Wróć do ", "karcie", Some("karty")),
        ("Jest na ", "kartom", Some("kartach")),
        ("Przejdź na ", "kartę", None),
    ] {
        let (sentence, morphology) = (format!("{before}{form}"), language::of("pl").morphology().unwrap());
        let edits = morphology.fit(&noun, &sentence, before.len()..sentence.len(), &|_| true);
        assert_eq!(edits.first().map(|(_, form)| form.as_str()), wanted, "{sentence}");
    }
}

#[test]
fn a_polish_source_has_its_term_in_any_case() {
    for (term, forms, others) in [
        ("system", "systemu systemie systemem systemach", "systemowy syst"),
        ("błąd", "błędu błędzie błędów", "błędny"),
        ("okno", "oknie okien oknami", "oko"),
        ("wtyczka", "wtyczce wtyczek wtyczkę", "wtyk"),
        ("karta", "karcie kart", "kark kara"),
    ] {
        let terms = [Term::new(term, "x").stemmed(true)];
        let found = |text| {
            termweave::glossary::find_terms(text, "pl", &terms, &[])
                .unwrap()
                .iter()
                .any(|own| own.span.is_some())
        };
        assert_eq!(forms.split(' ').find(|form| !found(form)), None);
        assert_eq!(others.split(' ').find(|word| found(word)), None);
    }
}
