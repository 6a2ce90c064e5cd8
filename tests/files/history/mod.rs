//! Any history of changes to a source, a person's edits of its translation, and runs loses nothing and leaves nothing stale.
//!
//! Each wording of a source has its own mark such as `w7`, which its translations keep. A machine's ends in `NEW`, and
//! each thing that a person writes has a mark such as `p3`.

mod kinds;

use std::collections::BTreeMap;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use regex::Regex;
use termweave::{FileOptions, UnitStatus};

use self::kinds::Kind::{self, *};
use crate::archive;
use crate::support::marked;

#[derive(Clone, Copy, Debug)]
enum Change {
    Add,
    Remove,
    Reword,
    Move,
    Relink,
    Respell,
    Correct,
    Comment,
    Delete,
    SwitchLineEnds,
    Run,
}

#[derive(Clone)]
struct Item {
    key: usize,
    wording: usize,
    link: usize,
}

struct Project {
    kind: Kind,
    items: Vec<Item>,
    is_respelled: bool,
    output: String,
    record: Vec<u8>,
    /// What a person has written, each with the wording that it translates.
    written: Vec<(String, Option<usize>)>,
    /// The wordings whose translations must have left the program.
    outdated: Vec<usize>,
    /// Those whose translations a person has deleted from a page.
    deleted: Vec<usize>,
    /// If a person has been at work since the last run: whether that was to delete.
    has_deleted: Option<bool>,
    counter: usize,
}

impl Project {
    fn next(&mut self) -> usize {
        self.counter += 1;
        self.counter
    }

    fn apply(&mut self, change: Change, place: usize) {
        // Only a model could tell which block is which after a person has both deleted and written some.
        if let Change::Correct | Change::Comment | Change::Delete = change {
            let deletes = matches!(change, Change::Delete);
            if self.is_page() && self.has_deleted == Some(!deletes) {
                self.run();
            }
            self.has_deleted = Some(deletes);
        }
        let (number, nth) = (self.next(), place % self.items.len().max(1));
        match change {
            Change::Add => self
                .items
                .insert(place % (self.items.len() + 1), Item { key: number, wording: number, link: number }),
            Change::Remove if self.items.len() > 1 => {
                let item = self.items.remove(nth);
                self.outdated.extend(self.is_listed(&item).then_some(item.wording));
            }
            Change::Remove => {}
            Change::Reword => {
                // A catalogue keeps the entry of the old wording, which its program no longer asks for.
                self.outdated.extend((!matches!(self.kind, Po | Qt)).then_some(self.items[nth].wording));
                self.items[nth].wording = number;
            }
            Change::Move => {
                let item = self.items.remove(nth);
                self.items.insert(place / 7 % (self.items.len() + 1), item);
            }
            Change::Relink => self.items[nth].link = number,
            Change::Respell => self.is_respelled ^= true,
            Change::Correct => self.correct(place, format!("p{number}")),
            Change::Comment => self.comment(place, format!("p{number}")),
            Change::Delete => self.delete(place),
            Change::SwitchLineEnds if self.output.contains('\r') => self.output.retain(|c| c != '\r'),
            Change::SwitchLineEnds => self.output = self.output.replace('\n', "\r\n"),
            Change::Run => self.run(),
        }
    }

    /// The output with blanks for all that its program does not show.
    fn shown(&self) -> String {
        pattern(self.hidden())
            .replace_all(&self.output, |found: &regex::Captures| " ".repeat(found[0].len()))
            .into_owned()
    }

    /// Each translation's wording, the bytes of its last mark, and all of it.
    fn translations(&self) -> Vec<(usize, std::ops::Range<usize>, String)> {
        let shown = self.shown();
        let found = pattern(r"\bw(\d+) [^\n]*?\.(?: (NEW|p\d+))+");
        found
            .captures_iter(&shown)
            .map(|own| (own[1].parse().unwrap(), own.get(2).unwrap().range(), own[0].to_owned()))
            .collect()
    }

    fn correct(&mut self, place: usize, mark: String) {
        let all = self.translations();
        let (wording, last, _) = all[place % all.len()].clone();
        let kept = self.output[last.clone()].replace("NEW", "");
        self.output.replace_range(last, format!("{kept} {mark}").trim_start());
        self.written.push((mark, Some(wording)));
    }

    /// Deletes a machine's block of a page, with its blank line.
    fn delete(&mut self, place: usize) {
        let blocks = pattern(r"(?m)^[^\n]*\bw(\d+) [^\n]*NEW[^\n]*\n(?:\r?\n)?");
        let found = blocks
            .captures_iter(&self.output)
            .map(|own| (own.get(0).unwrap().range(), own[1].parse().unwrap()));
        let found = Vec::from_iter(found);
        // With none left, the output would count as empty.
        if self.is_page() && !matches!(self.kind, Srt | Vtt) && found.len() > 2 {
            let (span, wording) = found[place % found.len()].clone();
            self.output.replace_range(span, "");
            self.deleted.push(wording);
        }
    }

    fn comment(&mut self, place: usize, mark: String) {
        let (starts, comment) = self.addition(&mark);
        let places = Vec::from_iter(pattern(starts).find_iter(&self.output).map(|found| found.start()));
        if let Some(&at) = places.get(place % places.len().max(1)) {
            self.output.insert_str(at, &comment);
            self.written.push((mark, None));
        }
    }

    fn run(&mut self) {
        let (source, before) = (self.source(), self.output.clone());
        let run = |output: &str, record: &[u8]| {
            let bytes = |text: &str| {
                if self.kind == Docx && !text.is_empty() { archive::packed(text) } else { text.into() }
            };
            let options = FileOptions::new(self.format()).translated(bytes(output)).record(record);
            let mut result = marked(bytes(&source), "de", &options).unwrap();
            if self.kind == Docx {
                result.bytes = archive::unpacked(&result.bytes, archive::DOCUMENT).into();
            }
            result
        };
        let result = run(&self.output, &self.record);
        let output = String::from_utf8(result.bytes).unwrap();
        let again = run(&output, &result.record);
        (self.output, self.record, self.has_deleted) = (output, result.record, None);
        let record = String::from_utf8_lossy(&self.record);
        let state = format!("{source}\n--- was\n{before}\n--- is\n{}\n--- record\n{record}", self.output);

        assert!(result.units.iter().all(|unit| unit.status != UnitStatus::Failed), "{state}");
        assert!(again.units.iter().all(|unit| unit.status == UnitStatus::Kept), "{state}");
        assert_eq!(
            (String::from_utf8_lossy(&again.bytes), String::from_utf8_lossy(&again.record)),
            ((&*self.output).into(), record.clone())
        );

        let translations = self.translations();
        let of_wording = |wording: usize| translations.iter().filter(move |(own, ..)| *own == wording);
        for item in self.items.iter().filter(|item| !self.deleted.contains(&item.wording)) {
            let [(.., text)] = Vec::from_iter(of_wording(item.wording))[..] else {
                panic!("not one of w{}\n{state}", item.wording)
            };
            assert!(
                !self.has_links() || has_mark(text, &format!("u{}", item.link)),
                "the link of w{}\n{state}",
                item.wording
            );
            let number = format!("\"number\": {}, \"text\": \"Open", item.key);
            assert!(self.kind != Json || item.key % 4 > 0 || self.output.contains(&number), "{state}");
        }
        // An entry that the source has lost may stay as it was.
        let is_lost = |wording: &usize| {
            !self.is_page()
                && result.units.iter().all(|unit| !has_mark(&unit.translation.text, &format!("w{wording}")))
        };
        let is_keyed_and_lost = |wording: &usize| is_lost(wording) && self.lost_keyed(*wording);
        for wording in self.outdated.iter().filter(|wording| !is_keyed_and_lost(wording)) {
            assert!(of_wording(*wording).next().is_none(), "w{wording} is stale\n{state}");
        }
        let in_order =
            self.items.iter().filter(|item| self.is_listed(item) && !self.deleted.contains(&item.wording));
        let order = Vec::from_iter(in_order.map(|item| item.wording));
        assert!(
            translations.iter().map(|(own, ..)| own).filter(|own| order.contains(own)).eq(&order),
            "{state}"
        );
        for (mark, wording) in &self.written {
            let is_in_its_place =
                match wording.filter(|&own| self.items.iter().any(|item| item.wording == own)) {
                    Some(wording) => of_wording(wording).any(|(.., text)| has_mark(text, mark)),
                    None => {
                        has_mark(&self.output, mark)
                            || (wording.is_some() || self.kind == Docx) && has_mark(&record, mark)
                    }
                };
            assert!(is_in_its_place, "{mark} is lost\n{state}");
        }
        if self.kind == Markdown {
            assert!(
                !pattern(r"(?m)^(?:Our note|Open).*\n\S").is_match(&self.output),
                "two blocks are one\n{state}"
            );
        }
    }

    /// Whether a wording's translation stands under a key that the source no longer has.
    fn lost_keyed(&self, wording: usize) -> bool {
        let shown = self.shown();
        let found = pattern(r"\bk(\d+)[^\n]*?\bw(\d+) ")
            .captures_iter(&shown)
            .find(|own| own[2] == wording.to_string());
        found.is_some_and(|own| self.items.iter().all(|item| item.key.to_string() != own[1]))
    }
}

fn has_mark(text: &str, mark: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word == mark)
}

fn pattern(text: &str) -> &'static Regex {
    static COMPILED: Mutex<BTreeMap<String, &Regex>> = Mutex::new(BTreeMap::new());
    COMPILED
        .lock()
        .unwrap()
        .entry(text.to_owned())
        .or_insert_with(|| Box::leak(Regex::new(text).unwrap().into()))
}

fn changes() -> impl Strategy<Value = Vec<(Change, usize)>> {
    use Change::*;
    let kinds = [
        Add,
        Add,
        Remove,
        Reword,
        Reword,
        Move,
        Relink,
        Respell,
        Correct,
        Correct,
        Correct,
        Comment,
        Delete,
        SwitchLineEnds,
        Run,
        Run,
    ];
    prop::collection::vec((prop::sample::select(kinds.to_vec()), 0..1000usize), 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_history_loses_a_persons_text_or_leaves_a_stale_one(
        kind in prop::sample::select(vec![Po, Xliff1, Xliff2, Android, Json, Arb, Properties, Markdown, Html, Text, Strings, Stringsdict, Xcstrings, Resx, Qt, Rails, Fluent, Srt, Vtt, Docx]),
        changes in changes(),
    ) {
        let (items, output, record, written, outdated, deleted) = Default::default();
        let mut project = Project { kind, items, is_respelled: false, output, record, written, outdated, deleted, has_deleted: None, counter: 0 };
        let start = [Change::Add; 5].into_iter().chain([Change::Run]).map(|change| (change, 0));
        start.chain(changes).chain([(Change::Run, 0)]).for_each(|(change, place)| project.apply(change, place));
    }
}
