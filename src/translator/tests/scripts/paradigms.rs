//! A model replays a human translation with another noun in the place of a term, which must come back in the
//! translator's form. `benches/paradigms/` runs this on real catalogues.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;

use super::super::scripted::planned;
use super::replay::{Replay, vocabulary};
use crate::language::dictionary::folded;
use crate::language::features::Features;
use crate::language::grammar::Grammar;
use crate::language::letters::capitalised;
use crate::language::morphology::{Morphology, Paradigm};
use crate::model::Lexicons;
use crate::request::Monitor;
use crate::translator::assemble::assemble;
use crate::translator::plan::build;
use crate::translator::schedule;
use crate::{PartOfSpeech, Request, Result, Term, TextKind, language};

/// What the model writes where no noun's form follows from the translator's.
const NO_NOUN: &str = "xyzzy";

/// A message in which a translator has used a term.
#[derive(Deserialize)]
struct Use {
    english: String,
    target: String,
    source: String,
    translation: String,
    /// The term in the source, and in the translation.
    words: String,
    form: String,
}

struct Trial<'a> {
    language: &'a str,
    lexicons: Lexicons,
    /// Those that the model would choose by itself.
    nouns: Vec<&'a str>,
}

impl Use {
    /// Where the form stands as a whole word.
    fn start(&self) -> usize {
        crate::text::words::find_whole(&self.translation, &self.form).next().map_or(0, |span| span.start)
    }

    /// The translation with another form, and that form as it stands there.
    fn with(&self, form: &str) -> (String, String) {
        let form =
            if self.form.starts_with(char::is_uppercase) { capitalised(form) } else { form.to_owned() };
        let mut text = self.translation.clone();
        text.replace_range(self.start()..self.start() + self.form.len(), &form);
        (text, form)
    }
}

impl Trial<'_> {
    fn morphology(&self) -> &'static dyn Morphology {
        language::of(self.language).morphology().expect("the language has a morphology")
    }

    fn paradigm(&self, noun: &str) -> Option<Paradigm> {
        let lexicon = self.lexicons.get(self.language).unwrap();
        self.morphology().paradigm(noun, PartOfSpeech::Noun, Grammar::NONE, false, lexicon.as_deref())
    }

    /// Another noun of the term's class, in a form that is right whichever of the `cells` the translator has meant.
    /// Of those, it is the one that says least about its case.
    fn own_noun(&self, case: &Use, term: &Paradigm, cells: &[Features]) -> Option<String> {
        let others = self.nouns.iter().filter(|noun| !noun.contains(' ') && !case.target.contains(**noun));
        let forms = others.filter_map(|noun| {
            let own = self.paradigm(noun)?;
            let form = own.text(*cells.first()?)?.to_owned();
            let is_right = cells.iter().all(|&cell| own.text(cell) == Some(&form))
                && self.morphology().agree_alike(&own, term, false, &case.translation[..case.start()])
                && !folded(&case.translation).contains(&form);
            is_right.then(|| (own.cells.iter().filter(|cell| cell.text.value == form).count(), form))
        });
        forms.max().map(|(_, form)| form)
    }

    /// For each way in which the source may have a stand-in, that stand-in's form in one of the `cells`.
    fn stand_ins(&self, case: &Use, term: &Paradigm, cells: &[Features]) -> Vec<(String, String)> {
        let Some(&cell) = cells.get(case.source.len() % cells.len().max(1)) else { return Vec::new() };
        let (english, mut found) = (language::of("en").syntax().unwrap(), Vec::new());
        for stand_in in self.morphology().stand_ins().iter().filter(|own| own.paradigm.is_like(term)) {
            let Some(form) = stand_in.paradigm.text(cell) else { continue };
            let read = [english.plural(&stand_in.english), stand_in.english.clone()];
            let read = read.into_iter().flat_map(|words| [capitalised(&words), words]);
            found.extend(
                read.filter(|words| !case.source.contains(words)).map(|words| (words, form.to_owned())),
            );
        }
        found
    }

    /// The model's first translation, and the result. A model that `knows_stand_ins` writes the one that it reads,
    /// in the right case. Any other only repeats itself.
    fn run(&self, case: &Use, knows_stand_ins: bool) -> [String; 2] {
        let Some(term) = self.paradigm(&case.target) else { return <_>::default() };
        let cells = term.cells.iter().filter(|cell| folded(&cell.text.value) == folded(&case.form));
        let cells = Vec::from_iter(cells.map(|cell| cell.features));
        let mut readings = if knows_stand_ins { self.stand_ins(case, &term, &cells) } else { Vec::new() };
        let own = self.own_noun(case, &term, &cells).unwrap_or(NO_NOUN.to_owned());
        readings.push((case.words.clone(), own.clone()));
        let written = Vec::from_iter(readings.iter().map(|(read, form)| (read.as_str(), case.with(form))));
        let mut script = Vec::from_iter(written.iter().map(|(read, (text, _))| (*read, text.as_str())));
        if !knows_stand_ins {
            script[0].0 = "";
        }
        let links = Vec::from_iter(written.iter().map(|(read, (_, form))| (*read, form.as_str())));
        [case.with(&own).0, self.translate(case, &script, &links)]
    }

    fn translate(&self, case: &Use, script: &[(&str, &str)], links: &[(&str, &str)]) -> String {
        let texts =
            script.iter().flat_map(|&(read, text)| [read, text]).chain([&*case.source, &case.translation]);
        let pieces =
            texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric())).map(|word| format!("▁{word}"));
        let letters = case
            .translation
            .chars()
            .chain(case.source.chars())
            .chain('!'..='~')
            .filter(|&c| c != ' ')
            .map(String::from);
        let words =
            vocabulary(BTreeSet::from_iter(pieces.chain(letters)).into_iter().map(|piece| (piece, -1.0)));
        let plain = Request::new("en", self.language, &case.source).kind(TextKind::Prose);
        let request =
            plain.clone().term(Term::new(&case.english, &case.target).stemmed(true).case_sensitive(false));
        let (profile, monitor) = (Arc::default(), Monitor::new(&request.control, Instant::now()));
        let direction = planned(&plain, &words, &profile).direction;
        let plan = build::plan(&request, None, direction, &self.lexicons, monitor).unwrap();
        let found = schedule::translate(&Replay { words: &words, script, links }, [&plan].into_iter());
        assemble(&plan, &found.into_iter().collect::<Result<Vec<_>>>().unwrap()).unwrap().text
    }
}

#[derive(Deserialize)]
struct Task {
    language: String,
    lexicons: PathBuf,
    nouns: Vec<String>,
    uses: Vec<Use>,
}

#[test]
#[ignore = "a measurement, which `make paradigms` runs"]
fn measure_on_human_text() {
    let task: Task =
        serde_json::from_slice(&std::fs::read(std::env::var("HUMAN_USES").unwrap()).unwrap()).unwrap();
    let (language, nouns) = (&task.language, task.nouns.iter().map(String::as_str).collect());
    let trial = Trial { language, lexicons: Lexicons::in_folder(task.lexicons), nouns };
    let letters = |text: &str| folded(text).replace(|c: char| !c.is_alphanumeric(), "");
    let (mut right, mut with_noun, mut right_alone) = (0, 0, 0);
    for case in &task.uses {
        let is_right = |text: &str| letters(text) == letters(&case.translation);
        let [draft, text] = trial.run(case, true);
        if is_right(&text) {
            right += 1;
        } else {
            println!(
                "  {}\n    model: {draft}\n    ours:  {text}\n    human: {}",
                case.source, case.translation
            );
        }
        if !draft.is_empty() && !folded(&draft).contains(NO_NOUN) {
            with_noun += 1;
            right_alone += usize::from(is_right(&trial.run(case, false)[1]));
        }
    }
    let percent = |part: usize, whole: usize| 100.0 * part as f32 / whole as f32;
    println!(
        "{language}: the replay has {:.1}% right. In {with_noun} the model has a noun of the term's class, which alone gives {:.1}%",
        percent(right, task.uses.len()),
        percent(right_alone, with_noun)
    );
}

#[test]
fn a_stand_in_tells_the_case_and_the_number_that_the_sentence_wants() {
    let cases = [
        ("pl", "key", "zamek", "Remove it from the [key].", "Usuń to z [zamku]."),
        ("pl", "tab", "karta sieciowa", "It is on the [tab].", "To jest na [karcie sieciowej]."),
        ("pl", "option", "opcja", "There are 7 [options].", "Jest 7 [opcji]."),
        ("pl", "user", "użytkownik lokalny", "The [users] are waiting.", "[Użytkownicy lokalni] czekają."),
        ("ru", "folder", "домашний каталог", "It has 3 [folders].", "Там 3 [домашних каталога]."),
        ("ru", "error", "ошибка", "Show the [error] list.", "Показать список [ошибок]."),
        ("ru", "user", "пользователь", "Add a [user].", "Добавить [пользователя]."),
    ];
    for (language, english, target, source, translation) in cases {
        let [words, form] =
            [source, translation].map(|text| text.split(['[', ']']).nth(1).unwrap().to_owned());
        let [source, translation] = [source, translation].map(|text| text.replace(['[', ']'], ""));
        let case = Use { english: english.into(), target: target.into(), source, translation, words, form };
        let trial = Trial { language, lexicons: Lexicons::default(), nouns: Vec::new() };
        assert_eq!(trial.run(&case, true)[1], case.translation);
    }
}
