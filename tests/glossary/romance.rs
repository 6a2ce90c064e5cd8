//! The tables of English and the Romance languages, without a lexicon.

use termweave::Gender::{Feminine, Masculine};
use termweave::PartOfSpeech::{self, Adjective, Noun, Verb};
use termweave::language;
use termweave::language::grammar::Grammar;
use termweave::language::morphology::{Exchange, Paradigm};

fn paradigm(tag: &str, text: &str, class: PartOfSpeech) -> Paradigm {
    language::of(tag).morphology().unwrap().paradigm(text, class, Grammar::NONE, false, None).unwrap()
}

#[test]
fn a_noun_has_its_gender_and_a_plural_that_matches_it_in_a_source() {
    for (tag, singular, gender, plural) in [
        ("pt", "conexão remota", Some(Feminine), "conexões remotas"),
        ("pt", "painel de controle", Some(Masculine), "painéis de controle"),
        ("pt", "imagem útil", Some(Feminine), "imagens úteis"),
        ("pt", "mapa", Some(Masculine), "mapas"),
        ("pt", "valor padrão", Some(Masculine), "valores padrão"),
        ("es", "sesión activa", Some(Feminine), "sesiones activas"),
        ("es", "luz", Some(Feminine), "luces"),
        ("es", "volumen", Some(Masculine), "volúmenes"),
        ("it", "banca dati", Some(Feminine), "banche dati"),
        ("it", "problema tecnico", Some(Masculine), "problemi tecnici"),
        ("en", "bill of lading", None, "bills of lading"),
        ("en", "selection criterion", None, "selection criteria"),
        ("en", "roof", None, "roofs"),
    ] {
        let noun = paradigm(tag, singular, Noun);
        assert_eq!((noun.gender(), &*noun.cells[1].text.value), (gender, plural));
        let rules = language::of(tag);
        for (base, word) in singular.split(' ').zip(plural.split(' ')).filter(|(base, word)| base != word) {
            assert!(rules.is_form_of(base, word) && rules.stem(base) == rules.stem(word), "{word}");
        }
    }
    assert!(!language::of("pt").is_form_of("porta", "porto"));
}

#[test]
fn verbs_and_adjectives_keep_their_sound() {
    for (tag, word, class, forms) in [
        ("pt", "carregar", Verb, "carrega carregue carregadas carregou"),
        ("pt", "inserir", Verb, "insere insira inserido"),
        ("pt", "excluir", Verb, "exclui exclua excluídos"),
        ("pt", "português", Adjective, "portugueses portuguesa portuguesas"),
        ("es", "cerrar", Verb, "cierra cierre cerramos cerrada"),
        ("es", "establecer", Verb, "establece establezca"),
        ("it", "caricare", Verb, "carica carichi caricherà caricate"),
        ("it", "copiare", Verb, "copi copiamo copierà"),
        ("it", "inserire", Verb, "inserisce inserisci inserito"),
        ("en", "submit", Verb, "submits submitted submitting"),
        ("en", "edit", Verb, "edited editing"),
    ] {
        let cells = paradigm(tag, word, class).cells;
        for form in forms.split(' ') {
            assert!(cells.iter().any(|cell| cell.text.value == form), "{form}");
        }
    }
}

#[test]
fn a_determiner_follows_the_gender_and_the_first_sound() {
    for (tag, before, old, new, wanted) in [
        ("pt", "Passe pela ", "porta", "arquivo", "Passe pelo "),
        ("es", "Tamaño del ", "archivo", "carpeta", "Tamaño de la "),
        ("es", "Abra la ", "carpeta", "área", "Abra el "),
        ("it", "Nome della ", "cartella", "strumento", "Nome dello "),
        ("it", "Apri il ", "pacchetto", "archivio", "Apri l'"),
        ("fr", "Nom de l'", "outil", "machine", "Nom de la "),
        ("en", "Use a ", "table", "SQL view", "Use an "),
        ("en", "Use an ", "account", "user", "Use a "),
    ] {
        let [old, new] = [old, new].map(|noun| paradigm(tag, noun, Noun));
        let cells = [old.cells[0].features];
        let exchange = Exchange { before, after: ".", old: &old, new: &new, cells: &cells, is_plural: false };
        let refits = language::of(tag).morphology().unwrap().refit(&exchange);
        assert_eq!(Vec::from_iter(refits.iter().map(|refit| &refit.before)), [wanted]);
    }
}
