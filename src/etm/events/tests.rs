use super::*;

const WORDS: [&str; 13] =
    ["?", "EOS", "BOS", "ε", "ich", "rufe", "ja", "morgen", "an", "I", "will", "call", "tomorrow"];
const JUMPS: [&str; 9] = ["STAY", "FWD", "JFWD", "BACK", "JBACK", "INS", "NEXT", "GAP", "?"];

/// Each distribution's factors, written out.
#[derive(Default)]
struct Written([Vec<String>; 4]);

impl Factors for Written {
    fn mean(&mut self, distribution: Distribution, terms: impl Iterator<Item = Event>) {
        let terms = terms.map(|Event { outcome, context }| {
            let word = |field: usize| WORDS[context[field] as usize];
            if !distribution.predicts_jumps() {
                let jump = JUMPS[context[1] as usize];
                format!("{}|{} {jump} {} {}", WORDS[outcome as usize], word(0), word(2), word(3))
            } else {
                format!("{}|{} {} {}", JUMPS[outcome as usize], word(0), word(1), word(2))
            }
        });
        self.0[distribution as usize].push(Vec::from_iter(terms).join(" + "));
    }
}

fn walk(source: &str, target: &str, links: &[(u32, u32)]) -> Walk {
    let id = |word| WORDS.iter().position(|&known| known == word).unwrap() as WordId;
    let ids = |text| Vec::from_iter(str::split(text, ' ').map(id));
    Walk::new(&ids(source), &ids(target), links.iter().copied())
}

#[test]
fn the_worked_example_yields_its_events() {
    let walk = walk("ich rufe ja morgen an", "I will call tomorrow", &[(0, 0), (1, 2), (3, 3), (4, 2)]);
    let mut written = Written::default();
    walk.sentence(&mut written);
    let [inverse_lexicon, inverse_alignment, direct_lexicon, direct_alignment] = written.0;
    assert_eq!(
        inverse_lexicon,
        [
            "ich|I FWD BOS BOS",
            "rufe|call FWD ich I",
            "an|call GAP rufe call",
            "morgen|tomorrow JFWD rufe call + morgen|tomorrow BACK an call",
            "EOS|EOS JFWD morgen tomorrow",
        ]
    );
    assert_eq!(
        inverse_alignment,
        [
            "FWD|I BOS BOS",
            "INS|will ich I",
            "FWD|call ich I",
            "GAP|call rufe call",
            "JFWD|tomorrow rufe call + BACK|tomorrow an call",
            "JFWD|EOS morgen tomorrow",
        ]
    );
    assert_eq!(
        direct_lexicon,
        [
            "I|ich FWD BOS BOS",
            "will|ε INS I ich",
            "call|rufe FWD I ich + call|an JFWD I ich",
            "tomorrow|morgen JFWD call rufe + tomorrow|morgen BACK call an",
            "EOS|EOS JFWD tomorrow morgen",
        ]
    );
    assert_eq!(
        direct_alignment,
        [
            "FWD|ich BOS BOS",
            "FWD|rufe ich I",
            "GAP|an rufe I",
            "JFWD|morgen rufe call + BACK|morgen an call",
            "JFWD|EOS morgen tomorrow",
        ]
    );
    assert_eq!(Vec::from_iter(walk.deleted.iter().map(|&word| WORDS[word as usize])), ["ja"]);
}

#[test]
fn a_phrase_alone_cuts_contexts_and_skips_unknown_jumps() {
    let mut written = Written::default();
    History::UNKNOWN.words(walk("rufe an", "will call", &[(0, 1), (1, 1)]).words(), &mut written);
    let [inverse_lexicon, inverse_alignment, direct_lexicon, direct_alignment] = written.0;
    assert_eq!(inverse_lexicon, ["rufe|call ? ? ?", "an|call NEXT rufe call"]);
    assert_eq!(inverse_alignment, ["INS|will ? ?", "NEXT|call rufe call"]);
    assert_eq!(direct_lexicon, ["will|ε INS ? ?", "call|rufe ? ? ? + call|an ? ? ?"]);
    assert_eq!(direct_alignment, ["NEXT|an rufe ?"]);
}
