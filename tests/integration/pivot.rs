//! Portuguese to German through English, on real weights.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use termweave::{
    Cancel, ErrorKind, Gender, Markup, Memory, MemoryOptions, MessageFormat, Request, SentencePair, Term,
    TermStatus, Translation, Translator,
};

use crate::support::*;

static PT_EN: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pivot");
    let _ = std::fs::remove_dir_all(&folder);
    termweave::import(firefox_files("pten"), &folder, &options()).unwrap();
    folder
});

static BOTH: LazyLock<Translator> =
    LazyLock::new(|| Translator::load_through_english(&*PT_EN, &*MODEL, &options()).unwrap());

fn portuguese(text: &str) -> Request {
    Request::new("pt", "de", text)
}

fn relayed(request: Request) -> Translation {
    BOTH.translate(&request).unwrap()
}

#[test]
fn terms_are_inflected_and_have_spans_in_the_two_outer_texts() {
    let source = "Feche a <b>válvula</b> agora. As bombas estão paradas.";
    let valve = Term::new("válvula", "Schieber").gender(Gender::Masculine);
    let pump = Term::new("bomba", "Förderanlage").stemmed(true);
    let found =
        relayed(portuguese(source).markup(Markup::Html).term(valve).term(pump).n_best(3).alignment(true));
    assert!(
        found.text.contains("den <b>Schieber</b>") && found.text.contains("Förderanlagen"),
        "{}",
        found.text
    );
    for alternative in &found.n_best {
        for (term, words) in alternative.terms.iter().zip(["válvula", "bombas"]) {
            assert_eq!(&source[term.source_span.clone().unwrap()], words);
            assert!(alternative.text[term.target_span.clone().unwrap()].starts_with(&term.target));
        }
    }
    let now = found.alignment.iter().find(|link| &source[link.source.clone()] == "agora").unwrap();
    assert!(["jetzt", "nun"].contains(&&found.text[now.target.clone()]), "{}", found.text);
}

#[test]
fn a_word_that_the_english_drops_still_gets_its_term() {
    for word in ["o", "se", "que"] {
        let found = relayed(portuguese("Diz-se que o motor parou.").term(Term::new(word, "Qux")));
        assert!(found.terms.iter().all(|term| term.status == TermStatus::Applied), "{word}: {}", found.text);
    }
}

#[test]
fn placeholders_bans_branches_and_a_prefix_keep_their_guarantees() {
    let found = relayed(portuguese("%s apagou %d arquivos de {pasta}.").message_format(MessageFormat::None));
    let places = ["%s", "%d"].map(|own| found.text.find(own).unwrap());
    assert!(places.is_sorted() && found.text.contains("{pasta}"), "{}", found.text);

    assert!(relayed(portuguese("O carro é novo.")).text.contains("Auto"));
    assert!(!relayed(portuguese("O carro é novo.").forbid("Auto")).text.contains("Auto"));
    assert!(relayed(portuguese("O carro é novo.").prefix("Dieser Wa")).text.starts_with("Dieser Wa"));

    let found = relayed(portuguese("{n, plural, one {Você tem # mensagem} other {Você tem # mensagens}}"));
    assert!(
        found.text.starts_with("{n, plural, one {") && found.text.matches('#').count() == 2,
        "{}",
        found.text
    );
}

#[test]
fn three_decimals_do_not_become_thousands() {
    let text = relayed(portuguese("O fator é 1,125.")).text;
    assert!(!text.contains("1.125"), "{text}");
}

#[test]
fn a_memory_is_reused_and_followed() {
    let memory = Memory::new(&MemoryOptions::new("pt", "de")).unwrap();
    memory
        .add(
            "Abra a janela da cozinha antes do jantar.",
            "Öffnen Sie die Luke der Kombüse vor dem Abendessen.",
            "",
        )
        .unwrap();
    let memory = Arc::new(memory);
    let found =
        relayed(portuguese("Está calor. Abra a janela da cozinha antes do jantar.").memory(memory.clone()));
    assert!(found.text.ends_with(". Öffnen Sie die Luke der Kombüse vor dem Abendessen."), "{}", found.text);
    let found = relayed(portuguese("Abra a janela da cozinha antes do almoço.").memory(memory));
    assert!(found.text.contains("Kombüse") && !found.text.contains("Abendessen"), "{}", found.text);
    assert!(!found.matches[0].is_reused && found.matches[0].source.contains("jantar"));
}

#[test]
fn each_request_of_a_batch_takes_its_own_way_or_fails_alone() {
    let cancel = Cancel::new();
    cancel.cancel();
    let requests = [
        portuguese("Bom dia."),
        request(PUMP, &[]),
        Request::new("fi", "de", "Hei."),
        portuguese("Olá.").cancel(&cancel),
    ];
    let found = BOTH.translate_batch(&requests);
    assert_eq!(found[0].as_ref().unwrap(), &BOTH.translate(&requests[0]).unwrap());
    assert_eq!(found[1].as_ref().unwrap(), &TRANSLATOR.translate(&requests[1]).unwrap());
    let kinds = [2, 3].map(|nth| found[nth].as_ref().unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Unsupported, ErrorKind::Cancelled]);
    assert!(BOTH.score(&[SentencePair::new("pt", "de", "Olá.", "Hallo.")])[0].is_err());
}

#[test]
fn the_command_takes_two_models_with_a_comma() {
    let models = format!("--model={},{}", PT_EN.display(), MODEL.display());
    let arguments =
        ["translate", "--from=pt", "--to=de", &models, "--term=bomba=Förderanlage", "A bomba parou."];
    assert!(run(command().args(arguments), b"").success().starts_with("Die Förderanlage "));
}
