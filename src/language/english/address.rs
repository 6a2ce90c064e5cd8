//! Finds the reader in an English text: `you`, the verbs that it governs, and imperatives.

use super::verbs::may_be_past;
use crate::language::WordList;
use crate::language::address::{Cue, Cues, NO_DICTIONARY, Sentence};

/// The verbs with which programs and their manuals instruct. Any other is known by its object.
const VERBS: WordList = WordList(
    "accept access activate add adjust agree allow answer append apply approve archive ask assign attach authorize \
     avoid be become begin block bring browse build buy call cancel change check choose clean clear click close come \
     compare complete configure confirm connect consider consult contact continue convert copy correct create \
     customize deactivate decide decrease define delete describe deselect disable discard disconnect discover \
     dismiss display do donate double download drag draw drop edit enable enjoy ensure enter exclude exit expand \
     explore export feel fetch fill filter find finish fix follow forget generate get give go grant have help hide \
     hit hold hover ignore import include increase insert install invite join keep know launch learn leave let like \
     listen load lock log look lose make manage mark meet merge modify move mute navigate need note notify open \
     paste pause pay pick pin play post prefer press prevent print proceed protect provide publish pull push put quit \
     read receive record refer refresh register release reload remember remove rename reopen repeat replace reply \
     report request reset resize restart restore resume retry return review revoke run save say scan scroll search \
     see select send set share show sign skip sort specify start stay stop submit subscribe supply swipe switch \
     sync take tap tell test think toggle touch transfer translate try turn type unblock uncheck undo unfollow \
     uninstall unlock unmute unsubscribe update upgrade upload use verify view visit wait want watch wish write",
);
/// With the parts of their contractions.
const AUXILIARIES: WordList = WordList(
    "are aren can cannot could couldn d did didn do don had hadn have haven ll may might must mustn re shall should \
     shouldn ve were weren will won would wouldn",
);
const THIRD_PERSON_VERBS: WordList = WordList("is isn was wasn has hasn does doesn failed");
const ADVERBS: WordList = WordList(
    "already also always either even ever first instead just longer never no not now only still t then yet",
);
const DETERMINERS: WordList =
    WordList("a an the your my this these those that it them us all any some each every another our");
const CONJUNCTIONS: WordList = WordList("and or but then otherwise so");
const BEFORE_MAIN_SUBJECT: WordList = WordList("and or but then otherwise now here there sorry maybe");
const SUBORDINATORS: WordList =
    WordList("after as before case if once that until what when where which while");
const BEFORE_OBJECT: WordList = WordList(
    "about against allow allows ask asks asked at await awaits between by follow follows followed following for \
     from give gives help helps inform invite invited invites let lets mention mentions mentioned near notify of \
     on prompt remind send sends sent show shows tell thank to with without",
);
const AFTER_OBJECT: WordList = WordList(
    "a about after an as at because before for from if in of on out that the to unless until when with",
);
const NO_VERBS: WordList = WordList(
    "about above after all although and any as at because before below between both but by during each except for \
     from half here how if in into is like maybe not of on once or over perhaps since so such than that then there \
     though through to under unless until via what when where whether which while who why with within without",
);

pub fn cues(text: &str) -> Cues {
    let none = Cues::default();
    let words = Sentence::new(text, &[], &none, NO_DICTIONARY);
    let mut cues = Vec::from_iter((0..words.count()).map(|nth| pronoun(&words, nth)));
    // What `and` joins a verb to.
    let mut governing = None;
    for nth in 0..words.count() {
        // After a comma, `and should` goes on with the main clause.
        let leaves_clause = governing == Some(Cue::Subject)
            && words.begins_clause(nth)
            && AUXILIARIES.contains(words.after(nth))
            && words.word(nth) == "and";
        if words.begins_sentence(nth) || leaves_clause {
            governing = None;
        }
        if let Some(subject @ (Cue::MainSubject | Cue::Subject)) = cues[nth] {
            if AUXILIARIES.contains(words.before(nth)) {
                cues[nth - 1] = Some(Cue::Verb);
            }
            mark_verbs(&words, nth + 1, &mut cues);
            governing = Some(subject);
        } else if cues[nth].is_none() {
            cues[nth] = verb_without_subject(&words, nth, governing);
            match cues[nth] {
                Some(Cue::Verb) => mark_verbs(&words, nth, &mut cues),
                Some(Cue::Command) => governing = Some(Cue::Command),
                _ => {}
            }
        }
        if WordList("we i they he she").contains(words.word(nth)) {
            governing = Some(Cue::Other);
        }
    }
    Cues::new(cues.into_iter().enumerate().filter_map(|(nth, cue)| Some((words.span(nth), cue?))).collect())
}

fn pronoun(words: &Sentence, nth: usize) -> Option<Cue> {
    Some(match words.word(nth) {
        "you" if is_plural(words, nth) => Cue::Several,
        "yourselves" => Cue::Several,
        "you" if is_object(words, nth) => Cue::Object,
        "you" if is_main_subject(words, nth) => Cue::MainSubject,
        "you" => Cue::Subject,
        "yourself" => Cue::Object,
        "your" | "yours" => Cue::Owner,
        "please" => Cue::Plea,
        "it" if is_object_it(words, nth) => Cue::OtherObject,
        "him" => Cue::OtherObject,
        "he" | "she" | "it" | "they" => Cue::Other,
        "this" | "these" | "those" if words.begins_sentence(nth) => Cue::Other,
        "his" | "her" | "hers" | "its" | "their" | "theirs" => Cue::OtherOwner,
        _ => return None,
    })
}

fn is_plural(words: &Sentence, nth: usize) -> bool {
    let is_counted = words.before(nth) == "of"
        && WordList("all any both each many most neither none one some three two")
            .contains(words.before(nth - 1));
    is_counted
        || WordList("both folks guys two").contains(words.after(nth))
            && !BEFORE_OBJECT.contains(words.before(nth))
        || words.after(nth) == "and" && words.begins_clause(nth)
}

fn is_object(words: &Sentence, nth: usize) -> bool {
    let (before, after) = (words.before(nth), words.after(nth));
    let ends_phrase = after.is_empty() || AFTER_OBJECT.contains(after);
    let has_auxiliary = AUXILIARIES.contains(after) || AUXILIARIES.contains(before);
    // `People who follow you will see it.`
    let ends_relative = (BEFORE_OBJECT.contains(before) || VERBS.contains(before))
        && WordList("who that").contains(words.before(nth - 1));
    ends_relative
        || !before.is_empty()
            && (after.is_empty() || !has_auxiliary && (ends_phrase || BEFORE_OBJECT.contains(before)))
}

fn is_object_it(words: &Sentence, nth: usize) -> bool {
    let (before, after) = (words.before(nth), words.after(nth));
    let has_verb = AUXILIARIES.contains(after) || THIRD_PERSON_VERBS.contains(after) || after == "s";
    !(has_verb || before.is_empty() || CONJUNCTIONS.contains(before) || SUBORDINATORS.contains(before))
}

fn is_main_subject(words: &Sentence, nth: usize) -> bool {
    let before = words.before(nth);
    // `By signing in you agree.`
    let follows_phrase = words.is(words.clause(nth).start, WordList("by for in on to with"))
        && !SUBORDINATORS.contains(before);
    follows_phrase
        || before.is_empty()
        || BEFORE_MAIN_SUBJECT.contains(before)
        || AUXILIARIES.contains(before)
}

fn is_adverb(word: &str) -> bool {
    ADVERBS.contains(word) || word.ends_with("ly") && !VERBS.contains(word)
}

/// Marks the auxiliaries from the `first` word on, and the verb after them.
fn mark_verbs(words: &Sentence, first: usize, cues: &mut [Option<Cue>]) {
    for nth in (first..words.count()).take_while(|&nth| nth == first || !words.begins_clause(nth)) {
        let word = words.word(nth);
        if !is_adverb(word) {
            cues[nth] = cues[nth].or(Some(Cue::Verb));
            if !AUXILIARIES.contains(word) && !WordList("be been").contains(word) {
                break;
            }
        }
    }
}

/// The cue of a word that begins a clause or follows a conjunction, if it is a verb of the reader's.
fn verb_without_subject(words: &Sentence, nth: usize, governing: Option<Cue>) -> Option<Cue> {
    let is_filler = |word: &str| is_adverb(word) || WordList("please do don long").contains(word);
    let start = (0..=nth).rfind(|&own| !is_filler(words.before(own)))?;
    let is_joined = CONJUNCTIONS.contains(words.before(start));
    let (word, after) = (words.word(nth), words.after(nth));
    if WordList("while when").contains(words.before(nth)) && word.ends_with("ing") {
        return governing.filter(|&own| own != Cue::Other).map(|_| Cue::Verb);
    }
    let is_pleaded = (start..nth).any(|own| words.word(own) == "please");
    if !(is_joined || is_pleaded || words.begins_clause(start))
        || after == "you" && AUXILIARIES.contains(word)
    {
        return None;
    }
    let is_inflected = word.ends_with('s') || word.ends_with("ing") || may_be_past(word);
    let has_object =
        DETERMINERS.contains(after) && !is_inflected && !NO_VERBS.contains(word) && !is_adverb(word);
    let is_subject = THIRD_PERSON_VERBS.contains(after) || AUXILIARIES.contains(after) && after != "have";
    let is_bare_verb =
        (VERBS.contains(word) || word == "don" || has_object || is_pleaded && !is_filler(word))
            && !is_subject
            && (!AUXILIARIES.contains(word) || WordList("do don have").contains(word));
    match governing {
        Some(Cue::MainSubject | Cue::Subject) if is_joined && !is_pleaded => {
            (is_bare_verb || AUXILIARIES.contains(word) || word.ends_with("ed")).then_some(Cue::Verb)
        }
        Some(Cue::Other) if is_joined && !is_pleaded => None,
        // `Want to help?`
        None if nth == 0 && words.is_in_question(nth) && WordList("want need have").contains(word) => {
            Some(Cue::Verb)
        }
        _ => is_bare_verb.then_some(Cue::Command),
    }
}
